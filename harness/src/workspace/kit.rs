//! `boj-kit`, the crate for generators, checkers and interactors.

/// Whether a program names the kit.
pub fn is_used_by(code: &[u8]) -> bool {
    memchr::memmem::find(code, b"boj_kit").is_some()
}
