//! `boj import`: brings in files one by one, and goes on past those that it cannot place.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::term;
use crate::import::data::{Data, archive};
use crate::import::solution::{self, Placed};
use crate::import::sorting::{self, Mention};
use crate::import::{self, Change, Imported, Origin, Statement, beside, tree};
use crate::judge::Status;
use crate::report::style::{self, DIM, GOOD};
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::{self, count, display_path};
use crate::workspace::Workspace;
use crate::workspace::id::Id;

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

struct Importer<'a> {
    workspace: &'a Workspace,
    args: &'a Args,
    id: Option<Id>,
    placed: Placed,
    piped: Option<Result<Statement>>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let id = args.id.as_deref().map(|id| workspace.parse_id(id)).transpose()?;
    let named: Vec<PathBuf> = args.files.iter().flat_map(|pattern| tree::expand(pattern)).collect();
    ensure!(
        id.is_none() || named.len() == 1,
        tr!("--id goes with one file, not several", "--id는 파일 하나에만 쓸 수 있습니다")
    );
    // Before Ctrl-C is caught, since this can wait for ever.
    let piped = named
        .iter()
        .any(|path| path == Path::new("-"))
        .then(|| import::read_statement(io::stdin().lock(), Origin::Page));
    interrupt::catch();

    let tree::Chosen { paths, notes, errors } = tree::choose(&workspace, named, id);
    notes.iter().try_for_each(|note| term::out(style::note(note)))?;
    errors.iter().for_each(term::error);

    let mut importer = Importer { workspace: &workspace, args, id, placed: Placed::new(), piped };
    let mut changes = Vec::new();
    let mut skipped = Vec::new();
    for (path, mention) in &paths {
        interrupt::check()?;
        match importer.import(path, *mention) {
            Ok(Some(imported)) => {
                print(&imported)?;
                if imported.conflicts.is_empty() {
                    changes.push(imported.change);
                }
            }
            Ok(None) => skipped.push(display_path(path)),
            Err(error) if path == Path::new("-") => term::failure(&error.context("standard input")),
            Err(error) => {
                interrupt::check()?;
                term::failure(&error.context(display_path(path)));
            }
        }
    }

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
    super::warn_of_strays(&workspace)?;
    Ok(if failed == 0 && errors.is_empty() && tried > 0 {
        Status::Success
    } else {
        Status::Trouble
    })
}

impl Importer<'_> {
    /// `None` for a page or JSON file that was only found in a folder, and is not about BOJ.
    fn import(&mut self, path: &Path, mention: Mention) -> Result<Option<Imported>> {
        let workspace = self.workspace;
        let differing = if self.args.force { Existing::Replace } else { Existing::Refuse };
        if let Some(statement) = self.piped.take_if(|_| path == Path::new("-")) {
            return import::add(workspace, statement?, self.id, differing).map(Some);
        }
        if path.is_dir() || archive::is_zip(path) {
            let id = self.id.context(tr!(
                "test data needs the problem's number; give it with --id",
                "테스트 데이터에는 문제 번호가 필요합니다. --id로 지정하세요"
            ))?;
            return Data::open(path)?.add(workspace, id, &self.args.part, differing).map(Some);
        }
        files::size(path)?;
        ensure!(path.is_file(), tr!("this is not a regular file", "일반 파일이 아닙니다"));
        if let Mention::CaseOf(id) = mention {
            return beside::add(workspace, id, path).map(Some);
        }
        if sorting::is_solution(path) {
            let id = if let Mention::SourceOf(id) = mention { Some(id) } else { self.id };
            return solution::add(workspace, path, id, differing, &mut self.placed).map(Some);
        }
        let origin = if sorting::has_ending(path, &[".prob"]) { Origin::Cph } else { Origin::Page };
        match import::read_statement(files::stream(path)?, origin) {
            Err(_) if mention == Mention::FoundInFolder && !mentions_boj(path) => Ok(None),
            statement => import::add(workspace, statement?, self.id, differing).map(Some),
        }
    }
}

fn mentions_boj(path: &Path) -> bool {
    let lacks_it = |block: &[u8]| {
        ["acmicpc", "problem_title"]
            .iter()
            .all(|word| memchr::memmem::find(block, word.as_bytes()).is_none())
    };
    !files::all_blocks(path, lacks_it).unwrap_or(false)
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
