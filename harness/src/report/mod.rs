//! Words the results of judging. Nothing here decides a verdict or an exit code.

mod advice;
mod columns;
pub mod evidence;
pub mod json;
pub mod progress;
pub mod reason;
mod results;
pub mod style;
pub mod summary;

pub use advice::{
    harmless_overflow, repeat, setup_would_add, stderr_warning, watching, write_tool,
};
pub use columns::{heading, size, usage};
pub use results::{Report, Unchecked, compile_error, passing_stderr};
