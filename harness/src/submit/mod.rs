//! The last steps before the submit form: checks of the source and of untidy input, and the clipboard.

pub mod checks;
pub mod clipboard;
mod firewall;
pub mod report;
pub mod untidy;
