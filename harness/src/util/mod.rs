//! Files, text and threads. Nothing here knows about problems or verdicts.

pub mod decode;
pub mod files;
pub mod moves;
pub mod order;
pub mod pool;
pub mod temporary;
pub mod text;
