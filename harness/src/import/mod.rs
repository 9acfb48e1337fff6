//! Brings problems and solutions into the workspace, without overwriting the user's work.

pub mod companion;
pub mod http;
pub mod page;
mod samples;
pub mod solution;

use anyhow::{Context, Result, bail};
use toml_edit::{Item, Value};

use crate::util::decode::decode;
use crate::util::text::{self, count};
use crate::workspace::Workspace;
use crate::workspace::id::Id;
use crate::workspace::manifest::{self, Settings};
use crate::workspace::scaffold::{self, Scaffold};

const UNJUDGEABLE: &str = "so input and output files cannot judge it";

/// What a saved page or the browser extension says of a problem.
pub struct Statement {
    pub id: Option<Id>,
    pub title: String,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub special_judge: bool,
    pub samples: Vec<Sample>,
    pub origin: Origin,
    pub warnings: Vec<String>,
}

pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Page,
    /// Competitive Companion, directly or by way of CPH.
    Extension,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Created,
    Updated,
    Unchanged,
}

/// What an import did.
pub struct Imported {
    pub id: Id,
    pub change: Change,
    pub description: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// A message for each file that differs and was left as it was.
    pub conflicts: Vec<String>,
}

impl Imported {
    fn new(id: Id, scaffold: &Scaffold) -> Self {
        let change = if scaffold.is_new() { Change::Created } else { Change::Unchanged };
        let [notes, warnings, conflicts] = Default::default();
        Self { id, change, description: String::new(), notes, warnings, conflicts }
    }

    fn wrote(&mut self, wrote: bool) {
        if wrote && self.change == Change::Unchanged {
            self.change = Change::Updated;
        }
    }
}

/// Reads a saved page or a Companion payload, whichever this is.
pub fn read_statement(bytes: &[u8]) -> Result<Statement> {
    let mut clean = Vec::new();
    decode(bytes, &mut clean)?;
    let start = String::from_utf8_lossy(&clean[..clean.len().min(1000)]).to_ascii_lowercase();
    if start.contains("multipart/related") || start.starts_with("bplist") {
        bail!("this is a web archive (.mhtml or .webarchive); save the page as HTML instead");
    }
    let text = String::from_utf8(clean).ok().context("this is not UTF-8 text")?;
    match text.trim_start().chars().next() {
        None => bail!("it is empty"),
        Some('{' | '[') => companion::read(&text),
        Some('<') => page::read(&text),
        Some(_) => bail!("this is not a saved page, a Companion payload or an .rs solution"),
    }
}

/// Creates the problem, or adds what an existing one lacks. `force` also replaces what differs.
pub fn add(
    workspace: &Workspace,
    statement: Statement,
    given: Option<Id>,
    force: bool,
) -> Result<Imported> {
    let id = match (statement.id, given) {
        (Some(own), Some(given)) if own != given => bail!("it is problem {own}, not --id {given}"),
        (own, given) => own.or(given).context(
            "it has no problem number, as with a contest's problem; give one with `import --id`",
        )?,
    };
    let mut scaffold = Scaffold::open(workspace, id)?;
    let mut imported = Imported::new(id, &scaffold);
    imported.description = match &*statement.title {
        "" => "(no title)".to_owned(),
        title => text::escape(title),
    };
    add_settings(&mut scaffold, &statement, force, &mut imported)?;
    imported.wrote(scaffold.save(None)?);
    samples::add(workspace, &statement, force, &mut imported)?;
    if statement.samples.is_empty() {
        imported.notes.push(format!("it has no samples; add a case with `case {id}`"));
    } else {
        imported.wrote(scaffold::got_cases(workspace, id)?);
    }
    imported.description += &format!(", {}", count(statement.samples.len(), "sample"));
    imported.warnings.extend(statement.warnings);
    Ok(imported)
}

fn add_settings(
    scaffold: &mut Scaffold,
    statement: &Statement,
    force: bool,
    imported: &mut Imported,
) -> Result<()> {
    let mut wanted = Vec::<(&str, Value)>::new();
    if !statement.title.is_empty() {
        wanted.push(("title", scaffold::text_value(&statement.title)?));
    }
    for (key, limit, default, unit) in [
        ("time-limit", statement.time_limit, Settings::DEFAULT.time_limit, "s"),
        ("memory-limit", statement.memory_limit, Settings::DEFAULT.memory_limit, "MB"),
    ] {
        if let Some(limit) = limit.filter(|&limit| limit > 0.0) {
            wanted.push((key, scaffold::number_value(limit)));
            imported.description += &format!(", {limit} {unit}");
        } else if scaffold.get(key).is_none() {
            let name = key.replace('-', " ");
            imported
                .notes
                .push(format!("it gives no {name}, so the default of {default} {unit} applies"));
        }
    }
    if statement.special_judge {
        wanted.push(("special-judge", true.into()));
        imported.notes.push(format!(
            "it has a special judge, so an output that differs is UNCHECKED, not WA. For floats, \
             set `tolerance` in its manifest (as `new --tolerance` does); for many right answers, \
             write a checker, src/bin/{}-check.rs",
            imported.id
        ));
    }
    for (key, value) in wanted {
        let new = Item::Value(value.clone());
        let same = |old: &Item| {
            (old.as_str(), old.as_bool(), manifest::number(old))
                == (new.as_str(), new.as_bool(), manifest::number(&new))
        };
        match scaffold.get(key) {
            Some(old) if same(old) => {}
            Some(_) if !force => imported.warnings.push(format!(
                "its {key} is {value}, but the manifest's own was kept; --force replaces it"
            )),
            _ => scaffold.set(key, value)?,
        }
    }
    Ok(())
}
