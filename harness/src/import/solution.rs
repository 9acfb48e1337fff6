//! Brings in an existing solution, byte for byte, by the number in its file's name.

use std::path::Path;

use anyhow::{Result, bail};

use super::Imported;
use crate::util::files::{self, Existing};
use crate::util::text::display_path;
use crate::workspace::Workspace;
use crate::workspace::cases;
use crate::workspace::id::Id;
use crate::workspace::scaffold::{self, Scaffold};

pub fn add(workspace: &Workspace, path: &Path, given: Option<Id>, force: bool) -> Result<Imported> {
    let source = files::read(path)?;
    let id = given.map_or_else(|| number_in(path), Ok)?;
    let mut scaffold = Scaffold::open(workspace, id)?;
    let mut imported = Imported::new(id, &scaffold);
    imported.description = format!("from {}", display_path(path));

    let main = workspace.source(id, "main");
    let old = files::exists(&main).then(|| files::read(&main)).transpose()?;
    if !scaffold.is_new() && old.as_ref() != Some(&source) {
        if !force && !old.map_or(Ok(true), |old| scaffold::is_untouched(workspace, id, &old))? {
            bail!("kept {}, which differs; --force replaces it", display_path(&main));
        }
        files::write(&main, &*source, Existing::Replace)?;
        imported.wrote(true);
    }
    if imported.change != super::Change::Unchanged
        && cases::discover(&workspace.cases_folder(id)).cases.is_empty()
    {
        scaffold.await_cases()?;
        imported.description += ", a draft until it has a case";
    }
    scaffold.save(Some(&source))?;
    Ok(imported)
}

/// The number in `1107.rs`, `q1107.rs`, `12100 - 2048 (Easy).rs` or `1107/src/main.rs`.
fn number_in(path: &Path) -> Result<Id> {
    let path = std::path::absolute(path)?;
    let mut names = path.ancestors().map(files::name);
    let name = names.find(|name| !matches!(&*name.to_lowercase(), "main.rs" | "src"));
    let name = name.unwrap_or_default();

    let runs: Vec<&str> =
        name.split(|c: char| !c.is_ascii_digit()).filter(|r| !r.is_empty()).collect();
    // BOJ's numbers begin at 1000, which rules out `day1.rs` and the 2 in `1107_2.rs`.
    let numbers = runs.iter().filter_map(|run| run.parse().ok());
    let numbers: Vec<u32> = numbers.filter(|number| (1000..1_000_000).contains(number)).collect();
    let is_date = |three: &[&str]| {
        three.iter().map(|run| run.len()).eq([4, 2, 2])
            && ["-", "_", "."].iter().any(|joint| name.contains(&three.join(joint)))
    };
    let leads = |number: u32| {
        name.contains(&format!("{number} - ")) || name.contains(&format!("{number}번"))
    };
    match numbers[..] {
        [] => bail!("its name has no problem number; rename it like 1107.rs, or give --id"),
        [first, ref rest @ ..]
            if !runs.windows(3).any(is_date)
                && (leads(first) || rest.iter().all(|&n| n == first)) =>
        {
            Ok(Id(first))
        }
        _ => bail!("its name has several numbers; rename it like 1107.rs, or give --id"),
    }
}
