//! The command line. Each command has a module with its arguments and a `run` function.

mod bundle;
mod case;
mod case_names;
mod completions;
mod context;

mod import;
mod init;
mod judge;
mod korean_help;
mod library;
mod list;
mod listen;
mod new;
mod prepare;
mod recipe_line;
mod remove;
mod run;
mod setup;
mod stress;
mod stress_init;
mod submit;
mod term;
mod test;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::judge::Status;
use crate::run::sys::{self, interrupt::Interrupted};
use crate::snapshot::store::Mode;
use crate::util::language;
use crate::workspace::id::Id;
use crate::workspace::tools::Action;
use crate::workspace::{self, Workspace};

/// An unofficial local judge for Rust solutions to Baekjoon Online Judge problems
#[derive(Parser)]
#[command(
    name = "boj",
    bin_name = "boj",
    version,
    after_help = "\
An ID is a number (1107), a crate's name (boj-1107), a path to the crate, or the problem's URL.
Inside a problem's folder, `.` names that problem. Commands that need one ID also take it from there.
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
    Setup(setup::Args),
    New(new::Args),
    Import(import::Args),
    Listen(listen::Args),
    Case(case::Args),
    Judge(judge::Args),
    /// Judge every solver, and compare the results with the snapshots
    #[command(after_help = "Examples:\n  boj test\n  boj test 1107 1783\n  boj test --all")]
    Test(test::Args),
    /// Record changed results in the snapshots; a wrong answer is never recorded
    #[command(after_help = "Example:\n  boj accept 1107")]
    Accept(test::Args),
    Run(run::Args),
    Stress(stress::Args),
    Submit(submit::Args),
    Prepare(prepare::Args),
    Bundle(bundle::Args),
    List(list::Args),
    Remove(remove::Args),
    Init(init::Args),
    Completions(completions::Args),
    RecipeLine(recipe_line::Args),
    CaseNames(case_names::Args),
}

/// For problems that `new` or `import` has just added or filled.
fn after_adding(workspace: &Workspace, ids: &[Id]) -> Result<()> {
    library::add_first_blocks(workspace, ids)?;
    prepare::start_in_background(workspace, ids)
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

/// For the commands that write or read a statement. One that cannot be moved stops nothing.
fn move_old_statements(workspace: &Workspace) -> Result<Status> {
    let mut status = Status::Success;
    for moved in workspace.move_old_statements()? {
        match moved {
            Ok(path) => term::action(Action::Moved, &path)?,
            Err(error) => {
                term::warning(format!("{error:#}"));
                status = Status::Trouble;
            }
        }
    }
    Ok(status)
}

/// Runs the `boj` command with this process's arguments.
pub fn main() -> ExitCode {
    let mut parser = Cli::command();
    if language::is_korean_chosen() {
        parser = korean_help::translate(parser);
    }
    let command =
        Cli::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit()).command;
    sys::prepare();
    finish(dispatch(command))
}

fn dispatch(command: Command) -> Result<Status> {
    match command {
        Command::Setup(args) => setup::run(&args),
        Command::New(args) => new::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Listen(args) => listen::run(&args),
        Command::Case(args) => case::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Test(args) => test::run(&args, Mode::from_environment()?),
        Command::Accept(args) => test::run(&args, Mode::Accept),
        Command::Run(args) => run::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Submit(args) => submit::run(&args),
        Command::Prepare(args) => prepare::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::List(args) => list::run(&args),
        Command::Remove(args) => remove::run(&args),
        Command::Init(args) => init::run(&args),
        Command::RecipeLine(args) => recipe_line::run(&args),
        Command::CaseNames(args) => case_names::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

/// Cleans up, reports an error, and gives the exit code.
fn finish(result: Result<Status>) -> ExitCode {
    crate::run::shut_down();
    ExitCode::from(match result {
        Ok(status) => status as u8,
        Err(error) => match error.downcast_ref::<Interrupted>() {
            Some(interrupted) => interrupted.raise_again(),
            None => {
                term::failure(&error);
                Status::Trouble as u8
            }
        },
    })
}
