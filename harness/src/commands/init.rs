//! `boj init`: makes an empty workspace for an installed `boj`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::term;
use crate::judge::verdict::Status;
use crate::report::style;
use crate::run::sys::interrupt;
use crate::util::files::{self, Existing};
use crate::util::text::{self, display_path};

/// Cargo refuses a `crates/*` that matches nothing, and Git keeps no empty folder: hence
/// `.gitkeep`.
const FILES: [(&str, &str); 6] = [
    ("crates/.gitkeep", ""),
    (".gitignore", "/target/\n"),
    (".gitattributes", "# Cases are data: Git must not change a byte of them.\ncases/** -text\n"),
    (".vscode/settings.json", "{\n  \"rust-analyzer.check.workspace\": false\n}\n"),
    ("justfile", include_str!("../../templates/workspace/justfile")),
    ("Cargo.toml", include_str!("../../templates/workspace/manifest.toml")),
];

/// Make an empty workspace
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj init my-problems")]
pub struct Args {
    /// The folder, which need not exist
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    interrupt::catch();
    let root = std::path::absolute(&args.dir)?;
    let taken = FILES.iter().map(|(name, _)| root.join(name)).filter(|path| files::exists(path));
    let taken = text::some_of(taken.map(|path| display_path(&path)));
    ensure!(taken.is_empty(), "nothing was written, so as not to overwrite {taken}");
    files::create_folder(&root.join("cases"))?;
    for (name, content) in FILES {
        files::write(&root.join(name), content.as_bytes(), Existing::Refuse)?;
    }
    let (created, root) = (style::paint(style::GOOD, "created"), display_path(&root));
    term::out(format!(
        "{created} a workspace in {root}\nNext, in there: `boj new ID` or `boj import FILE`"
    ))?;
    Ok(Status::Success)
}
