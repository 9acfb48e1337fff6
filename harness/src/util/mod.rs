//! Files, text and threads. Nothing here knows about problems or verdicts.

pub mod decode;
pub mod environment;
pub mod files;
pub mod language;
pub mod launch;
pub mod moves;
pub mod pool;
pub mod temporary;
pub mod text;
pub mod warnings;
