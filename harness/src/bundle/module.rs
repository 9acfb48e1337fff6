//! One module of the library: its text, what it defines and what it mentions.

use std::collections::HashSet;
use std::ops::Range;

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Item, TraitItem};

use super::cfg::Features;
use super::impls::{self, Impl, words};
use super::names::{self, Import, Mention};
use super::rewrite::{MACRO_PREFIX, Part, Rewriter, range_of};
use super::tokens::{self, Token, attribute_name};

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub parent: Option<usize>,
    pub parts: Vec<Part>,
    /// The indentation that its text has in its file.
    pub indentation: String,
    /// The `cfg` attributes that it stands under.
    pub conditions: Vec<Part>,
    pub has_macro_use: bool,
    pub mentions: HashSet<Mention>,
    pub imports: Vec<Import>,
    /// The names of its items, apart from modules.
    pub public_names: Vec<String>,
    pub private_names: Vec<String>,
    pub local_macros: Vec<String>,
    /// Each with the `cfg` attributes that it stands under.
    pub exported_macros: Vec<(String, Vec<Part>)>,
    /// The name of each method and constant of a trait, with the trait's name.
    pub trait_members: Vec<(String, String)>,
    /// Its types and traits.
    pub types: HashSet<String>,
    /// Each macro that it calls or defines, with the names that may become new types by it.
    pub types_from_macros: Vec<(String, Vec<String>)>,
    /// Those of its macros that may define a type or a trait.
    pub type_macros: Vec<String>,
    /// Each type alias and macro, with the words that it stands for.
    pub stand_ins: Vec<(String, Vec<String>)>,
    pub impls: Vec<Impl>,
    /// What its macros make where they are called.
    pub impls_in_macros: Vec<Impl>,
    /// Whether it calls a macro among its items, which may define any name.
    pub has_macro_items: bool,
    /// Whether it has an effect with no caller, as a global allocator does.
    pub is_always_needed: bool,
}

pub fn span_of(syntax: &impl Spanned) -> Range<usize> {
    syntax.span().byte_range()
}

impl Module {
    /// `range` is the item's place in the file. It is not a module.
    pub fn add_item(
        &mut self,
        item: &Item,
        range: Range<usize>,
        file: &Rewriter,
        features: &Features,
    ) {
        let tokens = tokens::within(file.tokens, &range);
        if let Item::Use(item) = item {
            let first = self.imports.len();
            self.imports.extend(names::imports(item));
            let head = file.copy(tokens[0].start..span_of(&item.use_token).end, &[]);
            let text = file.copy(range_of(tokens), &[]);
            return self.parts.push(Part::Use { head, text, leaves: first..self.imports.len() });
        }
        let omitted = omitted_members(item, file, features);
        let is_kept = |token: &&Token| {
            let next = omitted.partition_point(|range| range.end <= token.start);
            omitted.get(next).is_none_or(|range| token.start < range.start)
        };
        self.mentions
            .extend(names::mentions(&Vec::from_iter(tokens.iter().filter(is_kept).copied())));
        self.add_names(item, tokens);
        self.add_impls(item, tokens);

        let (attributes, rest) = tokens::attributes(tokens);
        let has = |names: &[&str]| attributes.iter().any(|it| names.contains(&attribute_name(it)));
        self.is_always_needed |= has(&["global_allocator", "no_mangle", "export_name", "used"]);
        let Item::Macro(syn::ItemMacro { ident: Some(name), .. }) = item else {
            return self.parts.extend(file.copy(range_of(tokens), &omitted));
        };
        let name = name.unraw().to_string();

        if !has(&["macro_export"]) {
            self.local_macros.push(name);
            return self.parts.extend(file.copy(range_of(tokens), &[]));
        }
        // `rest` is `macro_rules`, `!`, the name and the body.
        self.parts.extend(file.copy(tokens[0].start..rest[2].start, &[]));
        self.parts.push(Part::Code(format!("{MACRO_PREFIX}{name}")));
        self.parts.extend(file.copy(rest[2].range().end..range.end, &[]));
        self.parts.push(Part::AfterExport(self.exported_macros.len()));
        self.exported_macros.push((name, self.conditions_with(&attributes, file)));
    }

    /// The module's own `cfg` attributes, and those among these.
    pub fn conditions_with(&self, attributes: &[&[Token]], file: &Rewriter) -> Vec<Part> {
        let mut conditions = self.conditions.clone();
        for attribute in attributes.iter().filter(|it| attribute_name(it) == "cfg") {
            let open = 1 + usize::from(attribute[1].text == "!");
            conditions.push(Part::Code("#".to_owned()));
            conditions.extend(file.copy(range_of(&attribute[open..]), &[]));
        }
        conditions
    }

    fn add_names(&mut self, item: &Item, tokens: &[Token]) {
        let Some(name) = name_of(item).map(|name| name.unraw().to_string()) else { return };
        match item {
            Item::Struct(_) | Item::Enum(_) | Item::Union(_) => _ = self.types.insert(name.clone()),
            Item::Type(_) => self.stand_ins.push((name.clone(), words(tokens))),
            Item::Trait(item) => {
                self.types.insert(name.clone());
                for member in &item.items {
                    let member = match member {
                        TraitItem::Fn(member) => member.sig.ident.unraw(),
                        TraitItem::Const(member) => member.ident.unraw(),
                        _ => continue,
                    };
                    self.trait_members.push((member.to_string(), name.clone()));
                }
            }
            _ => {}
        }
        let is_public = tokens::text_at(tokens::attributes(tokens).1, 0) == "pub";
        if is_public { &mut self.public_names } else { &mut self.private_names }.push(name);
    }

    /// We expand no macro, so one that is called among the items may make any `impl` or name.
    fn add_impls(&mut self, item: &Item, tokens: &[Token]) {
        let mut found = impls::headings(tokens);
        let is_unnamed =
            name_of(item).is_none_or(|name| name == "_") && !matches!(item, Item::Impl(_));
        if is_unnamed || matches!(item, Item::Macro(_)) {
            found.extend(impls::item_calls(tokens));
        }
        self.has_macro_items |= is_unnamed;
        let Item::Macro(item) = item else { return self.impls.extend(found) };
        let defined = impls::defined_types(tokens);
        let Some(name) = &item.ident else {
            self.types.extend(defined);
            let called = found.iter().find_map(|it| it.by_macro.clone()).unwrap_or_default();
            self.types_from_macros
                .push((called, impls::name_arguments(tokens::attributes(tokens).1)));
            return self.impls.extend(found);
        };
        if !defined.is_empty()
            || found.iter().any(|it| it.by_macro.as_ref().is_some_and(|other| name != other))
        {
            self.type_macros.push(name.unraw().to_string());
        }
        // An `impl` for a type that the same call defines cannot matter without the calling module.
        found.retain(|it| {
            it.by_macro.is_some() || !it.words.iter().any(|word| defined.contains(word))
        });
        self.types_from_macros.push((name.unraw().to_string(), defined));
        let words = found.iter().flat_map(|it| it.words.iter().chain(&it.by_macro));
        self.stand_ins.push((name.unraw().to_string(), words.cloned().collect()));
        self.impls_in_macros.extend(found);
    }
}

/// The members of an `impl` that are only for tests, or for features that are off.
fn omitted_members(item: &Item, file: &Rewriter, features: &Features) -> Vec<Range<usize>> {
    let Item::Impl(item) = item else { return Vec::new() };
    item.items.iter().map(span_of).filter(|range| is_omitted(range, file, features)).collect()
}

pub fn is_omitted(range: &Range<usize>, file: &Rewriter, features: &Features) -> bool {
    let (attributes, _) = tokens::attributes(tokens::within(file.tokens, range));
    attributes.iter().any(|attribute| features.rules_out(attribute))
}

fn name_of(item: &Item) -> Option<&syn::Ident> {
    Some(match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Union(item) => &item.ident,
        _ => return None,
    })
}
