//! A case that an import wants to write, and what is in its way.

use std::path::PathBuf;

use anyhow::Result;

use super::Imported;
use crate::util::files::Existing;
use crate::util::moves::Moves;
use crate::workspace::new_cases;

#[derive(Default)]
pub struct Planned {
    /// The case's path, without an extension.
    pub stem: PathBuf,
    /// The staged input and answer.
    pub staged: [Option<PathBuf>; 2],
    /// The files that those replace.
    pub old: Vec<PathBuf>,
    /// Those of them that differ in a way that may be the user's work.
    pub differing: Vec<String>,
    pub has_news: bool,
}

impl Planned {
    /// Gives the case back if it is to be written. A conflict is recorded instead.
    pub fn approve(self, differing: Existing, imported: &mut Imported) -> Option<Self> {
        // Half of our pair beside half of the user's would make a false case.
        if !self.differing.is_empty() && differing == Existing::Refuse {
            let kept = self.differing.join(" and ");
            imported.conflicts.push(format!("kept {kept}, which differs; --force replaces it"));
            return None;
        }
        self.has_news.then_some(self)
    }

    pub fn place(self, moves: &mut Moves, imported: &mut Imported) -> Result<()> {
        let [Some(input), answer] = self.staged else { return Ok(()) };
        self.old.iter().try_for_each(|old| moves.remove(old))?;
        new_cases::place(moves, &self.stem, &input, answer.as_deref())?;
        imported.mark_updated();
        Ok(())
    }
}
