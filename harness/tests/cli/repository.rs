//! Rules of the repository itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{TokenStream, TokenTree};

use crate::support::{ECHO, Workspace, files_under, repository};

/// Each of these may use only those before it.
const LAYERS: [&str; 13] = [
    "util",
    "workspace",
    "run",
    "build",
    "toolchains",
    "judge",
    "report",
    "testcase_ac",
    "problem_judge",
    "from_validator",
    "test_set",
    "explain",
    "stress",
];
/// These may use all the layers, but not each other.
const FEATURES: [&str; 5] = ["bundle", "draft", "import", "snapshot", "submit"];

type Module = Vec<String>;

/// The code of each file under `harness/src`, by its module's path.
fn modules() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    for (path, code) in files_under(&repository().join("harness/src")) {
        if path.extension().is_some_and(|ending| ending == "rs") && path.iter().count() > 1 {
            let stem = path.with_extension("");
            let parts = stem.iter().map(|part| part.to_str().unwrap().to_owned());
            let module = parts.filter(|part| part != "mod").collect();
            modules.insert(module, String::from_utf8(code).unwrap());
        }
    }
    modules
}

/// Adds each path in the tokens, after `prefix`. `a::{b, c}` gives `a::b` and `a::c`.
fn add_paths(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Module>) {
    let mut path = prefix.to_vec();
    let mut goes_on = true;
    for token in tokens {
        if let TokenTree::Punct(mark) = &token
            && mark.as_char() == ':'
        {
            goes_on |= mark.spacing() == proc_macro2::Spacing::Joint;
            continue;
        }
        if !goes_on {
            paths.push(std::mem::replace(&mut path, prefix.to_vec()));
        }
        goes_on = false;
        match token {
            TokenTree::Ident(word) => path.push(word.to_string()),
            TokenTree::Group(group) => add_paths(group.stream(), &path, paths),
            _ => {}
        }
    }
    paths.push(path);
}

/// What the code outside its tests names through `crate::` or `super::`, from the crate's root.
fn used_by(module: &[String], code: &str) -> BTreeSet<Module> {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut paths = Vec::new();
    add_paths(code.parse().unwrap(), &[], &mut paths);
    let absolute = |path: Module| match &**path.first()? {
        "crate" => Some(path[1..].to_vec()),
        "super" => Some([&module[..module.len() - 1], &path[1..]].concat()),
        _ => None,
    };
    paths.into_iter().filter_map(absolute).filter(|path| !path.is_empty()).collect()
}

#[test]
fn grouped_imports_are_seen() {
    let used = used_by(&["a".into(), "b".into()], "use crate::{x, y::{self, z}}; use super::c;");
    let used = Vec::from_iter(used.iter().map(|path| path.join("::")));
    assert!(["x", "y::z", "a::c"].iter().all(|path| used.contains(&path.to_string())), "{used:?}");
}

#[test]
fn each_folder_uses_only_lower_layers_and_only_commands_prints() {
    for (module, code) in modules() {
        let allowed = match &*module[0] {
            "commands" => continue,
            folder if FEATURES.contains(&folder) => LAYERS.to_vec(),
            folder => LAYERS[..LAYERS.iter().position(|layer| *layer == folder).unwrap()].to_vec(),
        };
        for path in used_by(&module, &code) {
            assert!(path[0] == module[0] || allowed.contains(&&*path[0]), "{module:?}: {path:?}");
        }
        for text in ["println!(", "io::stdout()", "anstream::stdout"] {
            assert!(!code.contains(text), "{module:?} has {text}");
        }
    }
}

#[test]
fn the_insides_of_the_large_folders_are_private() {
    let closed = ["judge", "testcase_ac", "problem_judge", "from_validator", "stress", "import"];
    for (module, code) in modules() {
        if matches!(&module[..], [name] if closed.contains(&&**name)) {
            assert!(!code.replace("pub mod report;", "").contains("pub mod"), "{module:?}");
        }
    }
}

/// A `mod.rs` and the files inside its folder may use each other.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let file_of = |path: &Module| {
        let mut starts = (1..=path.len()).rev().map(|length| path[..length].to_vec());
        starts.find(|start| modules.contains_key(start))
    };
    let mut uses = BTreeMap::new();
    for (module, code) in &modules {
        let files = Vec::from_iter(used_by(module, code).iter().filter_map(file_of));
        let files = files.into_iter().filter(|file| !module.starts_with(file));
        uses.insert(module.clone(), BTreeSet::from_iter(files));
    }
    // Only files in a circle, or that use one, are never free to be taken away.
    while let Some(free) =
        uses.keys().find(|file| uses[*file].iter().all(|f| !uses.contains_key(f)))
    {
        uses.remove(&free.clone());
    }
    assert!(uses.is_empty(), "{:?}", uses.keys());
}

#[test]
fn init_writes_the_recipes_and_lints_that_a_clone_has() {
    let workspace = Workspace::new();
    let ours =
        |name: &str| fs::read_to_string(repository().join(name)).unwrap().replace("\r\n", "\n");
    let recipes = workspace.read("justfile");
    assert!(
        ours("justfile")
            .replace("{{ boj }}", "boj")
            .contains(&recipes[recipes.find("_list").unwrap()..])
    );
    let [theirs, ours] = [workspace.read("Cargo.toml"), ours("Cargo.toml")]
        .map(|text| text.parse::<toml_edit::DocumentMut>().unwrap());
    for key in ["resolver", "package"] {
        assert_eq!(theirs["workspace"][key].to_string(), ours["workspace"][key].to_string());
    }
    let lints =
        |document: &toml_edit::DocumentMut| document["workspace"]["lints"]["clippy"].to_string();
    assert_eq!(lints(&theirs), lints(&ours));
}

/// Runs each `boj` line of a README's shell blocks, on a made-up page and a made-up testcase.ac.
#[test]
fn the_walk_through_of_each_readme_works() {
    let page = include_str!("../fixtures/page.html").replace("91234", "9465");
    let echo = format!("fn main() {{ {ECHO} }}");
    for name in ["README.md", "README.ko.md"] {
        let mut workspace = Workspace::new();
        workspace.root = workspace.outside.path().to_owned();
        workspace.write("9465.html", &page);
        workspace.write("testcase-ac/testcase/boj/9465/correct.rs", &echo);
        workspace.write("testcase-ac/testcase/boj/9465/testcase_1.txt", "1\n");
        let readme = fs::read_to_string(repository().join(name)).unwrap();
        let blocks = readme.split("```sh").skip(1).flat_map(|block| block.split("```").next());
        let mut last = String::new();
        for line in blocks.flat_map(str::lines).flat_map(|line| line.split('#').next()) {
            match Vec::from_iter(line.split_whitespace())[..] {
                ["cd", folder] => workspace.root.push(folder),
                // A test must not use the network.
                ["boj", "setup"] => _ = workspace.boj("setup ../testcase-ac").exits(0),
                // A test must not replace what is on the clipboard.
                ["boj", "submit", id] => {
                    last = workspace.boj("submit").args([id, "--print"]).exits(0).stdout
                }
                ["boj", command, ref rest @ ..] => {
                    workspace.boj(command).args(rest).exits(0);
                    if command == "import" {
                        workspace.write("crates/boj-9465/src/main.rs", &echo);
                    }
                }
                _ => {}
            }
        }
        assert!(last == echo && workspace.has("harness/snapshots/9465.snap"), "{name}");
    }
}
