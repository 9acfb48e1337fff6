//! Adds a statement's samples as cases, without overwriting the user's work.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Imported, Origin, Statement};
use crate::util::decode::decode;
use crate::util::files;
use crate::util::text::display_path;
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
    force: bool,
    imported: &mut Imported,
) -> Result<()> {
    let folder = workspace.cases_folder(imported.id);
    let lower_case = |path: PathBuf| (files::name(&path).to_ascii_lowercase(), path);
    let existing: HashMap<String, PathBuf> =
        files::list(&folder)?.into_iter().map(lower_case).collect();
    let (mut moves, mut changes) = (workspace.moves_in(&folder)?, Vec::new());
    for (number, sample) in (1..).zip(&statement.samples) {
        let stem = folder.join(format!("sample-{number}"));
        let (mut staged, mut replaced, mut differing) = ([None, None], Vec::new(), Vec::new());
        let mut has_news = false;
        for (side, (extension, content)) in
            [("in", Some(&sample.input)), ("out", sample.output.as_ref())].into_iter().enumerate()
        {
            let (old, path) = (
                existing.get(&format!("sample-{number}.{extension}")),
                new_cases::file(&stem, extension),
            );
            let likeness =
                old.zip(content).map(|(old, content)| compare(old, content)).transpose()?;
            // Competitive Companion trims line ends, so the page knows better than it does.
            let is_kept = match (&likeness, statement.origin) {
                (Some(Likeness::Same), _)
                | (Some(Likeness::SampleIsTrimmed), Origin::Extension) => true,
                (None, _)
                | (Some(Likeness::FileIsTrimmed | Likeness::SampleIsTrimmed), Origin::Page) => {
                    false
                }
                _ => {
                    differing.extend(old.map(|old| display_path(old)));
                    false
                }
            };
            // An old answer stays only with its own input.
            let is_kept = is_kept || content.is_none() && differing.is_empty();
            staged[side] = match (old, content) {
                (Some(old), _) if is_kept => Some(moves.stage(old, files::stream(old)?)?),
                (_, Some(content)) => {
                    has_news = true;
                    let flaw = decode(content.as_bytes(), std::io::sink())?;
                    imported
                        .warnings
                        .extend(flaw.map(|(flaw, line)| flaw.message(&display_path(&path), line)));
                    Some(moves.stage(&path, content.as_bytes())?)
                }
                _ => None,
            };
            replaced.extend(old);
        }
        // Half of our pair beside half of the user's would make a false case.
        if !differing.is_empty() && !force {
            let kept = differing.join(" and ");
            imported.conflicts.push(format!("kept {kept}, which differs; --force replaces it"));
        } else if let (true, [Some(input), answer]) = (has_news, staged) {
            changes.push((stem, replaced, input, answer));
        }
    }
    for (stem, replaced, input, answer) in changes {
        replaced.into_iter().try_for_each(|old| moves.remove(old))?;
        new_cases::place(&mut moves, &stem, &input, answer.as_deref())?;
        imported.wrote(true);
    }
    moves.commit();
    Ok(())
}

fn compare(file: &Path, sample: &str) -> Result<Likeness> {
    // No way of saving a text makes it this much longer.
    if files::size(file)? > 4 * sample.len() as u64 + (1 << 20) {
        return Ok(Likeness::Different);
    }
    let (mut old, mut new) = (Vec::new(), Vec::new());
    decode(files::stream(file)?, &mut old)?;
    decode(sample.as_bytes(), &mut new)?;
    let trimmed = |text: &[u8]| {
        let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
        lines.map(<[u8]>::trim_ascii_end).collect::<Vec<_>>().join(&b'\n')
    };
    Ok(match () {
        () if old == new => Likeness::Same,
        () if trimmed(&old) != trimmed(&new) => Likeness::Different,
        () if old.len() < new.len() => Likeness::FileIsTrimmed,
        () => Likeness::SampleIsTrimmed,
    })
}
