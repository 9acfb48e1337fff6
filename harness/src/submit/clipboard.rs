//! Puts text on the clipboard, by way of the system's own tool.
//!
//! On X11 and Wayland the clipboard lives only as long as some process serves it. These tools
//! leave one behind, where a library would lose the text as we exit.

use std::env;
use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::build::compiler::locate;
use crate::run::sys;

/// `clip.exe` would read our UTF-8 in the console's code page.
const POWERSHELL: &str = "Set-Clipboard -Value ([IO.StreamReader]::new(\
    [Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())";

/// Why the text is not on the clipboard.
#[derive(Clone, Copy)]
pub enum NotCopied {
    NoTool,
    /// This tool is installed, but there is no display for it.
    NoDisplay(&'static str),
    Failed(&'static str),
}

pub fn copy(text: &[u8]) -> Result<(), NotCopied> {
    let set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let windows = cfg!(windows) || set("WSL_DISTRO_NAME") || set("WSL_INTEROP");
    let tools: [(bool, &'static str, &[&str]); 5] = [
        (cfg!(target_os = "macos"), "pbcopy", &[]),
        (windows, "powershell.exe", &["-NoProfile", "-NonInteractive", "-Command", POWERSHELL]),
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
