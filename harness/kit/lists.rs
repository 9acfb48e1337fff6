//! Lists of numbers, strings and grids, in the shapes that break solvers.

use crate::random::Set;
use crate::Choices;

impl Choices {
    /// `n` numbers in `low..=high`.
    #[track_caller]
    pub fn list(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        assert!(low <= high, "list({n}, {low}, {high}) has an empty range");
        let fresh = self.fresh_list(n, low, high);
        fresh
            .into_iter()
            .map(|fresh| self.number(low, high, fresh))
            .collect()
    }

    /// `n` different numbers in `low..=high`, in any order.
    #[track_caller]
    pub fn distinct(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        let available = (i128::from(high) - i128::from(low) + 1).max(0);
        assert!(
            n as i128 <= available,
            "distinct({n}, {low}, {high}): the range has only {available} numbers"
        );
        if n == 0 {
            return Vec::new();
        }
        // A number that is taken gives way to the simplest free one.
        let simplest = 0.clamp(low, high);
        let mut spare = (simplest..=high).chain((low..simplest).rev());
        let mut taken = Set::default();
        let fresh = self.fresh_distinct(n, low, high);
        let next = |fresh: i64| {
            let wanted = self.number(low, high, fresh);
            std::iter::once(wanted)
                .chain(&mut spare)
                .find(|&number| taken.insert(number as u64))
        };
        fresh.into_iter().filter_map(next).collect()
    }

    /// The numbers `1..=n` in some order.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        self.distinct(n, 1, n as i64)
            .into_iter()
            .map(|number| number as usize)
            .collect()
    }

    /// `n` characters of `alphabet`. Its first character is the simplest.
    #[track_caller]
    pub fn string(&mut self, n: usize, alphabet: &str) -> String {
        assert!(
            !alphabet.is_empty(),
            "string({n}, \"\") has an empty alphabet"
        );
        let letters: Vec<char> = alphabet.chars().collect();
        let indices = self.list(n, 0, letters.len() as i64 - 1);
        indices
            .into_iter()
            .map(|index| letters[index as usize])
            .collect()
    }

    /// `rows` strings, each of `columns` characters of `alphabet`.
    #[track_caller]
    pub fn grid(&mut self, rows: usize, columns: usize, alphabet: &str) -> Vec<String> {
        assert!(
            !alphabet.is_empty(),
            "grid({rows}, {columns}, \"\") has an empty alphabet"
        );
        let letters: Vec<char> = alphabet.chars().collect();
        let shape = self.shape(10);
        let last = letters.len() - 1;
        let mut cell = |row: usize, column: usize| {
            let any = self.random.below(letters.len());
            // One long corridor: every other row is a wall, with a gap at alternate ends.
            let is_wall = row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 };
            let fresh = match shape {
                1 => last,
                2 => 0,
                3 => (row + column) % letters.len(),
                4 | 5 if is_wall == (shape == 4) => last,
                4 | 5 => 0,
                6 if self.random.below(8) > 0 => 0,
                7 if self.random.below(8) > 0 => last,
                8 => row % letters.len(),
                _ => any,
            };
            letters[self.index(letters.len(), fresh)]
        };
        (0..rows)
            .map(|row| (0..columns).map(|column| cell(row, column)).collect())
            .collect()
    }

    fn fresh_list(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        let shape = self.shape(12);
        let few = [(); 3].map(|()| self.fresh_number(low, high));
        let span = high.abs_diff(low);
        let value = |index: usize| match shape {
            1 => high,
            2 => low,
            // Repeated ends would hide what only a strictly sorted list shows.
            3 | 4 | 8 | 9 if !self.tiny => low.wrapping_add_unsigned(self.random.up_to(span)),
            5 => few[0],
            6 => few[self.random.below(3)],
            7 => [high, low][index % 2],
            10 => high.wrapping_sub_unsigned(self.random.up_to(span.min(n as u64))),
            11 if index + 1 < n => few[0],
            _ => self.fresh_number(low, high),
        };
        let mut list: Vec<i64> = (0..n).map(value).collect();
        self.arrange(&mut list, shape);
        list
    }

    fn fresh_distinct(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        let shape = self.shape(10);
        let span = high.abs_diff(low);
        // Sorted offsets that may repeat become different when each gets its index added.
        let room = span - (n as u64 - 1);
        let offset = |_| match shape {
            1 => room,
            2 => 0,
            _ => self.random.up_to(room),
        };
        let mut offsets: Vec<u64> = (0..n).map(offset).collect();
        offsets.sort_unstable();
        let number = |(index, offset): (u64, u64)| low.wrapping_add_unsigned(offset + index);
        let mut list: Vec<i64> = (0..).zip(offsets).map(number).collect();
        self.random.shuffle(&mut list);
        self.arrange(&mut list, shape);
        list
    }

    /// Shapes 3, 4, 8 and 9 are sorted, reversed, a mountain, and sorted but for one swap.
    fn arrange(&mut self, list: &mut [i64], shape: u64) {
        if matches!(shape, 3 | 4 | 8 | 9) && !list.is_empty() {
            list.sort_unstable();
            match shape {
                4 => list.reverse(),
                8 => list.split_at_mut(list.len() / 2).1.reverse(),
                9 => list.swap(self.random.below(list.len()), self.random.below(list.len())),
                _ => {}
            }
        }
    }
}
