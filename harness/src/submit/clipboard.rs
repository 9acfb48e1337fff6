//! Puts text on the clipboard, by way of the system's own tool.
//!
//! On X11 and Wayland the clipboard lives only as long as some process serves it. These tools
//! leave one behind, where a library would lose the text as we exit.

use std::env;
use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::run::sys;

/// `clip.exe` would read our UTF-8 in the console's code page.
const POWERSHELL: &str = "Set-Clipboard -Value ([IO.StreamReader]::new(\
    [Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd())";

/// Whether some tool took the text.
pub fn copy(text: &[u8]) -> bool {
    let set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let windows = cfg!(windows) || set("WSL_DISTRO_NAME") || set("WSL_INTEROP");
    let tools: [(bool, &str, &[&str]); 5] = [
        (cfg!(target_os = "macos"), "pbcopy", &[]),
        (windows, "powershell.exe", &["-NoProfile", "-NonInteractive", "-Command", POWERSHELL]),
        (set("WAYLAND_DISPLAY"), "wl-copy", &["--type", "text/plain;charset=utf-8"]),
        (set("DISPLAY"), "xclip", &["-selection", "clipboard"]),
        (set("DISPLAY"), "xsel", &["--clipboard", "--input"]),
    ];
    tools.iter().any(|&(usable, tool, args)| usable && feed(tool, args, text).unwrap_or(false))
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
