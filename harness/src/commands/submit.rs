//! `boj submit`: checks a solver as the judge and the submit form would, and hands it over.
//!
//! Reports go to standard error, which leaves standard output free for the source.

use anyhow::{Result, ensure};

use super::Rustc;
use crate::batch::{self, Entry, Judged, Options};
use crate::build::{Builder, Profile};
use crate::cases::Case;
use crate::problem::{Problem, Source};
use crate::report::{self, Report};
use crate::text::{self, count, shown};
use crate::verdict::{Status, Verdict};
use crate::workspace::Workspace;
use crate::{clipboard, files, firewall, term};

const MAX_SOURCE: usize = 512 << 10;

/// Check a solver and put it on the clipboard, ready for the submit form
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj submit 1107\n  boj submit 1107 --solver bfs --print > Main.rs"
)]
pub struct Args {
    /// The problem
    id: String,
    /// The solver: main, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// Write the source to standard output instead of the clipboard
    #[arg(long)]
    print: bool,
    /// Hand the source over even if it fails
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = Problem::named(&workspace, &args.id)?;
    let solver = problem.solver(&args.solver)?;
    let (source, path) = (files::read(&solver.path)?, shown(&solver.path));
    let options = args.rustc.options(false, None);
    let builder = Builder::new(&workspace, options.rustc.as_deref())?;

    let mut status = judge(&workspace, &builder, Entry::whole(&problem, solver), options)?;
    if source.len() > MAX_SOURCE {
        term::error(format!("{path} has {} bytes; the judge takes 512 KB at most", source.len()));
        status = status.max(Status::SolverFailed);
    }
    warn_of_text(solver, &String::from_utf8_lossy(&source));
    ensure!(files::read(&solver.path)? == source, "{path} changed while it was checked; try again");
    if status != Status::Success && !args.force {
        term::error(format!("{path} was not handed over; --force does that anyway"));
        return Ok(status);
    }

    let compiler = text::escape(builder.compiler.ask(&workspace, "--version")?);
    term::err(term::paint(term::DIM, format!("built with {compiler}")));
    let (id, edition) = (problem.id, &solver.edition);
    let next = format!("Paste it at https://acmicpc.net/submit/{id} and choose Rust {edition}.");
    if !args.print && clipboard::copy(&source) {
        term::out(format!("{} {path}\n{next}", term::paint(term::GOOD, "copied")))?;
    } else {
        term::raw(&source)?;
        if !args.print {
            term::warning(
                "no clipboard (on Linux it takes wl-copy, xclip or xsel), so the source was printed",
            );
        }
        term::err(next);
    }
    Ok(Status::Success)
}

/// Judges the judge's build and, if that passes, a debug build.
fn judge(
    workspace: &Workspace,
    builder: &Builder,
    entry: Entry,
    options: Options,
) -> Result<Status> {
    let entries = [entry];
    let judged = batch::judge_one(builder, &entries, &options, &term::bar())?;
    let report = Report::new(workspace, &options, &entries);
    term::err(report.solver_line(&judged).trim_start());
    report.details(&judged, Case::is_checked).iter().for_each(term::err);
    let mut errors = judged.errors();
    errors.dedup();
    errors.iter().for_each(term::error);
    report::stderr_warning(&judged).into_iter().for_each(term::warning);
    let unchecked = judged.count(|verdict| verdict == Verdict::Unchecked);
    if unchecked > 0 {
        term::warning(format!(
            "{} unchecked: nothing says that the output is right",
            count(unchecked, "case")
        ));
    }
    if judged.status() == Status::Success {
        let debug = Options { profile: Profile::Debug, ..options };
        let debug = batch::judge_one(builder, &entries, &debug, &term::bar())?;
        warn_of_overflow(&debug);
    }
    Ok(judged.status())
}

fn warn_of_overflow(debug: &Judged) {
    if let Some((case, outcome)) = debug.cases().find(|(_, o)| o.verdict == Verdict::Runtime) {
        let (case, panic) =
            (text::escape(&case.name), outcome.complaint.as_ref().unwrap_or(&outcome.note));
        term::warning(format!(
            "a debug build fails on case {case}, where the judge's runs on silently:\n{panic}"
        ));
    }
}

fn warn_of_text(solver: &Source, source: &str) {
    let path = shown(&solver.path);
    for (line, text) in firewall::trips(source) {
        let text = text::quote(text);
        term::warning(format!(
            "{path}:{line}: the submit form's firewall may take {text} for HTML; reword it"
        ));
    }
    // The cases may not reach these.
    for (line, text) in (1..).zip(source.lines()) {
        let code = text.split("//").next().unwrap_or_default();
        if ["eprint!", "eprintln!", "dbg!", "stderr()"].iter().any(|call| code.contains(call)) {
            term::warning(format!("{path}:{line}: this writes to standard error"));
        }
    }
}
