//! Runs a solver against an interactor, and decides who is to blame when it goes wrong.
//!
//! The order of the rules is the same whichever program exits first:
//! 1. The interactor refuses what it has read: WA.
//! 2. The solver exceeds a limit or crashes: that verdict. The interactor is not told that its
//!    input has ended, so it cannot refuse the solver for that.
//! 3. The solver ends well, the interactor sees the end of its input, and its exit code decides.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::excerpt::Excerpt;
use super::outcome::{Evidence, Outcome, Reason};
use super::refusal;
use super::relay::{self, Dialogue};
use super::verdict::Verdict;
use crate::build::tool_error::ToolError;
use crate::run::limits::{Exit, Fault, Limits};
use crate::run::sys::{Activity, TICK, interrupt};
use crate::run::{self, Program, Run, Running};
use crate::util::decode::NormalizedFile;
use crate::util::files::{self, cannot};
use crate::util::pool::lock;
use crate::util::temporary;
use crate::util::text::display_path;
use crate::workspace::kit;
use crate::workspace::problem::Role;

/// For how long nothing must move before we call it waiting.
const STANDSTILL: Duration = Duration::from_millis(500);

pub struct Interactor {
    pub program: Program,
    pub limits: Limits,
}

/// One of the two programs.
struct Side<'a> {
    running: Running<'a>,
    exit: Option<Exit>,
    /// Why we stopped it, if it exceeded a limit that only we can see.
    fault: Option<Fault>,
    activity: Activity,
    /// The time that it has slept. Waiting for the other program does not count.
    slept: Duration,
    limits: Limits,
}

impl<'a> Side<'a> {
    fn start(
        program: &'a Program,
        args: &[&Path],
        streams: [File; 2],
        limits: Limits,
    ) -> Result<Self> {
        let args: Vec<_> = args.iter().map(|path| path.as_os_str()).collect();
        let unhurried = Limits { wall: Limits::NONE.wall, ..limits };
        let running = Running::start(program, &args, streams.each_ref(), unhurried)?;
        Ok(Self {
            running,
            exit: None,
            fault: None,
            activity: Activity::Working,
            slept: Duration::ZERO,
            limits,
        })
    }

    fn poll(&mut self) -> Result<()> {
        if self.exit.is_none() {
            self.exit = self.running.process.poll().context("cannot run the dialogue")?;
        }
        Ok(())
    }

    /// Looks at the program after `time` has passed, and says whether it may be waiting for input.
    fn is_waiting(&mut self, time: Duration) -> bool {
        if self.exit.is_some() {
            return true;
        }
        let before = std::mem::replace(&mut self.activity, self.running.process.activity());
        self.slept += if self.activity == Activity::Asleep { time } else { Duration::ZERO };
        if self.slept > self.limits.wall {
            self.stop(Fault::Idle { wall: self.limits.wall });
        }
        self.activity == Activity::OnPipe
            || matches!(before, Activity::Unknown(_)) && before == self.activity
    }

    fn surely_waits(&self) -> bool {
        self.exit.is_some() || self.activity == Activity::OnPipe
    }

    fn stop(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
        self.running.process.stop();
    }

    fn has_succeeded(&self) -> bool {
        self.fault.is_none()
            && self.exit.is_some_and(|exit| Fault::of(&exit, &self.limits, 0, "").is_none())
    }

    /// Stops the program if it still runs.
    fn finish(mut self, written: u64) -> Result<Run> {
        let exit = loop {
            match self.exit {
                Some(exit) => break exit,
                None => self.running.process.stop(),
            }
            self.poll()?;
        };
        let mut run = self.running.finish(&exit, temporary::file()?.into_temp_path(), written)?;
        run.fault = self.fault.or(run.fault);
        Ok(run)
    }
}

impl Interactor {
    /// The solver's run has an empty standard output.
    pub fn talk(&self, solver: &Program, input: &Path, limits: Limits) -> Result<(Outcome, Run)> {
        let input = NormalizedFile::copy_of(files::stream(input)?, &display_path(input))?;
        run::shared(|| self.converse(solver, &input.path, limits))
    }

    fn converse(&self, solver: &Program, input: &Path, limits: Limits) -> Result<(Outcome, Run)> {
        let shown = Excerpt::of_input(input)?;
        let pipe = || relay::pipe().with_context(cannot("connect", &solver.source));
        let (solver_in, to_solver) = pipe()?;
        let (from_solver, solver_out) = pipe()?;
        let (judge_in, to_judge) = pipe()?;
        let (from_judge, judge_out) = pipe()?;
        let dialogue = Arc::new(Mutex::new(Dialogue::default()));
        drop(relay::start(Role::Interactor, from_judge, to_solver, &dialogue)?);
        let mut judges_input = Some(relay::start(Role::Solver, from_solver, to_judge, &dialogue)?);
        let mut judge = Side::start(&self.program, &[input], [judge_in, judge_out], self.limits)?;
        let mut solver = Side::start(solver, &[], [solver_in, solver_out], limits)?;

        let is_stuck = follow(&mut solver, &mut judge, &mut judges_input, &dialogue)?;
        let judge_ended = judge.exit.is_some();
        let solver_ended = solver.exit.is_some();
        let dialogue = lock(&dialogue).clone();
        let judge = judge.finish(0)?;
        let run = solver.finish(dialogue.solver_bytes)?;
        let said = judge.stderr.clone();
        let is_broken = said.as_ref().is_some_and(|said| said.contains(kit::BROKEN));
        let decided = Reason::Decided { by: Role::Interactor, said };
        // If the interactor had not ended, its fault is only that we stopped it.
        let judges_fault = if judge_ended { judge.fault } else { None };
        if judges_fault.is_some_and(|fault| is_broken || !refusal::by_interactor(fault))
            && let Some(error) = ToolError::of_run(&judge, Role::Interactor, &self.program)
        {
            return Err(error.into());
        }
        let (verdict, reason) = match (judges_fault, run.fault) {
            (Some(_), _) => (Verdict::Wrong, decided),
            _ if is_stuck && !solver_ended => (Verdict::Time, Reason::Deadlock),
            (None, Some(fault)) => (Verdict::of(fault), Reason::Fault(fault)),
            (None, None) => (Verdict::Accepted, decided),
        };
        let evidence =
            (verdict != Verdict::Accepted).then_some(Evidence::Dialogue { input: shown, dialogue });
        Ok((Outcome { evidence, ..Outcome::new(verdict, reason).of_run(&run) }, run))
    }
}

/// Watches both programs until the result is sure, and says whether it ended in a standstill.
fn follow(
    solver: &mut Side,
    judge: &mut Side,
    judges_input: &mut Option<JoinHandle<File>>,
    dialogue: &Mutex<Dialogue>,
) -> Result<bool> {
    let mut last_look = Instant::now();
    let mut last_bytes = 0;
    let mut still = Duration::ZERO;
    loop {
        interrupt::check()?;
        solver.poll()?;
        if solver.has_succeeded() {
            *judges_input = None;
        }
        judge.poll()?;
        if judge.exit.is_some() && (solver.exit.is_some() || !judge.has_succeeded()) {
            return Ok(false);
        }
        // After Ctrl-Z, or on a busy machine, the time in which we did not run is nobody's fault.
        let time = std::mem::replace(&mut last_look, Instant::now()).elapsed().min(3 * TICK);
        let Dialogue { all_bytes, solver_bytes, .. } = *lock(dialogue);
        if solver_bytes > solver.limits.output {
            solver.stop(Fault::Output { limit: solver.limits.output });
        }
        let both_wait = solver.is_waiting(time) & judge.is_waiting(time);
        still = if both_wait && all_bytes == last_bytes { still + time } else { Duration::ZERO };
        last_bytes = all_bytes;
        let has_all_arrived = judges_input.as_ref().is_some_and(JoinHandle::is_finished);
        let patience = if !solver.surely_waits() || !judge.surely_waits() {
            // Where we cannot tell waiting from sleeping, a program gets its time to sleep.
            solver.limits.wall
        } else if has_all_arrived && solver.exit.is_some() {
            STANDSTILL / 5
        } else {
            STANDSTILL
        };
        if still > patience {
            if !solver.has_succeeded() {
                return Ok(true);
            }
            judge.stop(Fault::Idle { wall: patience });
        }
    }
}
