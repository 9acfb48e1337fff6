//! Remembers what a program said, from one `stress` to the next.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::helper::Session;
use crate::run::Program;
use crate::util::files::{self, Existing};
use crate::util::pool::lock;

pub struct Memo {
    path: PathBuf,
    /// A digest of the program.
    program: u64,
    stored: BTreeMap<String, String>,
    /// Only these are saved, so the file does not grow.
    used: Mutex<BTreeMap<String, String>>,
}

impl Memo {
    /// A file that is missing or damaged only makes the program run again.
    pub fn load(session: &Session, name: &str, program: &Program) -> Result<Self> {
        let path = session.builder.workspace.builds_folder(session.problem.id).join(name);
        let stored =
            serde_json::from_slice(&fs::read(&path).unwrap_or_default()).unwrap_or_default();
        let program = files::digest(&program.executable)?;
        Ok(Self { path, program, stored, used: Mutex::default() })
    }

    pub fn recall(&self, question: &[u8]) -> Option<String> {
        let key = self.key(question);
        let mut used = lock(&self.used);
        let answer = used.get(&key).or(self.stored.get(&key))?.clone();
        used.insert(key, answer.clone());
        Some(answer)
    }

    /// Only for an answer that the program would give again. A crash or a time-out may be bad luck.
    pub fn keep(&self, question: &[u8], answer: String) {
        lock(&self.used).insert(self.key(question), answer);
    }

    fn key(&self, question: &[u8]) -> String {
        xxh3_64_with_seed(question, self.program).to_string()
    }

    /// If this fails, the next `stress` only takes longer.
    pub fn save(&self) {
        let used = lock(&self.used);
        if *used != self.stored
            && let Ok(text) = serde_json::to_vec(&*used)
        {
            _ = files::write(&self.path, &*text, Existing::Replace);
        }
    }
}
