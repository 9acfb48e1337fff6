//! The flags and the set-up that the commands which compile have in common.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::builder::{OsStringValueParser, TypedValueParser};

use super::term;
use crate::build::{Builder, Profile};
use crate::judge::Options;
use crate::problem_judge::OwnReference;
use crate::util::language::tr;
use crate::util::{files, pool};
use crate::workspace::Workspace;

#[derive(clap::Args, Default)]
pub struct Jobs {
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

#[derive(clap::Args)]
pub struct Rustc {
    /// Build with this compiler instead of the rustc on the PATH
    #[arg(long, value_name = "PATH", env = "BOJ_RUSTC")]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    rustc: Option<PathBuf>,
}

#[derive(clap::Args, Default)]
pub struct Debug {
    /// Build the solver with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

/// The flags that name other people's programs.
#[derive(clap::Args, Default)]
pub struct Others {
    /// Take the answers from this accepted solution: .rs, .cpp, .c, .py or .java
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    /// Run the programs in this clone of testcase.ac [env: BOJ_TESTCASE_AC]
    #[arg(long, value_name = "DIR")]
    pub testcase_ac: Option<PathBuf>,
}

impl Others {
    /// The workspace, with the clone that the flag names.
    pub fn workspace(&self) -> Result<Workspace> {
        let workspace = Workspace::find()?;
        let named = self.testcase_ac.as_ref().map(std::path::absolute).transpose()?;
        Ok(Workspace { testcase_ac: named.or(workspace.testcase_ac), ..workspace })
    }

    /// Says of each of these flags that it has no effect together with `flag`.
    pub fn warn_of_unused(&self, flag: &str) {
        for (name, value) in [("--against", &self.against), ("--testcase-ac", &self.testcase_ac)] {
            if value.is_some() {
                term::warning(unused(name, flag));
            }
        }
    }

    /// Fails if the user named a file or a clone that is not there.
    pub fn reference(&self, workspace: &Workspace) -> Result<OwnReference<'_>> {
        workspace.require_clone()?;
        let Some(path) = &self.against else { return Ok(OwnReference::Brute) };
        path.metadata().with_context(files::cannot("read", path))?;
        Ok(OwnReference::Against(path))
    }
}

/// A compiler, and the choices for using it.
pub struct Context<'a> {
    pub builder: Builder<'a>,
    pub options: Options,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(pool::cores, usize::from)
    }
}

impl Rustc {
    /// For a command that does not have the flag.
    pub fn from_environment() -> Self {
        Self { rustc: std::env::var_os("BOJ_RUSTC").map(PathBuf::from) }
    }
}

impl<'a> Context<'a> {
    pub fn new(workspace: &'a Workspace, rustc: &Rustc) -> Result<Self> {
        let rustc = rustc.rustc.clone().filter(|path| !path.as_os_str().is_empty());
        let builder = Builder::new(workspace, rustc.as_deref())?;
        Ok(Self {
            builder,
            options: Options { profile: Profile::Judge, jobs: pool::cores(), rustc },
        })
    }

    pub fn with_jobs(mut self, flag: &Jobs) -> Self {
        self.options.jobs = flag.count();
        self
    }

    pub fn with_debug(mut self, flag: &Debug) -> Self {
        self.options.profile = if flag.debug { Profile::Debug } else { Profile::Judge };
        self
    }
}

pub fn unused(name: &str, flag: &str) -> String {
    tr!("{name} is not used with {flag}", "{flag}에서는 {name} 옵션을 쓰지 않습니다")
}
