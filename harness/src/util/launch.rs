//! How this user starts us, so that a hint names a command that they can paste.

use std::env;

/// What stands before a command's name: `just`, `cargo boj` or `boj`.
pub fn boj() -> &'static str {
    // The justfile sets the first variable, and Cargo sets the second.
    if env::var_os("BOJ_RECIPE").is_some() { "just" } else { without_recipes() }
}

/// Like [`boj`], for a command that has no recipe.
pub fn without_recipes() -> &'static str {
    if env::var_os("CARGO_MANIFEST_DIR").is_some() { "cargo boj" } else { "boj" }
}
