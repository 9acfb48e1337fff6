//! The budget, with made-up sources and a clock that only the runs move.

use std::sync::Mutex;
use std::time::Instant;

use super::*;
use crate::judge::{Legality, Verdict};
use crate::run::limits::Usage;
use crate::stress::inputs::{Input, Offer};
use crate::util::decode::NormalizedFile;
use crate::util::pool::lock;

/// A machine on which every input passes.
struct Made {
    clock: Mutex<Instant>,
    /// For a small input, and for a largest one.
    milliseconds: [u64; 2],
    verdict: Verdict,
}

impl Machine for Made {
    fn now(&self) -> Instant {
        *lock(&self.clock)
    }

    fn jobs(&self) -> usize {
        1
    }

    fn can_compare(&self) -> Result<bool> {
        Ok(self.verdict == Verdict::Accepted)
    }

    fn try_input(&self, input: Input, stage: Stage) -> Result<(Tried, Strain)> {
        *lock(&self.clock) +=
            Duration::from_millis(self.milliseconds[usize::from(stage == Stage::Largest)]);
        let passed =
            Tried::Passed { input: input.into(), usage: Usage::default(), verdict: self.verdict };
        Ok((passed, Strain::None))
    }

    fn try_alone(&self, _: Trial, _: Stage) -> Result<Tried> {
        unreachable!()
    }

    fn show(&self, _: Progress) {}
}

/// With the length of each input.
struct Endless(usize);

impl InputSource for Endless {
    fn name(&self) -> Name {
        Name::Cases(0)
    }

    fn offer(&self, stage: Stage) -> Offer {
        match stage {
            Stage::Cases => Offer::NOTHING,
            Stage::Small => Offer::endless(10),
            Stage::Largest => Offer { required: 6, ..Offer::endless(4) },
        }
    }

    fn input(&self, _: Stage, _: usize) -> Result<Option<Input>> {
        Input::new(NormalizedFile::of_text(&vec![b'1'; self.0])?, "made".as_ref(), Legality::Users)
            .map(Some)
    }
}

/// What a search of so many seconds did, and how many seconds it took.
fn searched(seconds: u64, milliseconds: [u64; 2], verdict: Verdict, bytes: usize) -> (Stats, u64) {
    let start = Instant::now();
    let machine = Made { clock: start.into(), milliseconds, verdict };
    let budget = Budget { runs: usize::MAX, time: Some(Duration::from_secs(seconds)) };
    let sources: [Box<dyn InputSource>; 1] = [Box::new(Endless(bytes))];
    let mut search = Search::new(&machine, &sources, 1, &budget);
    assert!(search.find_failure().unwrap().is_none());
    (search.stats, (machine.now() - start).as_secs())
}

#[test]
fn quick_programs_keep_to_the_budget_and_the_stages_share_it() {
    let (stats, seconds) = searched(10, [10, 100], Verdict::Accepted, 99);
    assert_eq!(seconds, 10);
    assert!((380..=420).contains(&stats.runs) && (58..=62).contains(&stats.largest_runs));
    assert!(!stats.has_compared_too_few && !stats.was_cut_short);
    assert!(searched(10, [10, 100], Verdict::Accepted, 9).0.runs > 750, "tiny inputs");
}

#[test]
fn a_slow_reference_gets_more_time_until_enough_was_compared() {
    let (stats, seconds) = searched(3, [50, 200], Verdict::Accepted, 99);
    assert!(
        (200..210).contains(&stats.small_compared) && !stats.has_compared_too_few && seconds == 12
    );
    let (stats, seconds) = searched(3, [1000, 200], Verdict::Accepted, 99);
    assert!(stats.has_compared_too_few && stats.small_compared < 25 && seconds == 23);
}

#[test]
fn with_nothing_to_compare_there_is_no_more_time() {
    assert_eq!(searched(3, [50, 200], Verdict::Unchecked, 99).1, 3);
}

#[test]
fn the_required_largest_inputs_get_five_seconds_more_and_no_more() {
    let (stats, seconds) = searched(3, [1, 1000], Verdict::Unchecked, 99);
    assert_eq!((stats.largest_runs, stats.was_cut_short, seconds), (6, false, 6));
    let (stats, seconds) = searched(3, [1, 3000], Verdict::Unchecked, 99);
    assert_eq!((stats.largest_runs, stats.was_cut_short, seconds), (3, true, 9));
}
