//! `boj recipe-line`: stands in for `sh` in the justfile on Windows. Users never type it.
//!
//! `just` runs its shell as `SHELL LINE RECIPE ARGS…`. Windows has no shell that passes those
//! arguments on unchanged, whatever quotes and blanks they hold.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Parser;

use super::{Cli, dispatch};
use crate::judge::Status;

#[derive(clap::Args)]
#[command(hide = true, disable_help_flag = true)]
pub struct Args {
    /// The line, the recipe's name, and the recipe's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, required = true)]
    words: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<Status> {
    const ALL_ARGUMENTS: &str = "\"$@\"";
    let line = args.words[0].to_string_lossy();
    let given = args.words.get(2..).unwrap_or_default();
    let expand =
        |word: &str| if word == ALL_ARGUMENTS { given.to_vec() } else { vec![word.into()] };
    let words: Vec<OsString> = line.split_whitespace().flat_map(expand).collect();
    let mut command = match (&words[..], line.contains(ALL_ARGUMENTS)) {
        ([program, ..], true) if program == "boj" => {
            return dispatch(Cli::parse_from(&words).command);
        }
        ([program, rest @ ..], true) => {
            let mut command = Command::new(program);
            command.args(rest);
            command
        }
        _ => system_shell(&line),
    };
    let status = command.status().with_context(|| format!("cannot run `{line}`"))?;
    Ok(if status.success() { Status::Success } else { Status::SolverFailed })
}

/// For a line that takes no arguments, such as one that the user has added.
fn system_shell(line: &str) -> Command {
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(shell.args(["/S", "/C"]), format!("\"{line}\""));
    #[cfg(not(windows))]
    shell.args(["-c", line]);
    shell
}
