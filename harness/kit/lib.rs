//! Helpers for generators, checkers and interactors. A solver may not use them: BOJ has no crates.
//!
//! A generator takes all its randomness from one [`Choices`], and prints with [`print_line!`].
//! A checker or an interactor reads with a [`Reader`], and refuses with [`reject!`].

mod choices;
mod graphs;
mod lists;
mod print;
mod random;
mod read;

pub use choices::Choices;
#[doc(hidden)]
pub use print::write_line;
pub use print::Print;
pub use read::{Reader, Token};
