//! Your own library. Declare each module here, as in `pub mod dsu;`.
//!
//! `boj bundle` copies the modules that a solver uses into that solver's file.
