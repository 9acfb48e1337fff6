//! Decides from a running program's figures when it must be stopped. Every runner uses these rules.

use std::time::Duration;

use super::limits::{Limits, MEMORY_MARGIN, Overdue, Usage};

/// A longer gap between two looks means that we were frozen too, as when the session is suspended.
const LONGEST_GAP: Duration = Duration::from_millis(250);

pub struct Watchdog {
    limits: Limits,
    /// The most that the program has used so far.
    pub seen: Usage,
    pub overdue: Overdue,
    /// The wall-clock time at which the CPU time last grew.
    last_progress: Duration,
}

impl Watchdog {
    pub fn new(limits: Limits) -> Self {
        Self { limits, seen: Usage::default(), overdue: Overdue::No, last_progress: Duration::ZERO }
    }

    /// Takes the figures of a look that came `gap` after the last one.
    pub fn note(&mut self, gap: Duration, now: Usage) {
        self.seen.wall += gap.min(LONGEST_GAP);
        if now.cpu > self.seen.cpu {
            self.last_progress = self.seen.wall;
        }
        self.seen = self.seen.max(now);
    }

    /// `is_excused` is asked how it came that the program is this far past its wall-clock limit.
    pub fn must_stop(&mut self, is_excused: impl FnOnce(Duration) -> bool) -> bool {
        let lateness = self.seen.wall.saturating_sub(self.limits.wall);
        if !lateness.is_zero() && !is_excused(lateness) {
            let worked_lately = self.last_progress > self.seen.wall / 2;
            self.overdue = if worked_lately { Overdue::Starved } else { Overdue::Idle };
        }
        self.overdue != Overdue::No
            || self.seen.time() > self.limits.cpu
            || self.seen.memory > Some(self.limits.memory.saturating_add(MEMORY_MARGIN))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::limits::MB;
    use crate::workspace::manifest::Settings;

    /// The look at which a program is stopped. Looks are 100 ms apart, and the limits 2 s and 7 s.
    fn stopped_at(cpu_ms: fn(u64) -> u64, memory: u64, is_excused: bool) -> Option<(u64, Overdue)> {
        let mut watchdog = Watchdog::new(Limits::solver(&Settings::DEFAULT, 0));
        (1..100).find_map(|look| {
            let cpu = Some(Duration::from_millis(cpu_ms(look)));
            let now = Usage { cpu, memory: Some(memory), ..Usage::default() };
            watchdog.note(Duration::from_millis(100), now);
            if watchdog.must_stop(|_| is_excused) { Some((look, watchdog.overdue)) } else { None }
        })
    }

    #[test]
    fn each_limit_stops_a_program() {
        assert_eq!(stopped_at(|look| 100 * look, MB, false), Some((21, Overdue::No)));
        assert_eq!(stopped_at(|_| 1, MB, false), Some((71, Overdue::Idle)));
        assert_eq!(stopped_at(|look| look, MB, false), Some((71, Overdue::Starved)));
        assert_eq!(stopped_at(|_| 1, 300 * MB, false), Some((1, Overdue::No)));
        assert_eq!(stopped_at(|_| 1, 260 * MB, true), None);
    }

    #[test]
    fn time_in_which_we_were_frozen_does_not_count() {
        let mut watchdog = Watchdog::new(Limits::solver(&Settings::DEFAULT, 0));
        watchdog.note(Duration::from_secs(600), Usage::default());
        assert!(!watchdog.must_stop(|_| false));
    }
}
