//! Puts off a build, or other costly work, until it is needed.

use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use crate::run::sys::interrupt;

/// A value that the first thread to ask for it makes. Other threads wait for it.
pub struct Lazy<T>(OnceLock<Result<T, String>>);

impl<T> Lazy<T> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn if_made(&self) -> Option<&T> {
        self.0.get()?.as_ref().ok()
    }

    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let made = self.0.get_or_init(|| make().map_err(|error| format!("{error:#}")));
        interrupt::check()?;
        made.as_ref().map_err(|message| anyhow!("{message}"))
    }
}
