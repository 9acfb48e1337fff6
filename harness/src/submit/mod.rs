//! The last steps before the submit form: checks of the source's text, and the clipboard.

pub mod checks;
pub mod clipboard;
mod firewall;
pub mod report;
