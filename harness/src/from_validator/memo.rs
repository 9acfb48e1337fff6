//! Remembers the stand-in's runs during the search for plans, so that the next search takes no time.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::problem_judge::Session;
use crate::run::Program;
use crate::util::files::{self, Existing};
use crate::util::pool::lock;

pub struct Memo {
    path: PathBuf,
    /// A digest of the program.
    program: u64,
    stored: BTreeMap<u64, Remembered>,
    /// Only these are saved, so the file does not grow.
    used: Mutex<BTreeMap<u64, Remembered>>,
}

/// The time is kept too. The search counts it, and so always ends at the same place.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub said: String,
    pub time: Duration,
}

impl Remembered {
    fn has_crashed(&self) -> bool {
        self.said.ends_with("\ncrashed")
    }
}

impl Memo {
    /// A file that is missing or damaged only makes the program run again.
    pub fn load(session: &Session, program: &Program) -> Result<Self> {
        let path = session.builder.workspace.builds_folder(session.problem.id).join("plans");
        let stored =
            serde_json::from_slice(&fs::read(&path).unwrap_or_default()).unwrap_or_default();
        let program = files::digest(&program.executable)?;
        Ok(Self { path, program, stored, used: Mutex::default() })
    }

    pub fn recall_or_run(
        &self,
        plan: &str,
        run: impl FnOnce() -> Result<Remembered>,
    ) -> Result<Remembered> {
        let key = xxh3_64_with_seed(plan.as_bytes(), self.program);
        let known = lock(&self.used).get(&key).or(self.stored.get(&key)).cloned();
        let remembered = known.map_or_else(run, Ok)?;
        lock(&self.used).insert(key, remembered.clone());
        Ok(remembered)
    }

    /// Whether every run has crashed. Then the computer may be the cause, and not the program.
    pub fn has_only_crashes(&self) -> bool {
        lock(&self.used).values().all(Remembered::has_crashed)
    }

    /// A crash is not kept, since it may not happen again. If this fails, the next search only takes longer.
    pub fn save(&self) {
        let mut used = lock(&self.used).clone();
        used.retain(|_, run| !run.has_crashed());
        if used != self.stored
            && let Ok(text) = serde_json::to_vec(&used)
        {
            _ = files::write(&self.path, &*text, Existing::Replace);
        }
    }
}
