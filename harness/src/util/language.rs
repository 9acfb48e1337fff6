//! Chooses between English and Korean.

use std::env;
use std::sync::OnceLock;

static IS_KOREAN: OnceLock<bool> = OnceLock::new();

/// A sentence in the user's language. It takes both versions, so a missing one does not compile.
/// Named arguments may follow, as in `format!`.
macro_rules! tr {
    ($english:literal, $korean:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        $(let $name = $value;)*
        if $crate::util::language::is_korean() { format!($korean) } else { format!($english) }
    }};
}
pub(crate) use tr;

/// For output that programs read. Call it before any sentence is made.
pub fn use_english() {
    _ = IS_KOREAN.set(false);
}

pub fn is_korean() -> bool {
    *IS_KOREAN.get_or_init(is_korean_chosen)
}

/// Unlike [`is_korean`], this leaves [`use_english`] possible.
pub fn is_korean_chosen() -> bool {
    let variable = |name: &&str| env::var(name).ok().filter(|value| !value.is_empty());
    // Windows has no such variables, unless a Unix shell has set them.
    let chosen = ["BOJ_LANG", "LC_ALL", "LC_MESSAGES", "LANG"].iter().find_map(variable);
    let locale = chosen.or_else(sys_locale::get_locale).unwrap_or_default().to_ascii_lowercase();
    matches!(locale.split(['_', '-', '.', '@']).next(), Some("ko" | "korean"))
}
