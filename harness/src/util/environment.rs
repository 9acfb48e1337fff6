//! Environment variables. An empty one counts as not set.

use std::env;
use std::ffi::OsString;

pub fn value(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

pub fn is_set(name: &str) -> bool {
    value(name).is_some()
}
