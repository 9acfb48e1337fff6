//! Creates problem crates, and edits their manifests without disturbing the user's formatting.

use std::fs;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::files::{self, Existing, cannot};
use crate::id::Id;
use crate::manifest::{self, Settings};
use crate::workspace::Workspace;
use crate::{problem, text};

const MANIFEST: &str = include_str!("../templates/problem.toml");
const SOURCE: &str = include_str!("../templates/main.rs");
/// Tells a `draft` of ours, which the first case ends, from one that the user set.
const UNTIL_CASES: &str = " # until it has a case";

/// A problem's crate, new or existing, with changes that are not yet saved.
pub struct Scaffold<'a> {
    workspace: &'a Workspace,
    id: Id,
    document: DocumentMut,
    /// The manifest as it was read. `None` if the crate is new.
    saved: Option<String>,
}

impl<'a> Scaffold<'a> {
    pub fn open(workspace: &'a Workspace, id: Id) -> Result<Self> {
        if !files::exists(&workspace.crate_folder(id)) {
            return Ok(Self { workspace, id, document: fill(MANIFEST, id).parse()?, saved: None });
        }
        let (document, _) = problem::read_manifest(workspace, id)?;
        Ok(Self { workspace, id, saved: Some(document.to_string()), document })
    }

    pub fn is_new(&self) -> bool {
        self.saved.is_none()
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        manifest::lookup(&self.document, manifest::TABLE)?.get(key)
    }

    /// Sets a key, and fails if that is not a value that the key can have.
    pub fn set(&mut self, key: &str, mut value: Value) -> Result<()> {
        if let Some(old) = self.get(key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        *self.table()?.entry(key).or_insert(Item::None) = Item::Value(value);
        Settings::read(&self.document).map(drop)
    }

    /// Makes the problem a draft until it gets a case, unless the user has decided that.
    pub fn await_cases(&mut self) -> Result<()> {
        match self.get("draft") {
            Some(_) => Ok(()),
            None => self.set("draft", Value::from(true).decorated(" ", UNTIL_CASES)),
        }
    }

    fn table(&mut self) -> Result<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        for key in manifest::TABLE.split('.') {
            let mut new = Table::new();
            new.set_implicit(true);
            let inner = table.entry(key).or_insert(Item::Table(new)).as_table_like_mut();
            table = inner.with_context(|| format!("{key} in the manifest must be a table"))?;
        }
        Ok(table)
    }

    /// Writes the manifest if it changed, and says whether it did. A new crate gets `source`, or
    /// else the template.
    pub fn save(self, source: Option<&[u8]>) -> Result<bool> {
        let Self { workspace, id, document, saved } = self;
        let manifest = document.to_string();
        if let Some(saved) = saved {
            if saved != manifest {
                files::write(&workspace.manifest(id), manifest.as_bytes(), Existing::Replace)?;
            }
            return Ok(saved != manifest);
        }
        // Half a crate would stop Cargo for the whole workspace, so make it elsewhere and rename
        // it.
        let staging = workspace.staging_folder()?;
        let (staged, folder) = (staging.path().join("crate"), workspace.crate_folder(id));
        let source =
            source.map_or_else(|| template(workspace, id), |source| Ok(source.to_vec()))?;
        files::write(&staged.join("Cargo.toml"), manifest.as_bytes(), Existing::Refuse)?;
        files::write(&staged.join("src/main.rs"), &*source, Existing::Refuse)?;
        files::create_folder(&workspace.root.join("crates"))?;
        files::create_folder(&workspace.root.join("cases"))?;
        fs::rename(&staged, &folder).with_context(cannot("create", &folder))?;
        files::create_folder(&workspace.cases_folder(id))?;
        Ok(true)
    }
}

/// Undoes [`Scaffold::await_cases`], and says whether there was anything to undo.
pub fn got_cases(workspace: &Workspace, id: Id) -> Result<bool> {
    let mut scaffold = Scaffold::open(workspace, id)?;
    if scaffold.get("draft").is_some_and(|draft| draft.to_string().contains(UNTIL_CASES)) {
        scaffold.table()?.remove("draft");
    }
    scaffold.save(None)
}

/// Puts the problem's number into one of our templates.
pub fn fill(template: &str, id: Id) -> String {
    template.replace("{{id}}", &id.to_string())
}

/// The workspace's `template.rs`, or else ours. Neither gets the title, which could break it.
fn template(workspace: &Workspace, id: Id) -> Result<Vec<u8>> {
    let own = workspace.root.join("template.rs");
    if files::exists(&own) { files::read(&own) } else { Ok(fill(SOURCE, id).into_bytes()) }
}

/// Whether this source is a template that nobody has edited.
pub fn is_untouched(workspace: &Workspace, id: Id, source: &[u8]) -> Result<bool> {
    let same = |template: &[u8]| {
        template.iter().filter(|&&byte| byte != b'\r').eq(source.iter().filter(|&&b| b != b'\r'))
    };
    Ok(same(fill(SOURCE, id).as_bytes()) || same(&template(workspace, id)?))
}

/// Text as a TOML string on one line. `toml_edit` would write line breaks as they are.
pub fn text_value(text: &str) -> Result<Value> {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if text::is_invisible(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    Ok(format!("\"{}\"", escaped.collect::<String>()).parse()?)
}

/// A number as people write it: `2`, `0.5`, `1e-9`.
pub fn number_value(number: f64) -> Value {
    let text = format!("{number:?}");
    text.strip_suffix(".0").unwrap_or(&text).parse().unwrap_or_else(|_| number.into())
}
