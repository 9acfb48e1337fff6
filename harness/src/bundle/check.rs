//! Asks the compiler whether a file with its block compiles, and remembers the answer.

use std::fs;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_128;

use crate::build::BuildError;
use crate::build::Builder;
use crate::build::CompileError;
use crate::util::files::{self, Existing};
use crate::workspace::problem::Source;

/// The compiler's errors for `code` in the place of this source, if it has any.
pub fn errors(builder: &Builder, source: &Source, code: &str) -> Result<Option<String>> {
    let key = format!("{} {} {:?} {code}", builder.compiler.identity, source.edition, source.role);
    let name = format!("{:032x}", xxh3_128(key.as_bytes()));
    let memo = builder.workspace.cache_folder().join("bundled").join(name);
    if let Ok(errors) = fs::read_to_string(&memo) {
        return Ok(Some(errors).filter(|errors| !errors.is_empty()));
    }
    let error = match builder.type_check(source, code.as_bytes()) {
        Ok(()) => None,
        Err(BuildError::Source(error)) => Some(error),
        Err(BuildError::Machine(error)) => return Err(error),
    };
    let errors = error.as_ref().map(CompileError::to_string);
    if !matches!(error, Some(CompileError::TooSlow { .. })) {
        _ = files::write(
            &memo,
            errors.as_deref().unwrap_or_default().as_bytes(),
            Existing::Replace,
        );
    }
    Ok(errors)
}
