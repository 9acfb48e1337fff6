//! Writes the library, or the needed parts of it, as one `mod lib`.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::library::{Library, ROOT};
use super::module::Module;
use super::names::{Import, Mention};
use super::resolve::Fact;
use super::rewrite::{FIXED_BREAK, MACRO_PREFIX, Part};
use super::solver::Solver;

/// With a plain `#[rustfmt::skip]`, older compilers refuse paths to the macros inside.
const HEAD: &str =
    "#[allow(warnings, unused, clippy::all)]\n#[cfg_attr(any(), rustfmt::skip)]\nmod lib";

const STANDARD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include \
    include_bytes include_str is_x86_feature_detected line matches module_path option_env panic print \
    println stringify thread_local todo unimplemented unreachable vec write writeln";

#[derive(Clone, Copy)]
pub enum Extent<'a> {
    /// What these facts say is needed.
    Chosen(&'a HashSet<Fact>),
    /// All of it. This form also lets the solver use what is only `pub(crate)`.
    Whole,
}

struct Renderer<'a> {
    library: &'a Library,
    solver: &'a Solver,
    extent: Extent<'a>,
    local_macros: HashSet<&'a str>,
    exported_macros: HashSet<&'a str>,
}

pub fn render(library: &Library, solver: &Solver, extent: Extent) -> Result<String> {
    let modules = || library.modules.iter();
    let local_macros =
        modules().flat_map(|module| &module.local_macros).map(String::as_str).collect();
    let exported_macros =
        modules().flat_map(|module| &module.exported_macros).map(|(name, _)| &**name).collect();
    let renderer = Renderer { library, solver, extent, local_macros, exported_macros };
    Ok(renderer.module(ROOT, HEAD)?.replace(FIXED_BREAK, "\n") + "\n")
}

fn is_standard_macro(name: &str) -> bool {
    STANDARD_MACROS.split_whitespace().any(|known| known == name)
}

/// From this place in the text on, `name!` calls `target!`.
fn forward(name: &str, target: &str) -> String {
    format!("macro_rules! {name} {{ ($($all:tt)*) => {{ {target}! {{ $($all)* }} }}; }}")
}

impl Renderer<'_> {
    fn has(&self, fact: Fact) -> bool {
        match self.extent {
            Extent::Chosen(facts) => facts.contains(&fact),
            Extent::Whole => true,
        }
    }

    /// Whether `name!` can only mean an exported macro. Otherwise its place in the text decides.
    fn is_only_exported(&self, name: &str) -> bool {
        self.exported_macros.contains(name)
            && !self.local_macros.contains(name)
            && !is_standard_macro(name)
    }

    fn calls_export(&self, module: &Module, name: &str) -> bool {
        let brings_it_in = |import: &Import| match &import.path[..] {
            [root] if import.name == "*" => {
                root == "crate" || root == "super" && module.parent == Some(ROOT)
            }
            [root, last] => root == "crate" && last == name && import.name == name,
            _ => false,
        };
        let is_imported =
            || !self.local_macros.contains(name) && module.imports.iter().any(brings_it_in);
        self.is_only_exported(name) || self.exported_macros.contains(name) && is_imported()
    }

    fn module(&self, index: usize, head: &str) -> Result<String> {
        let module = &self.library.modules[index];
        let has_body = self.has(Fact::Body(index));
        let mut text = if index == ROOT { self.restored_macros() } else { String::new() };
        for part in &module.parts {
            let item = match part {
                Part::Child(head, child) if self.has(Fact::Shell(*child)) => {
                    self.module(*child, self.text(module, head)?.trim_start())?
                }
                Part::Use { head, text, leaves } => {
                    let kept = leaves.clone().filter(|&leaf| self.has(Fact::Import(index, leaf)));
                    let kept = Vec::from_iter(kept.map(|leaf| &module.imports[leaf]));
                    kept.iter().try_for_each(|import| self.check_import(import))?;
                    if kept.len() == leaves.len() && !kept.iter().any(|it| self.names_export(it)) {
                        self.text(module, text)?
                    } else {
                        let head = self.text(module, head)?;
                        Vec::from_iter(kept.iter().map(|it| self.use_item(&head, it))).join("\n")
                    }
                }
                _ if has_body => self.text(module, std::slice::from_ref(part))?,
                _ => String::new(),
            };
            text += &item;
            text += if has_body || item.is_empty() { "" } else { "\n" };
        }
        if index == ROOT {
            text += &self.exports()?;
        }
        Ok(format!("{head} {{\n{}}}", indented(&text)))
    }

    fn text(&self, module: &Module, parts: &[Part]) -> Result<String> {
        let line_start = format!("\n{}", module.indentation);
        let text = |part: &Part| {
            Ok(match (part, self.extent) {
                (Part::Code(code), _) => code.replace(&line_start, "\n"),
                (Part::Either { exact, .. }, Extent::Chosen(_)) => (*exact).to_owned(),
                (Part::Either { lenient, .. }, Extent::Whole) => (*lenient).to_owned(),
                (Part::MacroCall(name), _) if self.calls_export(module, name) => {
                    format!("crate::lib::{name}")
                }
                (Part::MacroCall(name), _) => name.clone(),
                (Part::AfterExport(index), _) => match &module.exported_macros[*index] {
                    (name, _) if self.is_only_exported(name) => String::new(),
                    (name, conditions) => {
                        let forward = forward(name, &format!("$crate::{MACRO_PREFIX}{name}"));
                        format!("\n{}{forward}", self.text(module, conditions)?)
                    }
                },
                (Part::Clash(why), _) => {
                    bail!("the library's module {:?} cannot be bundled: {why}", module.name)
                }
                (Part::Child(..) | Part::Use { .. }, _) => String::new(),
            })
        };
        parts.iter().map(text).collect()
    }

    /// A macro of the solver's reaches into the block, unless the block defines that name again.
    fn restored_macros(&self) -> String {
        let is_called = |name: &str| self.has(Fact::Said(Mention::Macro(name.to_owned())));
        let names =
            self.solver.macros.iter().filter(|name| is_standard_macro(name) && is_called(name));
        names.map(|name| forward(name, &format!("::std::{name}")) + "\n").collect()
    }

    /// The solver's macro would also hide one that the library finds through a `use`.
    fn check_import(&self, Import { name, path, .. }: &Import) -> Result<()> {
        let is_macro = |name: &String| {
            self.local_macros.contains(&**name) || self.exported_macros.contains(&**name)
        };
        if self.solver.macros.contains(name)
            && path.last().is_some_and(is_macro)
            && !self.is_only_exported(name)
        {
            bail!(
                "its macro `{name}!` would hide the library's macro of that name; rename one of them"
            );
        }
        Ok(())
    }

    /// Gives each exported macro its own name again, in the root.
    fn exports(&self) -> Result<String> {
        let mut text = String::new();
        for (index, module) in self.library.modules.iter().enumerate() {
            if !self.has(Fact::Body(index)) {
                continue;
            }
            for (name, conditions) in &module.exported_macros {
                let conditions = self.text(module, conditions)?;
                text += &format!(
                    "\n{conditions}pub use crate::{MACRO_PREFIX}{name} as {};",
                    spelled(name)
                );
            }
        }
        Ok(text)
    }

    /// `use name;` after the definition of an exported macro, which has another name now.
    fn names_export(&self, import: &Import) -> bool {
        let [name] = &import.path[..] else { return false };
        let is_module = || self.library.modules.iter().any(|module| module.name == *name);
        self.exported_macros.contains(&**name)
            && !self.local_macros.contains(&**name)
            && !is_module()
    }

    fn use_item(&self, head: &str, import: &Import) -> String {
        let step =
            |name: &String| if name == "crate" { "crate::lib".to_owned() } else { spelled(name) };
        let prefix = if self.names_export(import) { "crate::lib::" } else { "" };
        let path = Vec::from_iter(import.path.iter().map(step)).join("::");
        match &*import.name {
            "*" => format!("{head} {path}::*;"),
            name if import.path.last().is_some_and(|last| last == name) => {
                format!("{head} {prefix}{path};")
            }
            name => format!("{head} {prefix}{path} as {};", spelled(name)),
        }
    }
}

/// A name that is also a keyword needs `r#`.
fn spelled(name: &str) -> String {
    let is_plain =
        matches!(name, "" | "_" | "self" | "super") || syn::parse_str::<syn::Ident>(name).is_ok();
    if is_plain { name.to_owned() } else { format!("r#{name}") }
}

/// Indents each line, and keeps no more than one empty line in a row.
fn indented(text: &str) -> String {
    let mut lines: Vec<&str> =
        text.trim().split('\n').map(|line| line.trim_end_matches([' ', '\t'])).collect();
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
    lines
        .iter()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") })
        .collect()
}
