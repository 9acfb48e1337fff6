//! `boj case`: adds a case, pasted at a prompt or copied from files.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::decode::{Clean, decode};
use crate::problem::Problem;
use crate::text::{self, shown};
use crate::verdict::Status;
use crate::workspace::Workspace;
use crate::{cases, files, scaffold, sys, term};

/// A terminal silently drops what a line has beyond this many bytes.
const TERMINAL_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

/// Add a case: paste its input and answer, or name files that hold them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj case 1107\n  boj case 1107 largest --input big.txt --output answer.txt"
)]
pub struct Args {
    /// The problem
    id: String,
    /// What the case tests, such as only-zero-works [default: case-<n>]
    name: Option<String>,
    /// The file with the input [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the answer; without an answer the case is UNCHECKED
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let id = Problem::named(&workspace, &args.id)?.id;
    let folder = workspace.cases_folder(id);
    let name = match &args.name {
        Some(typed) => checked_name(&folder, typed)?.to_owned(),
        None => cases::free_name(&folder, "case")?,
    };

    let input = args.input.is_none().then(|| paste("input")).transpose()?;
    let asks = args.input.is_none() && args.output.is_none() && io::stdin().is_terminal();
    let answer = asks.then(|| paste("answer")).transpose()?.filter(|answer| !answer.is_empty());
    if input.as_ref().is_some_and(Vec::is_empty) && answer.is_none() && args.output.is_none() {
        bail!("nothing was pasted, so no case was added");
    }
    sys::catch_interrupts();
    let stage = |file: &Option<PathBuf>, pasted: Option<Vec<u8>>| match (file, pasted) {
        (Some(file), _) => cases::check_file(file).and_then(|()| Clean::strict(file)).map(Some),
        (None, pasted) => pasted.map(|text| Clean::of_text(&text)).transpose(),
    };
    let input = stage(&args.input, input)?.context("there is no input")?;
    let answer = stage(&args.output, answer)?;
    let path =
        cases::add(&folder, &name, &input.path, answer.as_ref().map(|answer| &*answer.path))?;

    scaffold::got_cases(&workspace, id)?;
    let rest =
        if answer.is_some() { " and .out" } else { ", with no answer: it will be UNCHECKED" };
    term::out(format!("{} {}{rest}", term::paint(term::GOOD, "added"), shown(&path)))?;
    Ok(Status::Success)
}

/// The name without `.in`, if it is free and names a file that discovery will find.
fn checked_name<'a>(folder: &Path, typed: &'a str) -> Result<&'a str> {
    let name = cases::side(typed).map_or(typed, |(name, _)| name);
    let odd = |c: char| text::is_invisible(c) || matches!(c, '\\' | ':');
    ensure!(
        !name
            .split('/')
            .any(|part| part.is_empty() || files::is_clutter(part) || part.contains(odd)),
        "{} cannot name a case: use a visible name inside the cases folder, like edges/zero",
        text::quote(typed)
    );
    ensure!(
        !cases::is_taken(folder, name)?,
        "the case {} already exists",
        shown(&folder.join(name))
    );
    Ok(name)
}

/// Reads standard input to its end, and decodes it.
fn paste(what: &str) -> Result<Vec<u8>> {
    let at_terminal = io::stdin().is_terminal();
    if at_terminal {
        term::err(term::paint(
            term::BOLD,
            format!("Paste the {what}, then {}.", term::END_OF_INPUT),
        ));
    }
    let (mut pasted, mut text) = (Vec::new(), Vec::new());
    io::stdin().read_to_end(&mut pasted).context("cannot read standard input")?;
    if at_terminal && pasted.split(|&byte| byte == b'\n').any(|line| line.len() >= TERMINAL_LINE) {
        bail!("the terminal cut a long line of the {what}; use files, with --input and --output");
    }
    if let Some((flaw, line)) = decode(&*pasted, &mut text)? {
        bail!(flaw.message(&format!("the {what}"), line));
    }
    Ok(text)
}
