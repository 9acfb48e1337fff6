//! The quick way to accept an output: no tokens, and the answer as it was saved.
//!
//! It knows only CRLF and one blank at a line's end. Whatever it does not accept goes on to
//! `compare`, which has all the rules.

use std::io::{self, Read};

/// Enough to see a blank and a CRLF.
const LOOK_AHEAD: usize = 3;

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
        let Some((in_answer, in_output)) = matching_start(a, b) else { return Ok(false) };
        answer.at = answer.bytes.len() - a.len() + in_answer;
        output.at = output.bytes.len() - b.len() + in_output;
    }
}

/// How many bytes of each were matched before one of them nearly ran out. The loop uses plain
/// indices, because the build that `cargo boj` runs does not inline calls.
fn matching_start(a: &[u8], b: &[u8]) -> Option<(usize, usize)> {
    let (mut i, mut j, a_length, b_length) = (0, 0, a.len(), b.len());
    while i + LOOK_AHEAD <= a_length && j + LOOK_AHEAD <= b_length {
        if a[i] != b[j] {
            (i, j) = (line_feed_at(a, i), line_feed_at(b, j));
            if a[i] != b'\n' || b[j] != b'\n' {
                return None;
            }
        }
        (i, j) = (i + 1, j + 1);
    }
    Some((i, j))
}

/// Where the LF must be, if a line ends here: after one blank and one CR at most.
#[inline(always)]
fn line_feed_at(text: &[u8], at: usize) -> usize {
    let at = at + (text[at] == b' ') as usize;
    at + (text[at] == b'\r') as usize
}
