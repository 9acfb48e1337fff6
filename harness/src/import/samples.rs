//! Adds a statement's samples as cases, without overwriting the user's work.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::planned::Planned;
use super::{Imported, Origin, Statement};
use crate::util::decode::decode;
use crate::util::files::{self, Existing};
use crate::util::text::{display_path, trim_line_ends};
use crate::workspace::{Workspace, new_cases};

/// How a file that exists compares with the sample.
#[derive(PartialEq)]
enum Likeness {
    Same,
    /// The sample only has blanks at line ends that the file lacks.
    FileIsTrimmed,
    SampleIsTrimmed,
    Different,
}

pub fn add(
    workspace: &Workspace,
    statement: &Statement,
    differing: Existing,
    imported: &mut Imported,
) -> Result<()> {
    let folder = workspace.cases_folder(imported.id);
    let lower_case = |path: PathBuf| (files::name(&path).to_ascii_lowercase(), path);
    let existing: HashMap<String, PathBuf> =
        files::list(&folder)?.into_iter().map(lower_case).collect();
    let mut moves = workspace.moves_in(&folder)?;
    let mut changes = Vec::new();
    for (number, sample) in (1..).zip(&statement.samples) {
        let stem = folder.join(format!("sample-{number}"));
        let mut case = Planned { stem, ..Planned::default() };
        let sides = [("in", Some(&sample.input)), ("out", sample.output.as_ref())];
        for (side, (extension, content)) in sides.into_iter().enumerate() {
            let old = existing.get(&format!("sample-{number}.{extension}"));
            let is_kept = match (old, content) {
                (Some(old), Some(content)) => case.keeps(old, content, statement.origin)?,
                // An old answer stays only with its own input.
                _ => case.differing.is_empty(),
            };
            case.old.extend(old.cloned());
            if let (Some(old), true) = (old, is_kept) {
                case.staged[side] = Some(moves.stage(old, files::stream(old)?)?);
            } else if let Some(content) = content {
                let path = new_cases::file(&case.stem, extension);
                if let Some((flaw, line)) = decode(content.as_bytes(), std::io::sink())? {
                    imported.warnings.push(flaw.message(&display_path(&path), line));
                }
                case.staged[side] = Some(moves.stage(&path, content.as_bytes())?);
                case.has_news = true;
            }
        }
        changes.extend(case.approve(differing, imported));
    }
    changes.into_iter().try_for_each(|case| case.place(&mut moves, imported))?;
    moves.commit();
    Ok(())
}

impl Planned {
    /// Whether the file is as good as the sample. If it may be the user's work, that is noted.
    fn keeps(&mut self, file: &Path, sample: &str, origin: Origin) -> Result<bool> {
        // Competitive Companion trims line ends, so the page knows better than it does.
        Ok(match (compare(file, sample)?, origin) {
            (Likeness::Same, _) | (Likeness::SampleIsTrimmed, Origin::Extension) => true,
            (Likeness::FileIsTrimmed | Likeness::SampleIsTrimmed, Origin::Page) => false,
            _ => {
                self.differing.push(display_path(file));
                false
            }
        })
    }
}

fn compare(file: &Path, sample: &str) -> Result<Likeness> {
    // No way of saving a text makes it this much longer.
    if files::size(file)? > 4 * sample.len() as u64 + (1 << 20) {
        return Ok(Likeness::Different);
    }
    let mut old = Vec::new();
    let mut new = Vec::new();
    decode(files::stream(file)?, &mut old)?;
    decode(sample.as_bytes(), &mut new)?;
    Ok(if old == new {
        Likeness::Same
    } else if trim_line_ends(&old) != trim_line_ends(&new) {
        Likeness::Different
    } else if old.len() < new.len() {
        Likeness::FileIsTrimmed
    } else {
        Likeness::SampleIsTrimmed
    })
}
