//! The command line. Each command has a module with its arguments and a `run` function.

mod case;
mod completions;
mod import;
mod init;
mod judge;
mod list;
mod listen;
mod new;
mod remove;
mod run;
mod stress;
mod submit;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use crate::build::Profile;
use crate::sys::Interrupted;
use crate::verdict::Status;
use crate::workspace::{self, Workspace};
use crate::{batch, pool, term};

/// An unofficial local judge for Rust solutions to Baekjoon Online Judge problems
#[derive(Parser)]
#[command(
    name = "boj",
    bin_name = "boj",
    version,
    after_help = "\
An ID is a number (1107), a crate's name (boj-1107), a path to the crate, or the problem's URL.
Exit codes: 0 success, 1 a solver failed, 2 the command could not do its job.

Example:
  boj new 1000 && boj case 1000 && boj judge 1000 && boj submit 1000"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Import(import::Args),
    Listen(listen::Args),
    Case(case::Args),
    Judge(judge::Args),
    Run(run::Args),
    Stress(stress::Args),
    Submit(submit::Args),
    List(list::Args),
    Remove(remove::Args),
    Init(init::Args),
    Completions(completions::Args),
}

/// The flag of the commands that run many programs.
#[derive(Args)]
struct Jobs {
    /// How many programs run at once [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

/// The flag of every command that compiles.
#[derive(Args)]
struct Rustc {
    /// Build with this compiler instead of the rustc on the PATH
    #[arg(long, value_name = "PATH", env = "BOJ_RUSTC")]
    #[arg(value_parser = OsStringValueParser::new().map(PathBuf::from))]
    rustc: Option<PathBuf>,
}

impl Rustc {
    fn options(&self, debug: bool, jobs: Option<u16>) -> batch::Options {
        batch::Options {
            profile: if debug { Profile::Debug } else { Profile::Judge },
            jobs: jobs.map_or_else(pool::cores, usize::from),
            rustc: self.rustc.clone().filter(|path| !path.as_os_str().is_empty()),
            record: false,
        }
    }
}

/// Names the folders that belong to no problem, above all one that stops Cargo.
fn warn_of_strays(workspace: &Workspace) -> Result<()> {
    let survey = workspace.survey()?;
    let folders = survey.ids.iter().map(|&id| workspace.crate_folder(id));
    let broken = folders.filter(|folder| folder.is_dir() && !folder.join("Cargo.toml").exists());
    broken
        .map(|folder| workspace::no_manifest(&folder))
        .chain(survey.strays)
        .for_each(term::warning);
    Ok(())
}

/// Runs the `boj` command with this process's arguments.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::New(args) => new::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Listen(args) => listen::run(&args),
        Command::Case(args) => case::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Submit(args) => submit::run(&args),
        Command::List(args) => list::run(&args),
        Command::Remove(args) => remove::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    ExitCode::from(match result {
        Ok(status) => status as u8,
        Err(error) => match error.downcast_ref::<Interrupted>() {
            Some(interrupted) => interrupted.exit_code(),
            None => {
                term::error(error);
                Status::Trouble as u8
            }
        },
    })
}
