//! Tests problems: skips those that passed and have not changed, and judges the others together.

use std::collections::BTreeSet;

use anyhow::Result;

use super::passes::{Digest, Passes, Unchanged, is_near_a_limit};
use super::record::{self, Line};
use super::store::{self, Comparison, Mode};
use crate::build::Builder;
use crate::judge::{self, Counts, Entry, Judged, Keep, Options, Outcome, Progress, Status};
use crate::problem_judge::{OwnReference, ProblemJudge};
use crate::run::sys::interrupt;
use crate::util::text::display_path;
use crate::util::{files, pool};
use crate::workspace::id::Id;
use crate::workspace::problem::{Problem, Selection, Source, State};
use crate::workspace::{Survey, Workspace};

pub struct Suite<'a> {
    pub builder: &'a Builder<'a>,
    pub options: &'a Options,
    pub mode: Mode,
    pub selection: Selection,
    pub unchanged: Unchanged,
}

/// What [`Suite::run`] tells as it goes.
pub enum Event<'a> {
    Unchanged(Id, Counts),
    Draft(Id),
    /// A draft is not tested, so nothing would check the snapshot that this one has.
    DraftWithSnapshot(Id),
    NotStarted(Id),
    Error(anyhow::Error),
    Warning(&'a str),
    /// These are about to be judged.
    Judging(&'a [Entry<'a>]),
    Judged(&'a Judged<'a>),
    Snapshot(Id, Comparison),
}

impl Event<'_> {
    /// The exit code of `test` is the worst of these.
    pub fn status(&self) -> Status {
        match self {
            Self::Judged(judged) => judged.status(),
            Self::Error(_) => Status::Trouble,
            Self::DraftWithSnapshot(_)
            | Self::Snapshot(
                _,
                Comparison::OutOfDate { is_excused: false, .. } | Comparison::Unreadable(_),
            ) => Status::SolverFailed,
            _ => Status::Success,
        }
    }
}

pub type Listener<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

enum Step {
    Skip(Event<'static>),
    Judge(Box<Due>),
}

/// A problem that must be judged.
struct Due {
    problem: Problem,
    skips_main: bool,
    /// The history of its files from before it was loaded, if a pass may be remembered.
    history: Option<Digest>,
}

/// The results so far of one problem's solvers.
#[derive(Default)]
struct Tally {
    lines: Vec<Line>,
    counts: Counts,
    has_failed: bool,
    /// Whether it must run again next time, because its result or its warnings matter.
    is_unsure: bool,
}

/// The named problems or else all, and what belongs to no problem.
pub fn survey(workspace: &Workspace, typed: &[String]) -> Result<Survey> {
    if !typed.is_empty() {
        return Ok(Survey { ids: workspace.existing_ids(typed)?, strays: Vec::new() });
    }
    let mut survey = workspace.survey()?;
    for path in files::list(&workspace.snapshots_folder())? {
        let id = files::name(&path).strip_suffix(".snap").map(Id::from_number);
        if id.is_some_and(|id| id.is_none_or(|id| !survey.ids.contains(&id))) {
            survey.strays.push(format!("{} belongs to no problem; delete it", display_path(&path)));
        }
    }
    Ok(survey)
}

impl Suite<'_> {
    pub fn run(
        &self,
        ids: &BTreeSet<Id>,
        passes: &mut Passes,
        progress: &(dyn Fn(Progress) + Sync),
        tell: Listener,
    ) -> Result<()> {
        let all_due = self.find_due(ids, passes, tell)?;
        let judges = Vec::from_iter(
            all_due
                .iter()
                .map(|due| ProblemJudge::new(self.builder, &due.problem, OwnReference::None)),
        );
        let mut entries = Vec::new();
        for (due, judge) in all_due.iter().zip(&judges) {
            entries.extend(due.solvers().map(|solver| Entry::whole(judge, solver)));
        }
        tell(Event::Judging(&entries))?;

        // The results come in order, so a problem is complete when all its solvers have come.
        let mut waiting = all_due.iter().peekable();
        let mut tally = Tally::default();
        let mut each = |judged: Judged| {
            tell(Event::Judged(&judged))?;
            tally.add(&judged);
            match waiting.next_if(|due| due.solvers().count() == tally.counts.solvers) {
                Some(due) => self.finish(due, std::mem::take(&mut tally), passes, tell),
                None => Ok(()),
            }
        };
        judge::judge_all(self.builder, &entries, self.options, Keep::Digests, progress, &mut each)
    }

    /// Tells of the problems that are skipped, and returns the others.
    fn find_due(&self, ids: &BTreeSet<Id>, passes: &Passes, tell: Listener) -> Result<Vec<Due>> {
        let mut all_due = Vec::new();
        let plan = |&&id: &&Id| self.plan(id, passes);
        pool::in_order(&Vec::from_iter(ids), self.options.jobs, plan, |&&id, plan| {
            interrupt::check()?;
            let due = match plan {
                Step::Skip(event) => return tell(event),
                Step::Judge(due) => due,
            };
            due.problem.warnings.iter().try_for_each(|warning| tell(Event::Warning(warning)))?;
            if due.skips_main {
                tell(Event::NotStarted(id))?;
            }
            all_due.push(*due);
            Ok(())
        })?;
        Ok(all_due)
    }

    fn plan(&self, id: Id, passes: &Passes) -> Step {
        let workspace = self.builder.workspace;
        // If the files cannot be read, loading the problem says why.
        let digest = passes.digest(id).ok();
        let remembered = digest.and_then(|digest| passes.recall(id, digest));
        if let Some(counts) = remembered
            && self.unchanged == Unchanged::Skip
        {
            return Step::Skip(Event::Unchanged(id, counts));
        }
        let history = passes.history(id).ok();
        let problem = match Problem::load(workspace, id) {
            Ok(problem) => problem,
            Err(error) => return Step::Skip(Event::Error(error)),
        };
        let has_snapshot = files::exists(&workspace.snapshot(id));
        let skips_main = match problem.state(workspace, self.selection) {
            State::Draft if has_snapshot => return Step::Skip(Event::DraftWithSnapshot(id)),
            State::Draft => return Step::Skip(Event::Draft(id)),
            // With a snapshot, the template has replaced a solution, and that must be seen.
            State::NotStarted => !has_snapshot,
            State::Ready => false,
        };
        if skips_main && problem.solvers().count() == 1 {
            return Step::Skip(Event::NotStarted(id));
        }
        let may_remember = digest.is_some()
            && !skips_main
            && !problem.settings.draft
            && problem.warnings.is_empty();
        let history = if may_remember { history } else { None };
        Step::Judge(Box::new(Due { problem, skips_main, history }))
    }

    /// Checks the snapshot of a problem whose solvers are all judged, and remembers a pass.
    fn finish(&self, due: &Due, tally: Tally, passes: &mut Passes, tell: Listener) -> Result<()> {
        let id = due.problem.id;
        let path = self.builder.workspace.snapshot(id);
        let is_unfinished = due.skips_main || due.problem.settings.draft && !files::exists(&path);
        passes.set(id, None);
        if tally.has_failed || is_unfinished {
            return Ok(());
        }
        let snapshot_before = files::stamp(&path);
        let checked = match store::check(&path, &tally.lines, self.mode) {
            Ok(checked) => checked,
            Err(error) => return tell(Event::Error(error)),
        };
        let digest = due.history.and_then(|_| passes.digest(id).ok());
        // The digest is of the bytes that were judged only if no file was touched since the start.
        let is_untouched = due.history == passes.history(id).ok();
        let agrees = match checked {
            Comparison::Same => files::stamp(&path) == snapshot_before,
            Comparison::Written { .. } => true,
            Comparison::OutOfDate { .. } | Comparison::Unreadable(_) => false,
        };
        // In the other modes, a snapshot that agrees may still wait for its upgrade.
        let is_up_to_date = agrees && matches!(self.mode, Mode::Test | Mode::Accept);
        if is_untouched && is_up_to_date && !tally.is_unsure {
            passes.set(id, digest.map(|digest| (tally.counts, digest)));
        }
        tell(Event::Snapshot(id, checked))
    }
}

impl Due {
    fn solvers(&self) -> impl Iterator<Item = &Source> {
        self.problem.solvers().skip(usize::from(self.skips_main))
    }
}

impl Tally {
    fn add(&mut self, judged: &Judged) {
        self.lines.extend(record::lines(judged));
        self.counts.add(Counts::of(judged));
        self.has_failed |= judged.status() != Status::Success;
        let has_a_warning = |it: &Outcome| it.stderr.is_some() || it.lacks_their_checker();
        self.is_unsure |= is_near_a_limit(judged) || judged.outcomes.iter().any(has_a_warning);
    }
}
