//! Creates problem crates, and edits their manifests without disturbing the user's formatting.

use anyhow::Result;
use toml_edit::{DocumentMut, Item, TableLike, Value};

use crate::util::{files, text};
use crate::workspace::id::Id;
use crate::workspace::manifest::{self, Settings};
use crate::workspace::{Workspace, template};

const MANIFEST: &str = include_str!("../../templates/problem.toml");
/// Tells a `draft` of ours, which the first case ends, from one that the user set.
const UNTIL_CASES: &str = "draft-until-cases";
/// The first release said the same with this comment after `draft = true`.
const UNTIL_CASES_COMMENT: &str = "# until it has a case";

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
            return Ok(Self {
                workspace,
                id,
                document: template::fill(MANIFEST, id).parse()?,
                saved: None,
            });
        }
        let (document, _) = workspace.read_manifest(id)?;
        Ok(Self { workspace, id, saved: Some(document.to_string()), document })
    }

    pub fn is_new(&self) -> bool {
        self.saved.is_none()
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        manifest::lookup(&self.document, manifest::TABLE)?.get(key)
    }

    /// Sets a key, or fails and changes nothing if that is not a value that the key can have.
    pub fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let before = self.document.clone();
        manifest::set(self.table()?, key, value);
        Settings::read(&self.document).map(drop).inspect_err(|_| self.document = before)
    }

    /// Makes the problem a draft until it gets a case, unless the user has decided that.
    pub fn await_cases(&mut self) -> Result<()> {
        match self.get("draft") {
            Some(_) => Ok(()),
            None => ["draft", UNTIL_CASES].iter().try_for_each(|key| self.set(key, true.into())),
        }
    }

    fn table(&mut self) -> Result<&mut dyn TableLike> {
        manifest::table_mut(&mut self.document, manifest::TABLE)
    }

    /// Adds a dependency that the workspace declares, unless the crate has it.
    pub fn depend_on(&mut self, name: &str) -> Result<()> {
        let mut inherited = toml_edit::InlineTable::from_iter([("workspace", true)]);
        inherited.set_dotted(true);
        manifest::table_mut(&mut self.document, "dependencies")?
            .entry(name)
            .or_insert(toml_edit::value(inherited));
        Ok(())
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::read(&self.document)
    }

    /// Writes the manifest if it changed, and says whether it did. A new crate gets `source`, or
    /// else the template.
    pub fn save(mut self, source: Option<&[u8]>) -> Result<bool> {
        let Self { workspace, id, .. } = self;
        if let Some(saved) = &self.saved {
            let has_changed = *saved != self.document.to_string();
            if has_changed {
                manifest::save(&workspace.manifest(id), &self.document)?;
            }
            return Ok(has_changed);
        }
        let source = match source {
            Some(source) => source.to_vec(),
            None => {
                let source = template::filled(workspace, id, &self.settings()?.title)?;
                self.set("started-from", template::digest(&source).into())?;
                source
            }
        };
        let manifest = self.document.to_string();
        let contents = [("Cargo.toml", manifest.as_bytes()), ("src/main.rs", &*source)];
        files::create_folder(&workspace.cases_folder(id))?;
        workspace.create_crate(&workspace.crate_folder(id), contents)?;
        Ok(true)
    }
}

/// Undoes [`Scaffold::await_cases`], and says whether there was anything to undo.
pub fn got_cases(workspace: &Workspace, id: Id) -> Result<bool> {
    let mut scaffold = Scaffold::open(workspace, id)?;
    if scaffold.is_new() {
        return Ok(false);
    }
    if scaffold.get(UNTIL_CASES).and_then(Item::as_bool) == Some(true)
        || scaffold.get("draft").is_some_and(|item| item.to_string().contains(UNTIL_CASES_COMMENT))
    {
        scaffold.table()?.remove("draft");
        scaffold.table()?.remove(UNTIL_CASES);
    }
    scaffold.save(None)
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
