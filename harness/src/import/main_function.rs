//! Tells a program from a library file: only a program has a `main`.

use std::path::Path;

use anyhow::Result;
use rustc_lexer::TokenKind::{BlockComment, CloseBrace, LineComment, OpenBrace, Whitespace};

use crate::util::decode::decode;
use crate::util::files;

/// Far above the 512 KB that BOJ takes.
const MAX_MEGABYTES: u64 = 16;

pub fn read_source(path: &Path) -> Result<Vec<u8>> {
    files::read_limited(files::stream(path)?, MAX_MEGABYTES)
}

/// It reads only tokens, so a solution that does not compile still counts.
pub fn is_in(source: &[u8]) -> Result<bool> {
    let mut code = Vec::new();
    decode(source, &mut code)?;
    Ok(has_main(&String::from_utf8_lossy(&code)))
}

fn has_main(mut code: &str) -> bool {
    let mut depth = 0_usize;
    let mut is_in_macro = false;
    let mut previous = "";
    while !code.is_empty() {
        let token = rustc_lexer::first_token(code);
        let (text, rest) = code.split_at(token.len);
        code = rest;
        match (token.kind, text) {
            (Whitespace | LineComment | BlockComment { .. }, _) => continue,
            (OpenBrace, _) => depth += 1,
            (CloseBrace, _) => {
                depth = depth.saturating_sub(1);
                is_in_macro &= depth > 0;
            }
            (_, "macro_rules") if depth == 0 => is_in_macro = true,
            // `#![no_main]` marks a program with an entry point of its own.
            (_, "no_main") if previous == "[" => return true,
            (_, "main") if previous == "fn" && (depth == 0 || is_in_macro) => return true,
            _ => {}
        }
        previous = text;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_main_counts_whatever_stands_around_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let others = [
            "// fn main() {\n",
            "/* fn main() {} */",
            "const A: &str = \"fn main() {\";",
            "const B: char = '{';",
            "fn main_loop() {}",
            "impl A { fn main() {} }",
            "mod example { pub fn main() {} }",
            "macro_rules! twice { () => {} }",
        ];
        let mains = [
            "fn main() {}",
            "pub fn\nmain () -> () {}",
            "#![no_main]",
            "macro_rules! program { () => { fn main() {} } }",
        ];
        for _ in 0..1000 {
            let mut parts = Vec::from_iter((0..4).map(|_| others[rng.usize(..others.len())]));
            assert!(!has_main(&parts.concat()), "{parts:?}");
            parts.insert(rng.usize(..=4), mains[rng.usize(..mains.len())]);
            assert!(has_main(&parts.concat()), "{parts:?}");
        }
    }
}
