//! Shows two outputs, each with the name of the program or file that it comes from.

use std::path::Path;

use crate::judge::Outcome;
use crate::report::evidence;
use crate::util::files;
use crate::util::text::escape;

pub struct Labels<'a> {
    pub answer: Option<&'a Path>,
    pub output: &'a Path,
}

impl Labels<'_> {
    pub fn describe(&self, outcome: &Outcome) -> String {
        let note = |path: &Path| format!(" ({})", escape(files::name(path)));
        evidence::describe_with(
            outcome,
            &self.answer.map_or(String::new(), note),
            &note(self.output),
        )
    }

    /// Without colour, for a warning or an error.
    pub fn plain(&self, outcome: &Outcome) -> String {
        anstream::adapter::strip_str(&self.describe(outcome)).to_string()
    }
}
