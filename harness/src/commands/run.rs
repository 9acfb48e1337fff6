//! `boj run`: runs a solver on the terminal's own streams.

use std::io::{self, IsTerminal, PipeReader};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, bail};

use super::context::{self, Debug, Rustc};
use super::term;
use crate::judge::status::Status;
use crate::report::{self, style};
use crate::run::JUDGE_FILE;
use crate::run::sys::{self, interrupt};
use crate::util::decode::decode;
use crate::util::files;
use crate::util::text::display_path;
use crate::workspace::Workspace;
use crate::workspace::problem::Problem;

/// Build a solver as the judge does, and run it on input that you type or pipe in
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  boj run 1783\n  echo 2 4 | boj run 1783 --solver brute")]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    id: Option<String>,
    /// The program to run: main, brute, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    #[command(flatten)]
    debug: Debug,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    let source = problem.program(&args.solver).map_or_else(|| problem.solver(&args.solver), Ok)?;
    let context = context::Context::new(&workspace, &args.rustc)?.with_debug(&args.debug);
    let program = match context.builder.build(source, context.options.profile)? {
        Ok(ready) => ready.program,
        Err(errors) => {
            term::err(report::compile_error(source, &errors));
            return Ok(Status::SolverFailed);
        }
    };
    let mut command = Command::new(&program.executable);
    let mut flaws = None;
    command.args(&program.args);
    if io::stdin().is_terminal() {
        term::err(style::paint(
            style::DIM,
            format!("Type the input, then {}.", term::END_OF_INPUT),
        ));
    } else {
        let (input, receiver) = decoded_input()?;
        command.stdin(input);
        flaws = Some(receiver);
    }
    let exit = sys::run_attached(command, problem.settings.memory());
    interrupt::check()?;
    let exit = exit.with_context(files::cannot("run", &source.path))?;
    term::err(report::usage(exit.usage, &problem.settings).trim_start());
    if let Some(message) = flaws.and_then(|receiver| receiver.try_recv().ok()) {
        bail!(message);
    }
    if exit.status.success() {
        return Ok(Status::Success);
    }
    let path = display_path(&source.path);
    let status = exit.status;
    term::error(format!("{path} (built as {JUDGE_FILE}) ended with {status}"));
    Ok(Status::SolverFailed)
}

/// Our standard input, decoded as a case file is. What is wrong with it arrives before its end.
fn decoded_input() -> Result<(PipeReader, Receiver<String>)> {
    let (reader, mut writer) = io::pipe()?;
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || match decode(io::stdin().lock(), &mut writer) {
        Ok(Some((flaw, line))) => _ = sender.send(flaw.message("standard input", line)),
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            _ = sender.send(format!("cannot decode standard input: {error}"));
        }
        _ => {}
    });
    Ok((reader, receiver))
}
