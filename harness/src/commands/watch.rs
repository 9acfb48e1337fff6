//! `boj judge --watch`: judges the problems whose files have changed.
//!
//! It polls. That sees an editor that saves by renaming, a folder that did not exist yet and a
//! network drive alike, where the system's events need special care for each.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::term;
use crate::build::compiler::toolchain_choice;
use crate::judge::Status;
use crate::report;
use crate::run::sys::interrupt::{self, Interrupted};
use crate::util::files;
use crate::workspace::id::Id;
use crate::workspace::{Survey, Workspace, cases};

const POLL: Duration = Duration::from_millis(15);

/// For each problem, a number that changes when anything that decides its verdict does.
type Stamps = HashMap<Id, u64>;

/// What `judge` does, in this order, after a save.
pub struct Steps<'a> {
    pub survey: &'a (dyn Fn() -> Result<Survey> + Sync),
    /// Says whether it wrote to a file.
    pub update_blocks: &'a dyn Fn() -> bool,
    pub judge: &'a dyn Fn(Survey) -> Result<Status>,
    /// After one problem was judged, this runs until the next save.
    pub while_idle: &'a dyn Fn(Id),
}

/// Ends only when interrupted.
pub fn run(workspace: &Workspace, steps: &Steps) -> Result<Status> {
    interrupt::catch();
    let mut judged = None::<Stamps>;
    let mut previous = None;
    loop {
        interrupt::check()?;
        let start = Instant::now();
        let mut found = (steps.survey)()?;
        let now = stamps(workspace, &found);
        // A large workspace is looked at less often, so that watching it takes little of a core.
        let pause = POLL.max(start.elapsed() * 4);
        // A save can take several steps, so wait until two looks agree.
        if previous.as_ref() == Some(&now) && judged.as_ref() != Some(&now) {
            found.ids.retain(|id| judged.as_ref().is_none_or(|old| old.get(id) != now.get(id)));
            judged = Some(judge_once(workspace, steps, found, now.clone(), pause)?);
        }
        previous = Some(now);
        thread::sleep(pause);
    }
}

/// Judges the `changed` problems, unless a newer save interrupts that. Gives the stamps of all that is judged now.
fn judge_once(
    workspace: &Workspace,
    steps: &Steps,
    changed: Survey,
    mut now: Stamps,
    pause: Duration,
) -> Result<Stamps> {
    if io::stdout().is_terminal() {
        term::raw(b"\x1b[2J\x1b[H")?;
    }
    let survey = steps.survey;
    let differs_from = |old: &Stamps| survey().is_ok_and(|found| stamps(workspace, &found) != *old);
    // Our own write is no save of the user's. It looks again after one, in case they saved too.
    while interrupt::cancel_if(&|| differs_from(&now), 4 * pause, steps.update_blocks) {
        now = stamps(workspace, &survey()?);
    }
    let ids = changed.ids.clone();
    let result = interrupt::cancel_if(&|| differs_from(&now), 4 * pause, || (steps.judge)(changed));
    if let Err(error) = result {
        match error.downcast_ref() {
            Some(Interrupted::Cancelled) => {
                now.retain(|id, _| !ids.contains(id));
                return Ok(now);
            }
            Some(_) => return Err(error),
            None => term::failure(&error),
        }
    }
    term::out(report::watching())?;
    if let [&id] = Vec::from_iter(&ids)[..] {
        interrupt::cancel_if(&|| differs_from(&now), pause, || (steps.while_idle)(id));
    }
    Ok(now)
}

fn stamps(workspace: &Workspace, survey: &Survey) -> Stamps {
    let shared = workspace.shared_files().map(|path| files::stamp(&path));
    let is_source = |name: &str| !files::is_clutter(name) && name != "target";
    let library =
        cases::walk_some(&workspace.library_folder(), usize::MAX, &is_source, &mut Vec::new());
    let library = BTreeSet::from_iter(library.iter().map(|path| files::stamp(path)));
    let shared = format!("{shared:?}{library:?}{}", toolchain_choice(&workspace.root));
    let shared = xxh3_64(shared.as_bytes()).to_string();
    let stamp = |id: Id| {
        let mut stamps = vec![shared.clone()];
        let paths = workspace.files_of(id, &mut stamps);
        stamps.extend(paths.iter().map(|path| files::stamp(path)));
        (id, xxh3_64(stamps.concat().as_bytes()))
    };
    survey.ids.iter().copied().map(stamp).collect()
}
