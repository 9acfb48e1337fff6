//! `boj completions`: prints a shell's completion script.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::term;
use crate::judge::status::Status;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj completions fish > ~/.config/fish/completions/boj.fish")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Status> {
    // clap_complete panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "boj", &mut script);
    term::raw(&script)?;
    Ok(Status::Success)
}
