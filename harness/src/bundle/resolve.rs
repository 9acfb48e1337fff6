//! Finds the parts of the library that a solver needs, by following its paths as `rustc` would.
//!
//! Where we cannot be sure, we take more: an unused module only makes the block longer.

use std::collections::HashSet;

use super::library::{Library, ROOT};
use super::names::Mentions;

/// Stands for the solver's file where a module's index is expected.
const SOLVER: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    /// A path passes through this module.
    Shell(usize),
    /// All the module's own items.
    Body(usize),
    /// One leaf of one of the module's `use` items.
    Import(usize, usize),
}

pub struct Resolver<'a> {
    library: &'a Library,
    solver: &'a Mentions,
}

/// One path that is being followed.
#[derive(Default)]
struct Walk {
    needs: Vec<Need>,
    /// The imports that we are inside of. Modules may import from each other in a circle.
    open: Vec<(usize, usize)>,
    /// Globs that were already searched for a name.
    searched: HashSet<(usize, usize, String)>,
}

impl<'a> Resolver<'a> {
    pub fn new(library: &'a Library, solver: &'a Mentions) -> Self {
        Self { library, solver }
    }

    pub fn needs(&self) -> HashSet<Need> {
        let mut needs = HashSet::new();
        let mut pending = self.needs_of_body(SOLVER);
        while !pending.is_empty() {
            while let Some(need) = pending.pop() {
                match need {
                    Need::Shell(SOLVER) | Need::Body(SOLVER) | Need::Import(SOLVER, _) => {}
                    _ if !needs.insert(need) => {}
                    Need::Shell(module) => {
                        pending.extend(self.library.modules[module].parent.map(Need::Shell))
                    }
                    Need::Body(module) => pending
                        .extend([vec![Need::Shell(module)], self.needs_of_body(module)].concat()),
                    Need::Import(module, _) => pending.push(Need::Shell(module)),
                }
            }
            let others = (0..self.library.modules.len())
                .filter(|&module| !needs.contains(&Need::Body(module)));
            pending.extend(others.filter(|&module| self.extends(module, &needs)).map(Need::Body));
        }
        needs
    }

    /// The first name after `lib::` that the library does not have.
    pub fn unknown_name(&self) -> Option<&'a str> {
        let paths =
            self.solver.paths.iter().chain(self.solver.imports.iter().map(|import| &import.path));
        let names = paths.filter_map(|path| after_lib(path)?.first());
        names
            .map(String::as_str)
            .find(|&name| self.follow(ROOT, &["self".into(), name.into()], true).is_empty())
    }

    /// Whether the module adds an `impl` to things of which all are needed. No path leads to that.
    fn extends(&self, module: usize, needs: &HashSet<Need>) -> bool {
        self.library.modules[module].impls.iter().any(|paths| {
            let all = paths.iter().flat_map(|path| self.follow(module, path, false));
            let bodies: Vec<Need> = all.filter(|need| matches!(need, Need::Body(_))).collect();
            !bodies.is_empty() && bodies.iter().all(|body| needs.contains(body))
        })
    }

    fn mentions(&self, module: usize) -> &'a Mentions {
        self.library.modules.get(module).map_or(self.solver, |module| &module.mentions)
    }

    fn needs_of_body(&self, module: usize) -> Vec<Need> {
        let mentions = self.mentions(module);
        let mut needs = Vec::new();
        for (index, import) in mentions.imports.iter().enumerate() {
            let targets = self.follow(module, &import.path, true);
            // A glob from outside the library may hold any name.
            if !import.is_reexport || targets.is_empty() {
                needs.extend(targets.into_iter().chain([Need::Import(module, index)]));
            }
        }
        for path in &mentions.paths {
            needs.extend(self.follow(module, path, false));
        }
        for (index, other) in self.library.modules.iter().enumerate() {
            for (name, _) in
                other.traits.iter().filter(|(_, members)| !members.is_disjoint(&mentions.methods))
            {
                needs.extend(self.follow(module, std::slice::from_ref(name), false));
            }
            // Inside the library, a macro is found by its place in the text, not by a path.
            let is_called = |name: &String| {
                other.local_macros.contains(name)
                    || other.exports_macro(name) && !is_standard_macro(name)
            };
            let is_own = |name: &String| self.library.modules[module].local_macros.contains(name);
            if module != SOLVER
                && mentions.macros.iter().any(|name| is_called(name) && !is_own(name))
            {
                needs.push(Need::Body(index));
            }
        }
        needs
    }

    /// What it takes for this path to work in this module. Empty if it leads outside the library.
    fn follow(&self, module: usize, path: &[String], is_import: bool) -> Vec<Need> {
        let mut walk = Walk::default();
        let ends = self.walk(module, path, &mut walk).unwrap_or_default();
        // Elsewhere, a lone name that matches a module is a variable.
        if !ends.is_empty()
            && !is_import
            && !walk.needs.iter().any(|need| matches!(need, Need::Body(_)))
        {
            return Vec::new();
        }
        let end =
            |module: usize| if module == ROOT { Need::Shell(ROOT) } else { Need::Body(module) };
        walk.needs.extend(ends.into_iter().filter(|_| is_import).map(end));
        walk.needs
    }

    /// The modules that the path names, or none if it names an item. `None` if it names nothing.
    fn walk(&self, start: usize, path: &[String], walk: &mut Walk) -> Option<Vec<usize>> {
        let mut modules = vec![start];
        let mut has_item = false;
        let known = walk.needs.len();
        for (step, name) in path.iter().enumerate() {
            let mut next = Vec::new();
            for module in modules {
                let found = self.look_up(module, name, step > 0, walk);
                has_item |= found.as_ref().is_some_and(Vec::is_empty);
                next.extend(found.unwrap_or_default());
            }
            next.dedup();
            modules = next;
        }
        if modules.is_empty() && !has_item {
            walk.needs.truncate(known);
            return None;
        }
        Some(modules)
    }

    /// One step of `walk`. `is_expected` says that the name cannot come from outside the module.
    fn look_up(
        &self,
        module: usize,
        name: &str,
        is_expected: bool,
        walk: &mut Walk,
    ) -> Option<Vec<usize>> {
        let own = self.library.modules.get(module);
        match (name, own) {
            ("self", _) | ("crate" | "super", None) => return Some(vec![module]),
            ("lib", None) | ("crate", _) => return Some(vec![ROOT]),
            ("super", Some(own)) => return Some(Vec::from_iter(own.parent)),
            _ => {}
        }
        let mut found = None;
        let mut add = |modules: Vec<usize>, need: Need, walk: &mut Walk| {
            found.get_or_insert_with(Vec::new).extend(modules);
            walk.needs.push(need);
        };
        for (index, other) in self.library.modules.iter().enumerate() {
            if other.parent == Some(module) && other.name == name {
                add(vec![index], Need::Shell(index), walk);
            }
            if index == module && other.defines.contains(name)
                || (module == ROOT || index == module) && other.exports_macro(name)
            {
                add(Vec::new(), Need::Body(index), walk);
            }
        }
        for (index, import) in self.mentions(module).imports.iter().enumerate() {
            let is_glob =
                import.name == "*" && walk.searched.insert((module, index, name.to_owned()));
            if !is_glob && import.name != name || walk.open.contains(&(module, index)) {
                continue;
            }
            walk.open.push((module, index));
            let path = import.path.iter().cloned().chain(is_glob.then(|| name.to_owned()));
            // A name that comes from outside the library still needs its `use`.
            match self.walk(module, &Vec::from_iter(path), walk) {
                None if is_glob || module == SOLVER => {}
                modules => add(modules.unwrap_or_default(), Need::Import(module, index), walk),
            }
            walk.open.pop();
        }
        if found.is_none() && is_expected && own.is_some_and(|own| own.has_macro_items) {
            walk.needs.push(Need::Body(module));
            return Some(Vec::new());
        }
        found
    }
}

/// What follows `lib`, `crate::lib` or `super::lib` at the start of a solver's path.
pub fn after_lib(path: &[String]) -> Option<&[String]> {
    let start = path.iter().position(|name| !matches!(&**name, "crate" | "super" | "self"))?;
    (path[start] == "lib").then(|| &path[start + 1..])
}

/// A library may export its own version of these, and its other modules still mean the usual one.
pub fn is_standard_macro(name: &str) -> bool {
    [
        "print",
        "println",
        "eprint",
        "eprintln",
        "dbg",
        "assert",
        "assert_eq",
        "vec",
        "format",
        "write",
        "writeln",
    ]
    .contains(&name)
}
