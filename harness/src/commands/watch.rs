//! `boj judge --watch`: judges the problems whose files have changed.
//!
//! It polls. That sees an editor that saves by renaming, a folder that did not exist yet and a
//! network drive alike, where the system's events need special care for each.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::id::Id;
use crate::sys::{self, Interrupted};
use crate::verdict::Status;
use crate::workspace::{Survey, Workspace};
use crate::{cases, files, term};

const POLL: Duration = Duration::from_millis(15);

/// Ends only when interrupted.
pub fn run(
    workspace: &Workspace,
    survey: impl Fn() -> Result<Survey>,
    judge: impl Fn(Survey) -> Result<Status>,
) -> Result<Status> {
    let mut judged = None::<BTreeMap<Id, u64>>;
    let mut previous = None;
    loop {
        sys::check_interrupt()?;
        let start = Instant::now();
        let mut survey = survey()?;
        let now: BTreeMap<_, _> = survey.ids.iter().map(|&id| (id, stamp(workspace, id))).collect();
        // A large workspace is looked at less often, so that watching it takes little of a core.
        let pause = POLL.max(start.elapsed() * 4);
        // A save can take several steps, so wait until two looks agree.
        if previous.as_ref() == Some(&now) && judged.as_ref() != Some(&now) {
            survey.ids.retain(|id| judged.as_ref().is_none_or(|old| old.get(id) != now.get(id)));
            judged = Some(now.clone());
            if io::stdout().is_terminal() {
                term::raw(b"\x1b[2J\x1b[H")?;
            }
            match judge(survey) {
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => term::error(error),
                Ok(_) => {}
            }
            term::out(term::paint(term::DIM, "watching for changes; Ctrl-C stops"))?;
        }
        previous = Some(now);
        thread::sleep(pause);
    }
}

/// A number that changes when any of the problem's files does.
fn stamp(workspace: &Workspace, id: Id) -> u64 {
    let mut stamps = Vec::new();
    for folder in [workspace.crate_folder(id), workspace.cases_folder(id)] {
        let paths = cases::walk(&folder, &mut stamps);
        stamps.extend(paths.iter().map(|path| files::stamp(path)));
    }
    stamps.sort();
    xxh3_64(stamps.concat().as_bytes())
}
