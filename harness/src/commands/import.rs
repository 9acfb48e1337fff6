//! `boj import`: brings in files one by one, and goes on past those that it cannot place.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::term;
use crate::import::{self, Change, Chosen, Imported, Importer, Medium};
use crate::judge::Status;
use crate::report::style::{self, DIM, GOOD};
use crate::run::sys::interrupt;
use crate::util::files::Existing;
use crate::util::language::tr;
use crate::util::text::{self, count, display_path};
use crate::workspace::Workspace;

/// Add saved pages, Competitive Companion or CPH files, .rs solutions, or a contest's test data
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj import ~/Downloads/1000.html\n  boj import ~/old-solutions\n  boj import data.zip --id 1000"
)]
pub struct Args {
    /// Files, folders or zips; or - for a page or JSON on standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The problem's number, for test data or for one file that does not give it
    #[arg(long)]
    id: Option<String>,
    /// Which problem to take from test data that holds several
    #[arg(long, value_name = "NAME", requires = "id")]
    part: Vec<String>,
    /// Replace cases, settings and sources that differ
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let id = args.id.as_deref().map(|id| workspace.parse_id(id)).transpose()?;
    let named: Vec<PathBuf> =
        args.files.iter().flat_map(|pattern| import::expand(pattern)).collect();
    ensure!(
        id.is_none() || named.len() == 1,
        tr!("--id goes with one file, not several", "--id는 파일 하나에만 쓸 수 있습니다")
    );
    // Before Ctrl-C is caught, since this can wait for ever.
    let piped = named
        .iter()
        .any(|path| path == Path::new("-"))
        .then(|| import::read_statement(io::stdin().lock(), Medium::Page));
    interrupt::catch();

    super::move_old_statements(&workspace)?;
    let Chosen { paths, notes, errors } = import::choose(&workspace, named, id);
    notes.iter().try_for_each(|note| term::out(style::note(note)))?;
    errors.iter().for_each(term::error);

    let differing = if args.force { Existing::Replace } else { Existing::Refuse };
    let mut importer = Importer {
        workspace: &workspace,
        id,
        parts: &args.part,
        differing,
        piped,
        placed: Default::default(),
        known_cases: Default::default(),
    };
    // Many files that fail for one reason get one message.
    let mut failures = BTreeMap::<String, Vec<String>>::new();
    let mut changes = Vec::new();
    let mut skipped = Vec::new();
    let mut from_pages = BTreeSet::new();
    for (path, mention) in &paths {
        interrupt::check()?;
        match importer.import(path, *mention) {
            Ok(Some(imported)) => {
                print(&imported)?;
                if imported.is_from_statement {
                    from_pages.insert(imported.id);
                }
                if imported.conflicts.is_empty() {
                    changes.push(imported.change);
                }
            }
            Ok(None) => skipped.push(display_path(path)),
            Err(error) => {
                interrupt::check()?;
                let name = if path == Path::new("-") {
                    "standard input".to_owned()
                } else {
                    display_path(path)
                };
                failures.entry(format!("{error:#}")).or_default().push(name);
            }
        }
    }
    failures
        .into_iter()
        .for_each(|(why, files)| term::error(format!("{}: {why}", text::some_of(files))));
    let tried = paths.len() - skipped.len();
    let failed = tried - changes.len();
    if !skipped.is_empty() {
        term::out(style::note(&tr!(
            "skipped these, which are not about BOJ: {files}",
            "BOJ와 관계없는 파일은 건너뛰었습니다: {files}",
            files = text::some_of(skipped)
        )))?;
    }
    if paths.len() > 1 {
        let [created, updated, unchanged] = [Change::Created, Change::Updated, Change::Unchanged]
            .map(|kind| changes.iter().filter(|&&change| change == kind).count());
        let files = count(tried, "file");
        term::out(tr!(
            "{files}: {created} created, {updated} updated, {unchanged} unchanged, {failed} failed",
            "파일 {tried}개: 생성 {created}, 갱신 {updated}, 그대로 {unchanged}, 실패 {failed}"
        ))?;
    }
    if tried == 0 && errors.is_empty() {
        term::error(tr!(
            "nothing was imported, because no file is a BOJ page, a solution or test data",
            "BOJ 문제 페이지, 풀이, 테스트 데이터가 없어서 아무것도 가져오지 않았습니다"
        ));
    }
    super::after_adding(&workspace, &Vec::from_iter(from_pages))?;
    super::warn_of_strays(&workspace)?;
    Ok(if failed == 0 && errors.is_empty() && tried > 0 {
        Status::Success
    } else {
        Status::Trouble
    })
}

pub fn print(imported: &Imported) -> Result<()> {
    let Imported { id, description, .. } = imported;
    let verb = match imported.change {
        Change::Created => style::paint(GOOD, tr!("  created", "생성")),
        Change::Updated => style::paint(GOOD, tr!("  updated", "갱신")),
        Change::Unchanged => style::paint(DIM, tr!("unchanged", "유지")),
    };
    term::out(format!("{verb} {id} {description} → {}", display_path(&imported.source)))?;
    for note in &imported.notes {
        term::out(style::note(&format!("{id}: {note}")))?;
    }
    imported.warnings.iter().for_each(|warning| term::warning(format!("{id}: {warning}")));
    imported.conflicts.iter().for_each(term::error);
    Ok(())
}
