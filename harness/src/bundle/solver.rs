//! What a solver's own code says about the library. It goes by tokens, since it may not parse yet.

use std::collections::HashSet;

use super::names::{self, Mention};
use super::tokens::{self, Token, text_at, text_before};

pub struct Solver {
    pub mentions: HashSet<Mention>,
    /// The names that follow `lib::`.
    pub library_names: Vec<String>,
    /// What it imports whole, such as `dsu` in `use lib::dsu;` or `use lib::dsu::*;`.
    pub whole_imports: Vec<String>,
    /// The macros that it defines.
    pub macros: Vec<String>,
}

impl Solver {
    /// `None` if it does not use the library, or has a module `lib` of its own.
    pub fn read(code: &str) -> Option<Self> {
        let tokens = &tokens::read(code).0;
        let mut library_names = Vec::new();
        let mut whole_imports = Vec::new();
        let mut macros = Vec::new();
        let mut uses_library = false;
        let mut is_in_use = false;
        for (at, token) in tokens.iter().enumerate() {
            let before = text_before(tokens, at, 1);
            let after = text_at(tokens, at + 1);
            is_in_use = token.text == "use" || is_in_use && token.text != ";";
            let Some(word) = token.word() else { continue };
            if is_in_use && (after != "::" || text_at(tokens, at + 2) == "*") {
                whole_imports.push(word.to_owned());
            }
            if before == "!" && text_before(tokens, at, 2) == "macro_rules" {
                macros.push(word.to_owned());
            }
            let starts_path =
                before != "::" || matches!(text_before(tokens, at, 2), "crate" | "super" | "self");
            if word == "lib" && before == "mod" {
                return None;
            } else if word == "lib" && starts_path && (after == "::" || is_in_use) {
                uses_library = true;
                library_names.extend(names_after(&tokens[at + 1..]));
            }
        }
        uses_library.then(|| Self {
            mentions: names::mentions(tokens),
            library_names,
            whole_imports,
            macros,
        })
    }
}

/// The first name in `::a::b`, or the first names in `::{a::b, c}`.
fn names_after(tokens: &[Token]) -> Vec<String> {
    let end = match tokens::closing(tokens, 1) {
        Some(end) if tokens[0].text == "::" => end,
        _ => 0,
    };
    let mut names = Vec::new();
    let mut at = if end > 1 { 2 } else { 1 };
    while at <= end {
        if at == 1 || matches!(tokens[at - 1].text, "{" | ",") {
            names.extend(tokens[at].word().filter(|word| *word != "self").map(String::from));
        }
        at = tokens::closing(tokens, at).unwrap_or(end) + 1;
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_use_of_the_library_is_found_before_any_half_written_code() {
        let mut rng = fastrand::Rng::with_seed(1);
        let parts =
            ["lib", "::", "{", "}", "(", ",", " use ", ";", "\"", "'", "한", "!", "r#", "/*"];
        for _ in 0..5000 {
            let rest: String = (0..rng.usize(..10)).map(|_| parts[rng.usize(..14)]).collect();
            let solver =
                Solver::read(&format!("use crate::lib::{{a::{{b, c}}, d}};{rest}")).unwrap();
            assert_eq!(solver.library_names[..2], ["a", "d"], "{rest}");
        }
        assert!(Solver::read("// lib::a\nfn f(lib: u8) { other::lib::a(\"lib::a\") }").is_none());
    }
}
