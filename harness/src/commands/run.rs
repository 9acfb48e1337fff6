//! `boj run`: runs a solver on the terminal's own streams.

use std::io::{self, IsTerminal};
use std::process::Command;

use anyhow::{Context, Result};

use super::Rustc;
use crate::build::{Builder, JUDGE_FILE};
use crate::problem::Problem;
use crate::text::shown;
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::{files, report, sys, term};

/// Build a solver as the judge does, and run it on input that you type or pipe in
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj run 1783\n  echo 2 4 | boj run 1783 --solver brute")]
pub struct Args {
    /// The problem
    id: String,
    /// The program to run: main, brute, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, &args.id)?;
    let source = problem.program(&args.solver).map_or_else(|| problem.solver(&args.solver), Ok)?;
    let options = args.rustc.options(args.debug, None);
    let builder = Builder::new(&workspace, options.rustc.as_deref())?;
    let program = match builder.build(source, options.profile)? {
        Ok(program) => program,
        Err(errors) => {
            term::err(report::compile_error(source, &errors));
            return Ok(Status::SolverFailed);
        }
    };
    if io::stdin().is_terminal() {
        term::err(term::paint(term::DIM, format!("Type the input, then {}.", term::END_OF_INPUT)));
    }
    let mut command = Command::new(&program.executable);
    sys::grow_stack(&mut command, problem.settings.memory());
    let status = command.spawn().and_then(|child| sys::wait(child, || false));
    sys::check_interrupt()?;
    let status = status.with_context(files::cannot("run", &source.path))?;
    if status.success() {
        return Ok(Status::Success);
    }
    term::error(format!("{} (built as {JUDGE_FILE}) ended with {status}", shown(&source.path)));
    Ok(Status::SolverFailed)
}
