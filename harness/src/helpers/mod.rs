//! Other people's programs: the clone of testcase.ac, other languages, references, validators and
//! checkers. [`Programs`] chooses them for one problem, and builds and vets each when it is needed.

mod first_cases;
mod foreign;
mod helper;
mod memo;
mod notice;
mod opinions;
mod package;
mod programs;
mod reference;
mod setup;
mod taking;
mod validator;
mod vetting;

pub use first_cases::add_first_cases;
pub use foreign::toolchains::{Foreign, Language, Testlib};
pub use foreign::{build as build_foreign, missing_toolchains};
pub use helper::{Helper, Owner, Session, is_native, mix};
pub use memo::Memo;
pub use notice::Warnings;
pub use package::{Package, origin_of};
pub use programs::{OwnReference, Programs, judge_for_cases};
pub use reference::{Answer, Reference};
pub use setup::{CloneFolder, URL};
pub use taking::{take_samples, take_settings};
