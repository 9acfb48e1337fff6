//! Guesses at smaller versions of an input, knowing nothing of its format. Most guesses are illegal,
//! and the validator throws those out.

use std::ops::Range;

use super::choices::halves;

/// Only so many places and ranges are tried, so that a large input gives no flood of edits.
const MAX_PLACES: usize = 400;
const MAX_STARTS: usize = 24;

/// Lines of tokens, split at each single blank.
#[derive(Clone)]
pub struct Text(Vec<Vec<String>>);

/// A token's line and its index in that line.
type Place = (usize, usize);

/// Changes to make together. Places refer to the text before any of them.
#[derive(Clone, Default)]
pub struct Edit {
    /// A token and its new value.
    set: Option<(Place, i128)>,
    /// Numbers after that token that are at least the first go down by the second.
    renumber: Option<(i128, i128)>,
    /// In these lines, the columns to delete: tokens, or the characters of a line's only token.
    columns: Option<(Range<usize>, Range<usize>)>,
    lines: [Range<usize>; 2],
}

impl Text {
    pub fn parse(bytes: &[u8]) -> Self {
        Self(
            String::from_utf8_lossy(bytes)
                .lines()
                .map(|line| line.split(' ').map(String::from).collect())
                .collect(),
        )
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().map(|line| line.join(" ") + "\n").collect::<String>().into_bytes()
    }

    pub fn with(&self, edit: &Edit) -> Self {
        let mut lines = self.0.clone();
        if let Some(((line, index), value)) = edit.set {
            lines[line][index] = value.to_string();
            for token in
                lines[line + 1..].iter_mut().flatten().take_while(|_| edit.renumber.is_some())
            {
                if let Some((number, (_, amount))) = token
                    .parse::<i128>()
                    .ok()
                    .zip(edit.renumber)
                    .filter(|(number, (least, _))| number >= least)
                {
                    *token = (number - amount).to_string();
                }
            }
        }
        if let Some((rows, columns)) = &edit.columns {
            for line in &mut lines[rows.clone()] {
                let is_kept = |index: &usize| !columns.contains(index);
                *line = match &line[..] {
                    [only] => vec![
                        only.chars()
                            .enumerate()
                            .filter(|(index, _)| is_kept(index))
                            .map(|(_, c)| c)
                            .collect(),
                    ],
                    _ => (0..line.len()).filter(is_kept).map(|index| line[index].clone()).collect(),
                };
            }
        }
        let is_kept =
            |(index, _): &(usize, _)| !edit.lines.iter().any(|range| range.contains(index));
        Self(lines.into_iter().enumerate().filter(is_kept).map(|(_, line)| line).collect())
    }

    pub fn places(&self) -> Vec<Place> {
        let places = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(line, tokens)| (0..tokens.len()).map(move |index| (line, index)));
        places.take(MAX_PLACES).collect()
    }

    fn number(&self, (line, index): Place) -> Option<i128> {
        let token = self.0.get(line)?.get(index)?;
        token.parse().ok().filter(|number: &i128| number.to_string() == *token)
    }

    fn width(&self, line: usize) -> usize {
        match &self.0[line][..] {
            [only] => only.chars().count(),
            tokens => tokens.len(),
        }
    }

    /// The numbers that may be counts: those in a short line, or at the start of a line.
    fn counts(&self) -> impl Iterator<Item = (Place, usize)> {
        let places = self
            .places()
            .into_iter()
            .filter(|&(line, index)| index == 0 || self.0[line].len() <= 4);
        places.filter_map(|place| {
            Some((
                place,
                usize::try_from(self.number(place)?)
                    .ok()
                    .filter(|count| (1..1 << 30).contains(count))?,
            ))
        })
    }

    /// For an input that begins with a number of tests: keeps one test, or drops one.
    pub fn keep_one_test(&self) -> Vec<Edit> {
        let end = self.0.len();
        let Some(tests @ 2..) = self.number((0, 0)).filter(|_| end > 2 && self.0[0].len() == 1)
        else {
            return Vec::new();
        };
        // A test probably begins with a line like the first test's.
        let starts = (1..=end).filter(|&line| line == end || self.0[line].len() == self.0[1].len());
        let starts: Vec<usize> = starts.take(MAX_PLACES).collect();
        let ranges = || {
            (1..MAX_STARTS).flat_map(|length| {
                starts.windows(length + 1).map(move |window| window[0]..window[length])
            })
        };
        let keep = |range: Range<usize>| Edit {
            set: Some(((0, 0), 1)),
            lines: [1..range.start, range.end..end],
            ..Edit::default()
        };
        let drop = |range: Range<usize>| Edit {
            set: Some(((0, 0), tests - 1)),
            lines: [range, 0..0],
            ..Edit::default()
        };
        ranges().map(keep).chain(ranges().map(drop)).collect()
    }

    /// Lowers a count, and deletes as many lines, columns or both.
    pub fn cut_counted_items(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (place @ (line, index), count) in self.counts() {
            let below = self.0.len() - line - 1;
            // The first run of lines below that are as wide as the count.
            let first =
                (line + 1..self.0.len()).take(MAX_PLACES).find(|&row| self.width(row) == count);
            let wide = first.map(|first| {
                first
                    ..(first..self.0.len())
                        .find(|&row| self.width(row) != count)
                        .unwrap_or(self.0.len())
            });
            for cut in cuts(count) {
                let base =
                    Edit { set: Some((place, (count - cut.len()) as i128)), ..Edit::default() };
                let lines = |first: usize, each: usize| {
                    [first + each * cut.start..first + each * cut.end, 0..0]
                };
                let columns = |rows: Range<usize>, first: usize| {
                    Some((rows, first + cut.start..first + cut.end))
                };
                if let Some(wide) = &wide {
                    let edit = Edit { columns: columns(wide.clone(), 0), ..base.clone() };
                    let in_one_line =
                        Edit { columns: columns(wide.start..wide.start + 1, 0), ..base.clone() };
                    // Deleting from a permutation leaves a gap in its values.
                    let gap = self.number((wide.start, cut.start)).filter(|_| cut.len() == 1);
                    edits.extend(gap.map(|value| Edit {
                        renumber: Some((value.saturating_add(1), 1)),
                        ..edit.clone()
                    }));
                    edits.extend(
                        (wide.len() >= count)
                            .then(|| Edit { lines: lines(wide.start, 1), ..edit.clone() }),
                    );
                    edits.extend([edit, in_one_line]);
                }
                if self.0[line].len() == index + 1 + count {
                    edits
                        .push(Edit { columns: columns(line..line + 1, index + 1), ..base.clone() });
                }
                // The items follow at once, or after one more line, or stand at the very end.
                for (first, each) in [
                    (line + 1, 1),
                    (line + 2, 1),
                    (self.0.len().saturating_sub(count), 1),
                    (line + 1, 2),
                ] {
                    if first > line && each * count <= below + 1 {
                        edits.push(Edit { lines: lines(first, each), ..base.clone() });
                    }
                }
                // In a tree, an edge goes together with one of its vertices.
                for vertex in (0..2).filter_map(|end| self.number((line + 1 + cut.start, end))) {
                    if cut.len() == 1 && below + 1 >= count && (1..=count as i128).contains(&vertex)
                    {
                        edits.push(Edit {
                            lines: lines(line + 1, 1),
                            renumber: Some((vertex + 1, 1)),
                            ..base.clone()
                        });
                    }
                }
            }
        }
        edits
    }

    /// For an input that goes on until its end, or until a closing line.
    pub fn cut_lines(&self) -> Vec<Edit> {
        cuts(self.0.len()).map(|range| Edit { lines: [range, 0..0], ..Edit::default() }).collect()
    }

    pub fn cut_within_lines(&self) -> Vec<Edit> {
        let in_line = |line: usize| {
            cuts(self.width(line)).map(move |range| Edit {
                columns: Some((line..line + 1, range)),
                ..Edit::default()
            })
        };
        (0..self.0.len().min(MAX_STARTS)).flat_map(in_line).collect()
    }

    /// Moves a number toward 0, alone or together with the later numbers that are as large.
    pub fn lower(&self, place: Place) -> Vec<Edit> {
        let Some(number) = self.number(place) else { return Vec::new() };
        let size = u64::try_from(number.unsigned_abs()).unwrap_or(u64::MAX);
        let amounts = [size, size.saturating_sub(1)].into_iter().chain(halves(size / 2));
        let alone = amounts.map(|amount| Edit {
            set: Some((place, number - number.signum() * i128::from(amount))),
            ..Edit::default()
        });
        let together = halves(size / 2).filter(|_| number > 0 && place.0 == 0).map(i128::from);
        alone
            .chain(together.map(|amount| Edit {
                set: Some((place, number - amount)),
                renumber: Some((number - amount + 1, amount)),
                ..Edit::default()
            }))
            .collect()
    }
}

/// Ranges of `0..count` to delete, the longest first and the last first.
fn cuts(count: usize) -> impl Iterator<Item = Range<usize>> {
    halves(count as u64).map(|length| length as usize).flat_map(move |length| {
        (1..=count / length)
            .take(MAX_STARTS)
            .map(move |step| count - step * length..count - (step - 1) * length)
    })
}
