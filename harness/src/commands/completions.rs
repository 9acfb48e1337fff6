//! `boj completions`: prints a shell's completion script.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::term;
use crate::judge::Status;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  boj completions fish > ~/.config/fish/completions/boj.fish")]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

/// clap knows only what is fixed. These ask `boj case-names` for the value of `--case`.
const BASH: &str = r#"
_boj_with_cases() {
    [[ $3 == --case ]] || { _boj "$@"; return; }
    local name
    COMPREPLY=()
    while IFS= read -r name; do
        [[ $name == "$2"* ]] && COMPREPLY+=("$(printf %q "$name")")
    done < <(boj case-names "${COMP_WORDS[@]:2}" 2>/dev/null)
}
complete -F _boj_with_cases -o bashdefault -o default boj
"#;
const FISH: &str = "complete -c boj -n '__fish_seen_subcommand_from judge run' -l case -xa '(boj case-names (commandline -opc) 2>/dev/null)'\n";
const ZSH: &str = r#"#compdef boj

_boj_cases() {
    local names=(${(f)"$(boj case-names $words 2>/dev/null)"})
    compadd -a names
}
"#;

pub fn run(args: &Args) -> Result<Status> {
    // clap_complete panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "boj", &mut script);
    let script = String::from_utf8(script)?;
    let script = match args.shell {
        Shell::Bash => script + BASH,
        Shell::Fish => script + FISH,
        Shell::Zsh => {
            script.replace(":CASE:_default", ":CASE:_boj_cases").replacen("#compdef boj\n", ZSH, 1)
        }
        _ => script,
    };
    term::raw(script.as_bytes())?;
    Ok(Status::Success)
}
