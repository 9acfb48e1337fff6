//! The quick way to accept an output: eight bytes at a time, with the answer as it was saved.
//!
//! It knows only CRLF and one blank at a line's end. Whatever it does not accept goes on to
//! `compare`, which has all the rules.

use std::io::{self, Read};

/// Enough to see past a word, a blank and a CRLF.
const LOOK_AHEAD: usize = 16;

/// A stream with its next bytes in view.
struct Window<'a> {
    source: &'a mut dyn Read,
    bytes: Vec<u8>,
    at: usize,
    /// The number of line breaks that were added after the stream's end, if that is in view.
    padding: usize,
}

impl Window<'_> {
    fn refill(&mut self, block: usize) -> io::Result<()> {
        self.bytes.drain(..self.at);
        self.at = 0;
        let wanted = (block + LOOK_AHEAD).saturating_sub(self.bytes.len());
        if self.padding == 0
            && self.source.take(wanted as u64).read_to_end(&mut self.bytes)? < wanted
        {
            // White space at the very end does not count, so more of it changes nothing.
            self.padding = 2 * LOOK_AHEAD;
            self.bytes.extend([b'\n'; 2 * LOOK_AHEAD]);
        }
        Ok(())
    }
}

/// Whether the output is surely AC. `block` is how many bytes are read at a time.
pub fn plainly_matches(
    answer: &mut dyn Read,
    output: &mut dyn Read,
    block: usize,
) -> io::Result<bool> {
    let mut answer = Window { source: answer, bytes: Vec::new(), at: 0, padding: 0 };
    let mut output = Window { source: output, bytes: Vec::new(), at: 0, padding: 0 };
    loop {
        answer.refill(block)?;
        output.refill(block)?;
        let (mut a, mut b) = (&answer.bytes[..], &output.bytes[..]);
        if a.len() < LOOK_AHEAD || b.len() < LOOK_AHEAD {
            let is_blank = |rest: &[u8]| rest.iter().all(|byte| b" \r\n".contains(byte));
            return Ok(answer.padding > 0 && output.padding > 0 && is_blank(a) && is_blank(b));
        }
        let shared = a.len().min(b.len());
        if a[..shared] == b[..shared] {
            (a, b) = (&a[shared..], &b[shared..]);
        }
        while let (Some(x), Some(y)) =
            (a.first_chunk::<LOOK_AHEAD>(), b.first_chunk::<LOOK_AHEAD>())
        {
            let differing = (u128::from_le_bytes(*x) ^ u128::from_le_bytes(*y)) as u64;
            let same = differing.trailing_zeros() as usize / 8;
            (a, b) = (&a[same..], &b[same..]);
            if same < 8 {
                match (after_line_end(a), after_line_end(b)) {
                    (Some(x), Some(y)) => (a, b) = (x, y),
                    _ => return Ok(false),
                }
            }
        }
        (answer.at, output.at) = (answer.bytes.len() - a.len(), output.bytes.len() - b.len());
    }
}

#[inline]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r' | b' ', b'\n', rest @ ..] | [b' ', b'\r', b'\n', rest @ ..] => {
            Some(rest)
        }
        _ => None,
    }
}
