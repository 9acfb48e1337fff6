//! `boj judge --watch`: judges the problems whose files have changed.
//!
//! It polls. That sees an editor that saves by renaming, a folder that did not exist yet and a
//! network drive alike, where the system's events need special care for each.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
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
type Surveyor<'a> = &'a (dyn Fn() -> Result<Survey> + Sync);

/// Ends only when interrupted. After one problem was judged, `while_idle` runs until the next save.
pub fn run(
    workspace: &Workspace,
    survey: Surveyor,
    judge: &dyn Fn(Survey) -> Result<Status>,
    while_idle: &dyn Fn(Id),
) -> Result<Status> {
    interrupt::catch();
    let mut judged = None::<Stamps>;
    let mut previous = None;
    loop {
        interrupt::check()?;
        let start = Instant::now();
        let mut found = survey()?;
        let now = stamps(workspace, &found);
        // A large workspace is looked at less often, so that watching it takes little of a core.
        let pause = POLL.max(start.elapsed() * 4);
        // A save can take several steps, so wait until two looks agree.
        if previous.as_ref() == Some(&now) && judged.as_ref() != Some(&now) {
            found.ids.retain(|id| judged.as_ref().is_none_or(|old| old.get(id) != now.get(id)));
            if io::stdout().is_terminal() {
                term::raw(b"\x1b[2J\x1b[H")?;
            }
            let changed = || survey().is_ok_and(|found| stamps(workspace, &found) != now);
            let started = found.ids.clone();
            let result = until_outdated(&changed, 4 * pause, || judge(found));
            let mut done = now.clone();
            match result.as_ref().err().and_then(|error| error.downcast_ref()) {
                Some(Interrupted::Cancelled) => done.retain(|id, _| !started.contains(id)),
                Some(_) => return result,
                None => {
                    result.err().iter().for_each(term::failure);
                    term::out(report::watching())?;
                    if let [&id] = Vec::from_iter(&started)[..] {
                        until_outdated(&changed, pause, || while_idle(id));
                    }
                }
            }
            judged = Some(done);
        }
        previous = Some(now);
        thread::sleep(pause);
    }
}

/// Runs `work`, and interrupts it as soon as `changed` says so.
fn until_outdated<T>(
    changed: &(dyn Fn() -> bool + Sync),
    pause: Duration,
    work: impl FnOnce() -> T,
) -> T {
    let (working, receiver) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while receiver.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if changed() {
                    _ = interrupt::cancel_while(|| receiver.recv());
                }
            }
        });
        let _working = working;
        work()
    })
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
