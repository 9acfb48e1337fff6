//! Puts text on the clipboard, by way of the system's own tool, or else of tmux or the terminal.
//!
//! On X11 and Wayland the clipboard lives only as long as some process serves it. These tools
//! leave one behind, where a library would lose the text as we exit.

use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::build::compiler::locate;
use crate::run::sys;
use crate::util::environment::is_set;

/// `clip.exe` would read our UTF-8 in the console's code page.
const POWERSHELL: &str = "Set-Clipboard -Value ([IO.StreamReader]::new(\
    [Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())";

/// Why no tool of the system has put the text on the clipboard.
#[derive(Clone, Copy)]
pub enum NoClipboard {
    /// There is a desktop, but no tool for it.
    NoTool,
    /// There is no desktop, or it is on another computer.
    NoDisplay,
    Failed(&'static str),
}

/// Where the text went instead. Neither says whether it has reached the clipboard.
#[derive(Clone, Copy)]
pub enum Fallback {
    Tmux,
    Terminal,
}

#[derive(Clone, Copy)]
pub struct NotCopied {
    pub why: NoClipboard,
    pub fallback: Option<Fallback>,
}

/// `to_terminal` sends an escape sequence, and says whether there is a terminal.
pub fn copy(text: &[u8], to_terminal: fn(&str) -> bool) -> Result<(), NotCopied> {
    with_a_tool(text).map_err(|why| NotCopied { why, fallback: without_a_tool(text, to_terminal) })
}

fn without_a_tool(text: &[u8], to_terminal: fn(&str) -> bool) -> Option<Fallback> {
    // `-w` passes the text on. It came with tmux 3.2.
    let tmux: [&[&str]; 2] = [&["load-buffer", "-w", "-"], &["load-buffer", "-"]];
    if is_set("TMUX") && tmux.iter().any(|args| feed("tmux", args, text).unwrap_or(false)) {
        return Some(Fallback::Tmux);
    }
    let osc_52 = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text));
    if to_terminal(&osc_52) { Some(Fallback::Terminal) } else { None }
}

fn with_a_tool(text: &[u8]) -> Result<(), NoClipboard> {
    // Over SSH, the system's own clipboard is that of another computer. A display is forwarded.
    let is_local = !is_set("SSH_CONNECTION") && !is_set("SSH_TTY");
    let windows = cfg!(windows) || is_set("WSL_DISTRO_NAME") || is_set("WSL_INTEROP");
    let tools: [(bool, &'static str, &[&str]); 5] = [
        (is_local && cfg!(target_os = "macos"), "pbcopy", &[]),
        (
            is_local && windows,
            "powershell.exe",
            &["-NoProfile", "-NonInteractive", "-Command", POWERSHELL],
        ),
        (is_set("WAYLAND_DISPLAY"), "wl-copy", &["--type", "text/plain;charset=utf-8"]),
        (is_set("DISPLAY"), "xclip", &["-selection", "clipboard"]),
        (is_set("DISPLAY"), "xsel", &["--clipboard", "--input"]),
    ];
    let has_display = is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    let mut why = if has_display { NoClipboard::NoTool } else { NoClipboard::NoDisplay };
    for (is_usable, tool, args) in tools {
        if is_usable && locate(tool.as_ref()).is_some() {
            if feed(tool, args, text).unwrap_or(false) {
                return Ok(());
            }
            why = NoClipboard::Failed(tool);
        }
    }
    Err(why)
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
