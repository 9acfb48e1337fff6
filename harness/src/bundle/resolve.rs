//! Chooses the parts of the library that a solver needs.
//!
//! It goes by names, and does not follow paths as `rustc` does. So it may take too much, which only
//! makes the block longer. Each rule says that one or two facts give another, and is used once.

use std::collections::{HashMap, HashSet};

use Fact::{Body, Filled, Inside, Open, Said, Shell, Type};

use super::library::{Library, ROOT};
use super::module::Module;
use super::names::{Import, Mention};
use super::solver::Solver;

/// A module is named by its index.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The module's own items are in the block.
    Body(usize),
    /// The module is in the block, perhaps only with `use` items and other modules.
    Shell(usize),
    /// This leaf of the module's `use` items is in the block.
    Import(usize, usize),
    /// Needed code may look for a public name in the module.
    Open(usize),
    /// Needed code lies in the module or below it, and sees its private names too.
    Inside(usize),
    /// Needed code mentions this.
    Said(Mention),
    /// The solver imports a module of this name whole.
    Whole(String),
    /// The block has a module of this name.
    Filled(String),
    /// The block has a type or trait of this name, or an alias or macro of this name stands for one.
    Type(String),
}

/// For each fact, what follows from it and from another one.
pub struct Rules(HashMap<Fact, Vec<(Fact, Fact)>>);

fn word(name: &str) -> Fact {
    Said(Mention::Word(name.to_owned()))
}

impl Rules {
    pub fn of(library: &Library) -> Self {
        let mut rules = Self(HashMap::new());
        let modules = &library.modules;
        let module_names = HashSet::from_iter(modules.iter().map(|module| &*module.name));
        let item_names = modules
            .iter()
            .flat_map(|module| module.public_names.iter().chain(&module.private_names));
        let item_names = HashSet::from_iter(item_names.map(String::as_str));
        let type_macros = HashSet::from_iter(modules.iter().flat_map(|module| &module.type_macros));
        for (index, module) in modules.iter().enumerate() {
            rules.add_place(index, module);
            rules.add_items(index, module);
            rules.add_impls(index, module, &type_macros);
            for (leaf, import) in module.imports.iter().enumerate() {
                rules.add_import(index, leaf, import, &module_names, &item_names);
            }
        }
        rules
    }

    fn when(&mut self, fact: Fact, then: Fact) {
        self.0.entry(fact.clone()).or_default().push((fact, then));
    }

    fn when_both(&mut self, one: Fact, other: Fact, then: Fact) {
        self.0.entry(one.clone()).or_default().push((other.clone(), then.clone()));
        self.0.entry(other).or_default().push((one, then));
    }

    fn add_place(&mut self, index: usize, module: &Module) {
        let name = || module.name.clone();
        self.when(Body(index), Shell(index));
        self.when(Body(index), Inside(index));
        self.when(Shell(index), Open(index));
        let Some(parent) = module.parent else { return };
        self.when(Shell(index), Shell(parent));
        self.when(Shell(index), Filled(name()));
        self.when(Inside(index), Inside(parent));
        self.when_both(Open(parent), Said(Mention::Prefix(name())), Open(index));
        self.when_both(Open(parent), Said(Mention::Imported(name())), Shell(index));
        self.when_both(Open(index), Fact::Whole(name()), Body(index));
    }

    fn add_items(&mut self, index: usize, module: &Module) {
        for mention in &module.mentions {
            self.when(Body(index), Said(mention.clone()));
        }
        for name in &module.public_names {
            self.when_both(Open(index), word(name), Body(index));
        }
        for name in &module.private_names {
            self.when_both(Inside(index), word(name), Body(index));
        }
        for (member, of_trait) in &module.trait_members {
            self.when(Said(Mention::Member(member.clone())), word(of_trait));
        }
        // Inside the library, a macro is also found by its place in the text.
        if module.has_macro_use {
            for name in &module.local_macros {
                self.when(Said(Mention::Macro(name.clone())), Body(index));
                self.when(Said(Mention::Imported(name.clone())), Body(index));
            }
        }
        for (name, _) in &module.exported_macros {
            self.when(Said(Mention::Macro(name.clone())), Body(index));
            self.when(Said(Mention::Imported(name.clone())), Body(index));
        }
        if module.has_macro_items {
            self.when(Open(index), Body(index));
        }
        if module.is_always_needed {
            self.when(Shell(ROOT), Body(index));
        }
    }

    /// No path leads to an `impl`. It is needed if it may be about a type or trait in the block.
    fn add_impls(&mut self, index: usize, module: &Module, type_macros: &HashSet<&String>) {
        let imported =
            HashSet::<&String>::from_iter(module.imports.iter().map(|import| &import.name));
        let made = module.types_from_macros.iter().filter(|(by, _)| type_macros.contains(by));
        let is_new =
            |name: &&String| name.starts_with(char::is_uppercase) && !imported.contains(name);
        let made = made.flat_map(|(_, names)| names).filter(is_new);
        let types = HashSet::<&String>::from_iter(module.types.iter().chain(made));
        for &name in &types {
            self.when(Body(index), Type(name.clone()));
        }
        for (name, words) in &module.stand_ins {
            words.iter().for_each(|word| self.when(Type(word.clone()), Type(name.clone())));
        }
        // One that names a type of its own module cannot matter without that module.
        let is_own = |word: &String| types.contains(word);
        let own_macros =
            HashSet::<&String>::from_iter(module.stand_ins.iter().map(|(name, _)| name));
        let by_own_macros = if module.has_macro_items { &module.impls_in_macros[..] } else { &[] };
        let all = module.impls.iter().chain(by_own_macros);
        for found in all.filter(|it| !it.plain_words.iter().any(is_own)) {
            let other_macro = found.by_macro.iter().filter(|name| !own_macros.contains(name));
            for word in found.words.iter().chain(other_macro) {
                self.when(Type(word.clone()), Body(index));
            }
        }
    }

    fn add_import(
        &mut self,
        index: usize,
        leaf: usize,
        import: &Import,
        module_names: &HashSet<&str>,
        item_names: &HashSet<&str>,
    ) {
        let kept = || Fact::Import(index, leaf);
        let seen = || if import.is_public { Open(index) } else { Inside(index) };
        let last = import.path.last().map_or("", String::as_str);
        self.when(kept(), Shell(index));
        if !import.is_public {
            self.when(Body(index), kept());
        }
        if !import.is_standard() {
            self.when(kept(), Inside(index));
            self.when(Type(last.to_owned()), Type(import.name.clone()));
            for name in &import.path {
                self.when(kept(), Said(Mention::Imported(name.clone())));
            }
        }
        let is_glob = import.name == "*";
        let is_own_item = !import.is_standard() && item_names.contains(last);
        let is_own_module = !import.is_standard() && module_names.contains(last);
        let may_be_foreign_trait = last.starts_with(char::is_uppercase) && !is_own_item;
        if is_glob && is_own_module && !is_own_item {
            // It is left out if nothing in that module is needed.
            for name in &import.path {
                self.when(seen(), Said(Mention::Prefix(name.clone())));
            }
            self.when_both(seen(), Filled(last.to_owned()), kept());
        } else if is_glob || may_be_foreign_trait {
            // We do not know which names or methods it brings in.
            self.when(seen(), kept());
        } else {
            self.when_both(seen(), word(&import.name), kept());
            self.when_both(seen(), word(last), kept());
        }
    }

    /// All that follows from what the solver says.
    pub fn facts_for(&self, solver: &Solver) -> HashSet<Fact> {
        let mut pending = vec![Shell(ROOT)];
        pending.extend(solver.mentions.iter().cloned().map(Said));
        pending.extend(solver.whole_imports.iter().cloned().map(Fact::Whole));
        let mut facts = HashSet::new();
        while let Some(fact) = pending.pop() {
            if !facts.insert(fact.clone()) {
                continue;
            }
            let rules = self.0.get(&fact).into_iter().flatten();
            pending.extend(
                rules.filter(|(other, _)| facts.contains(other)).map(|(_, then)| then.clone()),
            );
            if let Said(mention) = fact {
                pending.extend(mention.weaker().map(Said));
            }
        }
        facts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::Workspace;

    /// The modules whose own items this solver gets.
    fn chosen(library: &str, solver: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("crates/lib");
        std::fs::create_dir_all(folder.join("src")).unwrap();
        std::fs::write(folder.join("Cargo.toml"), "").unwrap();
        std::fs::write(folder.join("src/lib.rs"), library).unwrap();
        let workspace = Workspace {
            root: root.path().into(),
            edition: None,
            testcase_ac: None,
            document: <_>::default(),
        };
        let library = Library::read(&workspace).unwrap();
        let facts = Rules::of(&library).facts_for(&Solver::read(solver).unwrap());
        let modules = library.modules.iter().enumerate();
        modules
            .filter(|(index, _)| facts.contains(&Body(*index)))
            .map(|(_, it)| &*it.name)
            .collect()
    }

    #[test]
    fn names_are_found_through_globs_aliases_and_format_strings() {
        let library = "pub use a::*; pub use b::*; pub use c::K as L; pub use d::T as _;
            mod a { use crate::*; pub fn f() { g() } } mod b { pub fn g() {} fn h() {} }
            mod c { pub const K: u8 = 1; } mod d { pub trait T { fn t(); } }";
        assert_eq!(chosen(library, "lib::f()"), "ab");
        assert_eq!(chosen(library, "use lib::*; let a = h(x.f());"), "");
        assert_eq!(chosen(library, "use lib::*; print!(\"{L}\")"), "c");
        assert_eq!(chosen(library, "use lib::*; x.t()"), "d");
    }

    #[test]
    fn an_impl_is_kept_wherever_it_hides() {
        for other in [
            "impl From<crate::a::A> for u8 {}",
            "use crate::a::A as B; impl Drop for B {}",
            "type B = crate::a::A; impl B {}",
            "const _: () = { impl Drop for crate::a::A {} };",
            "fn f() { impl Drop for crate::a::A {} }",
            "macro_rules! n { () => { impl crate::a::A {} } } macro_rules! m { () => { n!(); } } m!();",
            "struct A; impl Drop for crate::a::A {}",
            "impl Drop for crate::a::Made {}",
            "impl<F: Fn() -> u8> From<F> for crate::a::A {}",
            "crate::a::drop_for!();",
        ] {
            let library = format!(
                "pub mod a {{ pub struct A;
                    macro_rules! make {{ ($name:ident) => {{ pub struct $name; }} }} make!(Made);
                    macro_rules! drop_for {{ () => {{ impl Drop for $crate::a::A {{}} }} }} }}
                mod b {{ {other} }}
                mod c {{ trait C {{}} impl C for crate::a::A {{}}
                    macro_rules! own {{ ($t:ty) => {{ impl C for $t {{ fn f() -> A {{}} }} }} }} own!(u8); }}"
            );
            assert_eq!(chosen(&library, "lib::a::A"), "ab", "{other}");
        }
    }
}
