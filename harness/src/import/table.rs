//! Lays out the cells of an HTML table for Markdown, where no cell can span rows or columns.

/// A span reaches no further than this column, so that a small page cannot make a huge table.
const WIDEST_SPAN: usize = 100;

/// How many rows and columns a cell covers.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub rows: usize,
    pub columns: usize,
}

impl Default for Span {
    fn default() -> Self {
        Self { rows: 1, columns: 1 }
    }
}

#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
    /// For each column, the first row that no cell from above covers.
    free_from: Vec<usize>,
}

impl Table {
    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// No cell spans from `<thead>` into `<tbody>`, for example.
    pub fn start_section(&mut self) {
        self.free_from.clear();
    }

    pub fn start_row(&mut self) {
        self.rows.push(Vec::new());
    }

    /// The text goes in the first place that the cell covers. The others stay empty.
    pub fn add_cell(&mut self, text: String, span: Span) {
        let number = self.rows.len().saturating_sub(1);
        let Some(row) = self.rows.last_mut() else { return };
        while self.free_from.get(row.len()).is_some_and(|&free| free > number) {
            row.push(String::new());
        }
        let start = row.len();
        row.push(text);
        if start < WIDEST_SPAN {
            let end = start + span.columns.clamp(1, WIDEST_SPAN - start);
            row.resize(end, String::new());
            self.free_from.resize(self.free_from.len().max(end), 0);
            // In HTML, `rowspan="0"` means all rows that are left.
            let rows = if span.rows == 0 { usize::MAX } else { span.rows };
            self.free_from[start..end].fill(number.saturating_add(rows));
        }
    }

    /// The first row is the heading, and says how many cells a row may have.
    pub fn markdown(mut self) -> String {
        let Some(width @ 1..) = self.rows.iter().map(Vec::len).max() else { return String::new() };
        self.rows[0].resize(width, String::new());
        self.rows.insert(1, vec!["---".to_owned(); width]);
        self.rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect()
    }
}
