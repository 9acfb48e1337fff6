//! Carries what one program writes to the other, and keeps the end of their dialogue.
//!
//! With us in between, no program ever gets a broken pipe, and we choose when it sees the end of
//! its input. That is why a verdict does not depend on which program exits first.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use crate::util::pool::lock;
use crate::workspace::problem::Role;

const LINES: usize = 14;
const LINE_BYTES: usize = 200;

/// The last lines that the two programs wrote.
#[derive(Clone, Default)]
pub struct Dialogue {
    pub lines: VecDeque<Utterance>,
    /// How many lines came before those.
    pub earlier: u64,
    pub solver_bytes: u64,
    pub all_bytes: u64,
}

#[derive(Clone)]
pub struct Utterance {
    pub speaker: Role,
    pub text: Vec<u8>,
    /// Whether the line was longer than `text`.
    pub cut: bool,
    ended: bool,
}

impl Dialogue {
    fn add(&mut self, speaker: Role, bytes: &[u8]) {
        self.all_bytes += bytes.len() as u64;
        self.solver_bytes += if speaker == Role::Solver { bytes.len() as u64 } else { 0 };
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.lines.back().is_none_or(|last| last.ended || last.speaker != speaker) {
                if self.lines.len() == LINES {
                    self.earlier += 1;
                    self.lines.pop_front();
                }
                self.lines.push_back(Utterance {
                    speaker,
                    text: Vec::new(),
                    cut: false,
                    ended: false,
                });
            }
            if let Some(line) = self.lines.back_mut() {
                let text = piece.strip_suffix(b"\n").unwrap_or(piece);
                let room = LINE_BYTES - line.text.len();
                line.text.extend(&text[..text.len().min(room)]);
                line.cut = line.cut || text.len() > room;
                line.ended = text.len() < piece.len();
            }
        }
    }
}

/// The two ends of a new pipe: the one to read, and the one to write.
pub fn pipe() -> io::Result<(File, File)> {
    #[cfg(unix)]
    use std::os::fd::OwnedFd as Owned;
    #[cfg(windows)]
    use std::os::windows::io::OwnedHandle as Owned;
    let (reader, writer) = io::pipe()?;
    Ok((Owned::from(reader).into(), Owned::from(writer).into()))
}

/// Copies on a new thread until the speaker's output ends. The listener's input stays open for as
/// long as the handle is kept.
pub fn start(
    speaker: Role,
    mut from: File,
    mut to: File,
    dialogue: &Arc<Mutex<Dialogue>>,
) -> io::Result<JoinHandle<File>> {
    let dialogue = Arc::clone(dialogue);
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match from.read(&mut buffer) {
                Ok(length @ 1..) => {
                    lock(&dialogue).add(speaker, &buffer[..length]);
                    // If the listener has gone, the speaker may still finish in peace.
                    _ = to.write_all(&buffer[..length]);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return to,
            }
        }
    })
}
