//! The flags and the set-up that the commands which compile have in common.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::build::{Builder, Profile};
use crate::helpers::Others;
use crate::judge::batch::Options;
use crate::util::pool;
use crate::workspace::Workspace;

#[derive(clap::Args, Default)]
pub struct Jobs {
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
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

/// A compiler, and the choices for using it.
pub struct Context<'a> {
    pub builder: Builder<'a>,
    pub options: Options,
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
            options: Options {
                profile: Profile::Judge,
                jobs: pool::cores(),
                rustc,
                witness: Arc::new(Others::default()),
            },
        })
    }

    pub fn with_jobs(mut self, flag: &Jobs) -> Self {
        self.options.jobs = flag.jobs.map_or(self.options.jobs, usize::from);
        self
    }

    pub fn with_others(mut self, flags: &Others) -> Self {
        self.options.witness = Arc::new(flags.clone());
        self
    }

    pub fn with_debug(mut self, flag: &Debug) -> Self {
        self.options.profile = if flag.debug { Profile::Debug } else { Profile::Judge };
        self
    }
}
