//! `boj import`: brings in files one by one, and goes on past those that it cannot place.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::term;
use crate::import::{self, Change, Imported};
use crate::judge::verdict::Status;
use crate::report::style;
use crate::report::style::{DIM, GOOD};
use crate::run::sys::interrupt;
use crate::util::files;
use crate::util::text::{count, display_path};
use crate::workspace::Workspace;
use crate::workspace::cases;
use crate::workspace::id::Id;

/// Add problems from saved pages, Competitive Companion JSON or existing .rs solutions
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj import ~/Downloads/1000.html\n  boj import ~/old-solutions/*.rs"
)]
pub struct Args {
    /// The files, or - for a page or JSON on standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The problem's number, for one file that does not give it
    #[arg(long)]
    id: Option<String>,
    /// Replace samples, settings and sources that differ
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let id = args.id.as_deref().map(|id| workspace.parse_id(id)).transpose()?;
    ensure!(id.is_none() || args.files.len() == 1, "--id goes with one file, not several");
    // Before Ctrl-C is caught, since this can wait for ever.
    let mut piped = Vec::new();
    if args.files.iter().any(|path| path == Path::new("-")) {
        io::stdin().read_to_end(&mut piped).context("cannot read standard input")?;
    }
    interrupt::catch();

    let mut changes = Vec::new();
    for path in &args.files {
        interrupt::check()?;
        let is_piped = path == Path::new("-");
        let imported = match is_piped {
            true => import::read_statement(&piped)
                .and_then(|s| import::add(&workspace, s, id, args.force)),
            false => import_file(&workspace, path, id, args.force),
        };
        match imported {
            Ok(imported) => {
                print(&workspace, &imported)?;
                changes.extend(imported.conflicts.is_empty().then_some(imported.change));
            }
            Err(error) if is_piped => term::failure(&error.context("standard input")),
            Err(error) => term::failure(&error.context(display_path(path))),
        }
    }

    let failed = args.files.len() - changes.len();
    if args.files.len() > 1 {
        let [created, updated, unchanged] = [Change::Created, Change::Updated, Change::Unchanged]
            .map(|kind| changes.iter().filter(|&&change| change == kind).count());
        let files = count(args.files.len(), "file");
        term::out(format!(
            "{files}: {created} created, {updated} updated, {unchanged} unchanged, {failed} failed"
        ))?;
    }
    super::warn_of_strays(&workspace)?;
    Ok(if failed == 0 { Status::Success } else { Status::Trouble })
}

fn import_file(
    workspace: &Workspace,
    path: &Path,
    id: Option<Id>,
    force: bool,
) -> Result<Imported> {
    ensure!(!path.is_dir(), "this is a folder; name the files in it, as in *.rs");
    cases::check_file(path)?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs")) {
        return import::solution::add(workspace, path, id, force);
    }
    import::add(workspace, import::read_statement(&files::read(path)?)?, id, force)
}

pub fn print(workspace: &Workspace, imported: &Imported) -> Result<()> {
    let Imported { id, description, .. } = imported;
    let verb = match imported.change {
        Change::Created => style::paint(GOOD, "  created"),
        Change::Updated => style::paint(GOOD, "  updated"),
        Change::Unchanged => style::paint(DIM, "unchanged"),
    };
    term::out(format!(
        "{verb} {id} {description} → {}",
        display_path(&workspace.source(*id, "main"))
    ))?;
    for note in &imported.notes {
        term::out(style::note(&format!("{id}: {note}")))?;
    }
    imported.warnings.iter().for_each(|warning| term::warning(format!("{id}: {warning}")));
    imported.conflicts.iter().for_each(term::error);
    Ok(())
}
