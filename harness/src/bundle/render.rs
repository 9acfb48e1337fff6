//! Writes the needed parts of the library as one `mod lib`.

use std::collections::HashSet;

use super::library::{Library, ROOT};
use super::module::Module;
use super::names::Import;
use super::resolve::{Need, is_standard_macro};
use super::rewrite::{FIXED_BREAK, MACRO_PREFIX, Part};

/// With a plain `#[rustfmt::skip]`, older compilers refuse paths to the macros inside.
const HEAD: &str =
    "#[allow(warnings, unused, clippy::all)]\n#[cfg_attr(any(), rustfmt::skip)]\nmod lib";

pub fn render(library: &Library, needs: &HashSet<Need>) -> String {
    module(library, needs, ROOT, HEAD).replace(FIXED_BREAK, "\n") + "\n"
}

fn module(library: &Library, needs: &HashSet<Need>, index: usize, head: &str) -> String {
    let own = &library.modules[index];
    let has_body = needs.contains(&Need::Body(index));
    let mut text = String::new();
    for part in &own.parts {
        let item = match part {
            Part::Code(code) if has_body => code.clone(),
            Part::MacroCall(name) if has_body => macro_call(library, own, name),
            Part::Child(head, child) if needs.contains(&Need::Shell(*child)) => {
                module(library, needs, *child, head)
            }
            Part::Use { head, text, leaves } => {
                let kept = Vec::from_iter(
                    leaves.clone().filter(|&leaf| needs.contains(&Need::Import(index, leaf))),
                );
                let imports = kept.iter().map(|&leaf| &own.mentions.imports[leaf]);
                match kept.len() == leaves.len()
                    && !imports.clone().any(|import| names_own_macro(own, import))
                {
                    true => text.clone(),
                    false => imports
                        .map(|import| use_item(own, head, import))
                        .collect::<Vec<_>>()
                        .join("\n"),
                }
            }
            _ => String::new(),
        };
        text += &item;
        text += if has_body || item.is_empty() { "" } else { "\n" };
    }
    if index == ROOT {
        let exporters = library
            .modules
            .iter()
            .enumerate()
            .filter(|(index, _)| needs.contains(&Need::Body(*index)));
        for name in exporters.flat_map(|(_, module)| &module.exported_macros) {
            text += &format!("\npub use crate::{MACRO_PREFIX}{name} as {name};");
        }
    }
    format!("{head} {{\n{}}}", indented(&text))
}

fn macro_call(library: &Library, caller: &Module, name: &str) -> String {
    let is_exported = match is_standard_macro(name) {
        true => caller.exports_macro(name),
        false => library.modules.iter().any(|module| module.exports_macro(name)),
    };
    if is_exported && !caller.local_macros.contains(name) {
        format!("crate::lib::{name}")
    } else {
        name.to_owned()
    }
}

/// `use name;` after the definition of an exported macro, which has another name now.
fn names_own_macro(module: &Module, import: &Import) -> bool {
    matches!(&import.path[..], [name] if module.exports_macro(name))
}

fn use_item(module: &Module, head: &str, import: &Import) -> String {
    let path = import.path.iter().map(|name| if name == "crate" { "crate::lib" } else { name });
    let prefix = if names_own_macro(module, import) { "crate::lib::" } else { "" };
    let path = path.collect::<Vec<_>>().join("::");
    match &*import.name {
        "*" => format!("{head} {path}::*;"),
        name if import.path.last().is_some_and(|last| last == name) => {
            format!("{head} {prefix}{path};")
        }
        name => format!("{head} {prefix}{path} as {name};"),
    }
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
