//! `boj run`: runs a solver on the terminal's own streams.

use std::fs::File;
use std::io::{self, IsTerminal, PipeReader};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::context::{self, Debug, Rustc};
use super::term;
use crate::build::BuildError;
use crate::judge::Status;
use crate::report::{self, style};
use crate::run::JUDGE_FILE;
use crate::run::sys::{self, interrupt};
use crate::util::decode::{NormalizedFile, decode};
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::util::{files, launch};
use crate::workspace::Workspace;
use crate::workspace::problem::Problem;

/// Build a solver as the judge does, and run it on a case or on input that you type or pipe in
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj run 1783\n  boj run 1783 --case largest-board\n  echo 2 4 | boj run 1783 --solver brute"
)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    id: Option<String>,
    /// The program to run: main, brute, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// Take the input from this case
    #[arg(long, value_name = "CASE")]
    case: Option<String>,
    #[command(flatten)]
    debug: Debug,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    let source = problem.program(&args.solver).map_or_else(|| problem.solver(&args.solver), Ok)?;
    let mut file = args.case.as_deref().map(|name| input_of(&problem, name)).transpose()?;
    let context = context::Context::new(&workspace, &args.rustc)?.with_debug(&args.debug);
    super::library::update_blocks(&context, [source]);
    let program = match context.builder.build(source, context.options.profile) {
        Ok(ready) => ready.program,
        Err(BuildError::Source(error)) => {
            term::err(report::compile_error(source, &error));
            return Ok(Status::SolverFailed);
        }
        Err(BuildError::Machine(error)) => return Err(error),
    };
    // A solver may map its input, which a pipe does not allow.
    if file.is_none() && is_input_a_file() {
        file = Some(NormalizedFile::copy_of(io::stdin().lock(), "standard input")?.without_flaw()?);
    }
    let mut command = Command::new(&program.executable);
    let mut flaws = None;
    command.args(&program.args);
    if let Some(input) = &file {
        command.stdin(files::stream(&input.path)?.into_inner());
    } else if io::stdin().is_terminal() {
        let keys = term::end_of_input();
        term::err(style::paint(
            style::DIM,
            tr!("Type the input, then {keys}.", "입력을 적은 뒤 {keys} 키를 누르세요."),
        ));
    } else {
        let (input, receiver) = decoded_input()?;
        command.stdin(input);
        flaws = Some(receiver);
    }
    let exit = sys::run_attached(command, problem.settings.memory());
    interrupt::check()?;
    let exit = exit.with_context(files::cannot("run", &source.path))?;
    term::err(report::usage(exit.usage, Some(&problem.settings)).trim_start());
    if let Some(message) = flaws.and_then(|receiver| receiver.try_recv().ok()) {
        bail!(message);
    }
    if exit.status.success() {
        return Ok(Status::Success);
    }
    let path = display_path(&source.path);
    let status = exit.status;
    term::error(tr!(
        "{path} (built as {JUDGE_FILE}) ended with {status}",
        "{path} 풀이({JUDGE_FILE} 이름으로 컴파일)가 비정상 종료했습니다: {status}"
    ));
    Ok(Status::SolverFailed)
}

fn input_of(problem: &Problem, name: &str) -> Result<NormalizedFile> {
    let case = problem.case(name)?;
    ensure!(
        !problem.settings.interactive,
        tr!(
            "{id} is interactive, so its cases are for the interactor; `{boj} judge {id}` shows the dialogue",
            "{id}번은 인터랙티브 문제여서 케이스는 인터랙터가 읽습니다. `{boj} judge {id}` 명령으로 대화를 확인하세요",
            id = problem.id,
            boj = launch::boj()
        )
    );
    NormalizedFile::strict(&case.input)
}

fn is_input_a_file() -> bool {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    // On Windows a pipe passes for a file, but has no length until it is written to.
    let found = copy.map(File::from).and_then(|file| file.metadata());
    found.is_ok_and(|file| file.is_file() && (cfg!(unix) || file.len() > 0))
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
