//! Adds a statement's samples as cases, without overwriting the user's work.

use std::path::Path;

use anyhow::Result;

use super::planned::{FileChanges, Likeness, Planner};
use super::{Imported, Medium, Statement};
use crate::util::decode::decode;
use crate::util::files::{self, Existing};
use crate::util::text::{display_path, trim_line_ends};
use crate::workspace::Workspace;

pub fn add(
    workspace: &Workspace,
    statement: &Statement,
    differing: Existing,
    imported: &mut Imported,
) -> Result<()> {
    let folder = workspace.cases_folder(imported.id);
    let compare = |old: &Path, new: &Path| compare(old, new, statement.medium);
    let planner = Planner::new(&folder, files::list(&folder)?, &compare, differing);
    let mut moves = workspace.moves_in(&folder)?;
    let mut changes = FileChanges::default();
    for (number, sample) in (1..).zip(&statement.samples) {
        let name = format!("sample-{number}");
        let mut stage = |extension: &str, content: &str| {
            let path = folder.join(format!("{name}.{extension}"));
            if let Some((flaw, line)) = decode(content.as_bytes(), std::io::sink())? {
                imported.warnings.push(flaw.message(&display_path(&path), line));
            }
            moves.stage(&path, content.as_bytes())
        };
        let input = stage("in", &sample.input)?;
        let answer = sample.output.as_deref().map(|output| stage("out", output)).transpose()?;
        planner.plan(&name, input, answer, &mut changes, imported)?;
    }
    changes.apply(moves, imported)
}

fn compare(file: &Path, sample: &Path, medium: Medium) -> Result<Likeness> {
    // No way of saving a text makes it this much longer.
    if files::size(file)? > 4 * files::size(sample)? + (1 << 20) {
        return Ok(Likeness::Different);
    }
    let mut old = Vec::new();
    let mut new = Vec::new();
    decode(files::stream(file)?, &mut old)?;
    decode(files::stream(sample)?, &mut new)?;
    // Competitive Companion trims line ends, so the page knows better than it does.
    Ok(match medium {
        _ if old == new => Likeness::Same,
        _ if trim_line_ends(&old) != trim_line_ends(&new) => Likeness::Different,
        Medium::Page => Likeness::Outdated,
        Medium::Extension if old.len() >= new.len() => Likeness::Same,
        Medium::Extension | Medium::Cph => Likeness::Different,
    })
}
