//! Tests problems: skips those that passed and have not changed, and judges the others together.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::library::LibraryTests;
use super::passes::{Counts, Digest, Passes, is_near_a_limit};
use super::record::{self, Line};
use super::store::{self, Checked, Mode};
use crate::build::Builder;
use crate::build::bundle::Freshness;
use crate::judge::batch::{self, Entry, Judged, Options, Progress};
use crate::judge::verdict::{Status, Verdict};
use crate::util::text::display_path;
use crate::util::{files, pool};
use crate::workspace::id::Id;
use crate::workspace::problem::Problem;
use crate::workspace::{Survey, Workspace};

pub struct Suite<'a> {
    pub builder: &'a Builder<'a>,
    pub options: &'a Options,
    /// `None` judges the problems, but leaves their snapshots alone.
    pub mode: Option<Mode>,
    /// Whether the user named the problems. Then drafts are tested too.
    pub are_named: bool,
    pub skips_unchanged: bool,
}

/// What [`Suite::run`] tells as it goes.
pub enum Event<'a> {
    Unchanged(Counts),
    Draft(Id),
    /// A draft is not tested, so nothing would check the snapshot that this one has.
    DraftWithSnapshot(Id),
    NotStarted(Id),
    Error(anyhow::Error),
    Warning(&'a str),
    StaleBlock(&'a Path),
    Library(LibraryTests),
    /// These are about to be judged.
    Judging(&'a [Entry<'a>]),
    Judged(&'a Judged<'a>),
    /// All the problem's solvers passed, and these are its lines.
    Passed(&'a [Line]),
    Snapshot(Id, Checked),
}

enum Plan {
    Skip(Event<'static>),
    Judge { problem: Box<Problem>, inputs: Option<Digest>, skips_main: bool },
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
        mut passes: Option<&mut Passes>,
        progress: &(dyn Fn(Progress) + Sync),
        tell: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        let mut problems = Vec::new();
        let plan = |&&id: &&Id| self.plan(id, passes.as_deref());
        for plan in pool::map(&Vec::from_iter(ids), self.options.jobs, plan) {
            match plan {
                Plan::Skip(event) => tell(event)?,
                Plan::Judge { problem, inputs, skips_main } => {
                    problems.push((problem, inputs, skips_main))
                }
            }
        }
        let (mut entries, mut last_of_each) = (Vec::new(), Vec::new());
        let freshness = Freshness::new(self.builder.workspace);
        for (problem, inputs, skips_main) in &problems {
            let stale = freshness.stale_files(problem);
            stale.iter().try_for_each(|file| tell(Event::StaleBlock(file)))?;
            problem.warnings.iter().try_for_each(|warning| tell(Event::Warning(warning)))?;
            if *skips_main {
                tell(Event::NotStarted(problem.id))?;
            }
            let solvers = problem.solvers().skip(usize::from(*skips_main));
            entries.extend(solvers.map(|solver| Entry::whole(problem, solver)));
            last_of_each.push((entries.len(), inputs.filter(|_| !skips_main && stale.is_empty())));
        }
        tell(Event::Judging(&entries))?;

        let (mut tally, mut done) = (Tally::default(), 0);
        let mut ends = last_of_each.into_iter().peekable();
        batch::judge_all(self.builder, &entries, self.options, progress, &mut |judged| {
            tell(Event::Judged(&judged))?;
            tally.add(&judged);
            done += 1;
            let Some((_, inputs)) = ends.next_if(|&(end, _)| end == done) else { return Ok(()) };
            let (problem, tally) = (judged.entry.problem, std::mem::take(&mut tally));
            let is_clean = self.check_snapshot(problem, &tally, tell)? && !tally.is_unsure;
            if let Some(passes) = &mut passes {
                // A file that was saved during the run may not be the one that passed.
                let inputs =
                    inputs.filter(|&inputs| is_clean && inputs == passes.inputs(problem.id));
                let digest = inputs.map(|inputs| passes.with_snapshot(problem.id, inputs));
                passes.set(problem.id, digest.map(|digest| (tally.counts, digest)));
            }
            Ok(())
        })
    }

    fn plan(&self, id: Id, passes: Option<&Passes>) -> Plan {
        let workspace = self.builder.workspace;
        let inputs = passes.map(|passes| passes.inputs(id));
        if let Some((passes, inputs)) = passes.zip(inputs).filter(|_| self.skips_unchanged)
            && let Some(counts) = passes.recall(id, passes.with_snapshot(id, inputs))
        {
            return Plan::Skip(Event::Unchanged(counts));
        }
        let problem = match Problem::load(workspace, id) {
            Ok(problem) => Box::new(problem),
            Err(error) => return Plan::Skip(Event::Error(error)),
        };
        let has_snapshot = files::exists(&workspace.snapshot(id));
        if problem.settings.draft && !self.are_named {
            return Plan::Skip(if has_snapshot {
                Event::DraftWithSnapshot(id)
            } else {
                Event::Draft(id)
            });
        }
        // With a snapshot, the template has replaced a solution, and that must be seen.
        let skips_main = !has_snapshot && problem.is_not_started(workspace);
        if skips_main && problem.solvers().count() == 1 {
            return Plan::Skip(Event::NotStarted(id));
        }
        Plan::Judge { problem, inputs, skips_main }
    }

    /// Returns whether the problem passed and has a snapshot that agrees.
    fn check_snapshot(
        &self,
        problem: &Problem,
        tally: &Tally,
        tell: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<bool> {
        if tally.has_failed {
            return Ok(false);
        }
        tell(Event::Passed(&tally.lines))?;
        let workspace = self.builder.workspace;
        let path = workspace.snapshot(problem.id);
        let is_unfinished =
            !files::exists(&path) && (problem.settings.draft || problem.is_not_started(workspace));
        let Some(mode) = self.mode.filter(|_| !is_unfinished) else { return Ok(false) };
        let checked = store::check(&path, &tally.lines, mode);
        let agrees = matches!(checked, Ok(Checked::Same | Checked::Written { .. }));
        tell(checked.map_or_else(Event::Error, |checked| Event::Snapshot(problem.id, checked)))?;
        // In CI, a snapshot that agrees may still wait for its upgrade.
        Ok(agrees && !problem.settings.draft && mode != Mode::Ci)
    }
}

impl Tally {
    fn add(&mut self, judged: &Judged) {
        self.lines.extend(record::lines(judged));
        self.counts.solvers += 1;
        self.counts.accepted += judged.count(|verdict| verdict == Verdict::Accepted);
        self.counts.unchecked += judged.count(|verdict| verdict == Verdict::Unchecked);
        self.has_failed |= judged.status() != Status::Success;
        self.is_unsure |= is_near_a_limit(judged)
            || !judged.entry.problem.warnings.is_empty()
            || judged.outcomes.iter().any(|outcome| outcome.stderr.is_some());
    }
}
