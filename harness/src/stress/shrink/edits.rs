//! Guesses at smaller versions of an input, knowing nothing of its format. Most guesses are illegal,
//! and the validator throws those out.

use std::ops::Range;

use super::choices::halves;
use super::lines::{Edit, Text, TokenAt};

/// Only so many places and ranges are tried, so that a large input gives no flood of edits.
const MAX_PLACES: usize = 400;
const MAX_STARTS: usize = 24;

impl Text {
    pub fn places(&self) -> Vec<TokenAt> {
        let in_line = |line: usize| (0..self.token_count(line)).map(move |index| (line, index));
        (0..self.line_count()).flat_map(in_line).take(MAX_PLACES).collect()
    }

    /// For an input with many tests: keeps the first half of them, or the second.
    pub fn halve_tests(&self) -> Vec<Edit> {
        let end = self.line_count();
        let Some(starts) = self.test_starts() else {
            // The tests may go on until the end, or until a closing line.
            let halves = [end / 2..end, end / 2..end.saturating_sub(1), 0..end / 2];
            return halves.map(|lines| Edit::default().delete_lines(lines)).to_vec();
        };
        let tests = starts.len();
        let half = starts.len() / 2;
        vec![
            Edit::set((0, 0), half as i128).delete_lines(starts[half]..end),
            Edit::set((0, 0), (tests - half) as i128).delete_lines(1..starts[half]),
        ]
    }

    /// The line on which each test begins, if the first line counts them. A number in a test's
    /// first line says how many lines follow, or else all tests have one length. That comes last,
    /// because the lines often divide evenly by chance.
    fn test_starts(&self) -> Option<Vec<usize>> {
        let end = self.line_count();
        let tests =
            usize::try_from(self.number((0, 0))?).ok().filter(|tests| (2..end).contains(tests))?;
        let walk = |(counter, more): (Option<usize>, usize)| {
            let mut starts = Vec::new();
            let mut line = 1;
            for _ in 0..tests {
                starts.push(line);
                let counted = counter.map_or(Some(0), |index| self.number((line, index)))?;
                line += more + usize::try_from(counted).ok().filter(|&lines| lines < end)?;
            }
            if line == end { Some(starts) } else { None }
        };
        let counted = (0..3).flat_map(|index| (0..4).map(move |more| (Some(index), more)));
        counted.chain([(None, (end - 1) / tests)]).find_map(walk)
    }

    /// For an input that begins with a number of tests: keeps one test, or drops one.
    pub fn keep_one_test(&self) -> Vec<Edit> {
        let end = self.line_count();
        let tests = self.number((0, 0)).unwrap_or(0);
        if tests < 2 || end <= 2 || self.token_count(0) != 1 {
            return Vec::new();
        }
        // A test probably begins with a line like the first test's.
        let starts =
            (1..=end).filter(|&line| line == end || self.token_count(line) == self.token_count(1));
        let starts: Vec<usize> = starts.take(MAX_PLACES).collect();
        let mut keeping = Vec::new();
        let mut dropping = Vec::new();
        for window in (2..=MAX_STARTS).flat_map(|length| starts.windows(length)) {
            let first = window[0];
            let after = window[window.len() - 1];
            keeping.push(Edit::set((0, 0), 1).delete_lines(1..first).delete_lines(after..end));
            dropping.push(Edit::set((0, 0), tests - 1).delete_lines(first..after));
        }
        [keeping, dropping].concat()
    }

    /// Lowers a count, and deletes as many lines, columns or both.
    pub fn cut_counted_items(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for place @ (line, index) in self.places() {
            // A count stands in a short line, or at the start of a line.
            let may_count = index == 0 || self.token_count(line) <= 4;
            if !may_count {
                continue;
            }
            let Some(count @ 1..0x4000_0000) = self.number(place) else {
                continue;
            };
            let count = count as usize;
            let wide = self.lines_of_width(count, line + 1);
            for cut in cuts(count) {
                let lowered = Edit::set(place, (count - cut.len()) as i128);
                if let Some(wide) = &wide {
                    edits.extend(self.column_cuts(&lowered, wide.clone(), count, &cut));
                }
                if self.token_count(line) == index + 1 + count {
                    edits.push(lowered.delete_columns(line..line + 1, shifted(&cut, index + 1, 1)));
                }
                edits.extend(self.line_cuts(&lowered, line + 1, count, &cut));
            }
        }
        edits
    }

    /// The first run of lines, from `start` on, that have this many columns.
    fn lines_of_width(&self, width: usize, start: usize) -> Option<Range<usize>> {
        let end = self.line_count();
        let first = (start..end).take(MAX_PLACES).find(|&line| self.width(line) == width)?;
        Some(first..(first..end).find(|&line| self.width(line) != width).unwrap_or(end))
    }

    /// For items that are the columns of the `wide` lines: lists, a grid or a square matrix.
    fn column_cuts(
        &self,
        lowered: &Edit,
        wide: Range<usize>,
        count: usize,
        cut: &Range<usize>,
    ) -> Vec<Edit> {
        let in_all = lowered.delete_columns(wide.clone(), cut.clone());
        let mut edits = Vec::new();
        // Deleting from a permutation leaves a gap in its values.
        if cut.len() == 1
            && count <= MAX_PLACES
            && let Some(gap) = self.number((wide.start, cut.start))
        {
            edits.push(in_all.renumber(gap.saturating_add(1), 1));
        }
        if wide.len() >= count {
            edits.push(in_all.delete_lines(shifted(cut, wide.start, 1)));
        }
        edits.push(in_all);
        edits.push(lowered.delete_columns(wide.start..wide.start + 1, cut.clone()));
        edits
    }

    /// For items that are lines. `next` is the line after the count.
    fn line_cuts(
        &self,
        lowered: &Edit,
        next: usize,
        count: usize,
        cut: &Range<usize>,
    ) -> Vec<Edit> {
        let end = self.line_count();
        let mut edits = Vec::new();
        // A tree has one line fewer than its count.
        let most = end - next + 1;
        // They follow at once, or after one more line, or stand at the end, or take two lines each.
        for (first, each) in [(next, 1), (next + 1, 1), (end.saturating_sub(count), 1), (next, 2)] {
            if first >= next && each * count <= most {
                edits.push(lowered.delete_lines(shifted(cut, first, each)));
            }
        }
        // In a tree, an edge goes together with one of its vertices.
        for vertex in (0..2).filter_map(|side| self.number((next + cut.start, side))) {
            if cut.len() == 1 && count <= most && (1..=count as i128).contains(&vertex) {
                edits.push(lowered.delete_lines(shifted(cut, next, 1)).renumber(vertex + 1, 1));
            }
        }
        edits
    }

    /// For an input that goes on until its end, or until a closing line.
    pub fn cut_lines(&self) -> Vec<Edit> {
        cuts(self.line_count()).into_iter().map(|cut| Edit::default().delete_lines(cut)).collect()
    }

    pub fn cut_within_lines(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for line in 0..self.line_count().min(MAX_STARTS) {
            for cut in cuts(self.width(line)) {
                edits.push(Edit::default().delete_columns(line..line + 1, cut));
            }
        }
        edits
    }

    /// Moves a number toward 0, alone or together with the later numbers that are as large.
    pub fn lower(&self, place: TokenAt) -> Vec<Edit> {
        let Some(number) = self.number(place) else { return Vec::new() };
        let size = u64::try_from(number.unsigned_abs()).unwrap_or(u64::MAX);
        let mut edits = Vec::new();
        for amount in [size, size.saturating_sub(1)].into_iter().chain(halves(size / 2)) {
            edits.push(Edit::set(place, number - number.signum() * i128::from(amount)));
        }
        if number > 0 && place.0 == 0 {
            for amount in halves(size / 2).map(i128::from) {
                edits.push(Edit::set(place, number - amount).renumber(number - amount + 1, amount));
            }
        }
        edits
    }
}

/// Ranges of `0..count` to delete, the longest first and the last first.
fn cuts(count: usize) -> Vec<Range<usize>> {
    let mut cuts = Vec::new();
    for length in halves(count as u64).map(|length| length as usize) {
        for step in 0..(count / length).min(MAX_STARTS) {
            let end = count - step * length;
            cuts.push(end - length..end);
        }
    }
    cuts
}

/// Where the items of `cut` are, if the items begin at `first` and each takes `each` places.
fn shifted(cut: &Range<usize>, first: usize, each: usize) -> Range<usize> {
    first + each * cut.start..first + each * cut.end
}
