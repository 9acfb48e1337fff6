//! Puts text on the clipboard, by way of the system's own tool, or else of tmux or the terminal.
//!
//! On X11 and Wayland the clipboard lives only as long as some process serves it. These tools
//! leave one behind, where a library would lose the text as we exit.

use std::env;
use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::build::compiler::locate;
use crate::run::sys;

/// `clip.exe` would read our UTF-8 in the console's code page.
const POWERSHELL: &str = "Set-Clipboard -Value ([IO.StreamReader]::new(\
    [Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())";

/// Why the text is not known to be on the clipboard.
#[derive(Clone, Copy)]
pub enum NotCopied {
    NoTool,
    /// This tool is installed, but there is no display for it.
    NoDisplay(&'static str),
    Failed(&'static str),
    /// It is in tmux's buffer, and tmux may have passed it on to the terminal.
    InTmux,
    /// A terminal does not say whether it has obeyed.
    SentToTerminal,
}

fn set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !value.is_empty())
}

/// `to_terminal` sends an escape sequence, and says whether there is a terminal.
pub fn copy(text: &[u8], to_terminal: fn(&str) -> bool) -> Result<(), NotCopied> {
    let Err(why) = with_a_tool(text) else { return Ok(()) };
    // `-w` passes the text on. It came with tmux 3.2.
    let tmux: [&[&str]; 2] = [&["load-buffer", "-w", "-"], &["load-buffer", "-"]];
    if set("TMUX") && tmux.iter().any(|args| feed("tmux", args, text).unwrap_or(false)) {
        return Err(NotCopied::InTmux);
    }
    let osc_52 = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    Err(if to_terminal(&osc_52) { NotCopied::SentToTerminal } else { why })
}

fn with_a_tool(text: &[u8]) -> Result<(), NotCopied> {
    // Over SSH, the system's own clipboard is that of another computer. A display is forwarded.
    let is_local = !set("SSH_CONNECTION") && !set("SSH_TTY");
    let windows = cfg!(windows) || set("WSL_DISTRO_NAME") || set("WSL_INTEROP");
    let tools: [(bool, &'static str, &[&str]); 5] = [
        (is_local && cfg!(target_os = "macos"), "pbcopy", &[]),
        (
            is_local && windows,
            "powershell.exe",
            &["-NoProfile", "-NonInteractive", "-Command", POWERSHELL],
        ),
        (set("WAYLAND_DISPLAY"), "wl-copy", &["--type", "text/plain;charset=utf-8"]),
        (set("DISPLAY"), "xclip", &["-selection", "clipboard"]),
        (set("DISPLAY"), "xsel", &["--clipboard", "--input"]),
    ];
    let installed =
        Vec::from_iter(tools.iter().filter(|(_, tool, _)| locate(tool.as_ref()).is_some()));
    let mut failed = None;
    for (_, tool, args) in installed.iter().filter(|(is_usable, ..)| *is_usable) {
        if feed(tool, args, text).unwrap_or(false) {
            return Ok(());
        }
        failed = Some(*tool);
    }
    let has_display = set("DISPLAY") || set("WAYLAND_DISPLAY");
    Err(match (failed, installed.last()) {
        (Some(tool), _) => NotCopied::Failed(tool),
        (None, Some((_, tool, _))) if !has_display => NotCopied::NoDisplay(tool),
        (None, _) => NotCopied::NoTool,
    })
}

fn feed(tool: &str, args: &[&str], text: &[u8]) -> io::Result<bool> {
    // A file, so that a tool that never reads cannot block us.
    let mut input = tempfile::tempfile()?;
    input.write_all(text)?;
    input.rewind()?;
    let mut command = Command::new(tool);
    // The process that stays behind must not hold our streams open, or a pipe would never end.
    command.args(args).stdin(input).stdout(Stdio::null()).stderr(Stdio::null());
    if cfg!(target_os = "macos") {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    sys::detach(&mut command);
    Ok(sys::wait_for_child(command.spawn()?, Duration::from_secs(10))?.success())
}
