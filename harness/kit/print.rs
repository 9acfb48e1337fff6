//! `print_line!`, and the buffer behind it.

use std::io::{self, Write};
use std::sync::Mutex;

/// Output that is not yet written. `None` while each line is written at once.
static BUFFER: Mutex<Option<Vec<u8>>> = Mutex::new(None);

/// Prints values on one line, with a blank between them and between the items of a list.
///
/// In a generator the output is buffered until its `Choices` is dropped. Elsewhere each line is
/// flushed, as an interactor needs.
#[macro_export]
macro_rules! print_line {
    ($($value:expr),* $(,)?) => {
        $crate::write_line(&[$(&$value as &dyn $crate::Print),*])
    };
}

/// What `print_line!` can print.
pub trait Print {
    /// Appends each value with a blank after it.
    fn append(&self, line: &mut Vec<u8>);
}

pub fn write_line(values: &[&dyn Print]) {
    let mut buffer = BUFFER.lock().unwrap();
    let mut unbuffered = Vec::new();
    let limit = if buffer.is_some() { 1 << 16 } else { 0 };
    let text = buffer.as_mut().unwrap_or(&mut unbuffered);
    let start = text.len();
    values.iter().for_each(|value| value.append(text));
    text.truncate(text.len().saturating_sub(1).max(start));
    text.push(b'\n');
    if text.len() > limit {
        flush(text);
    }
}

fn flush(text: &mut Vec<u8>) {
    io::stdout()
        .write_all(text)
        .expect("cannot write to standard output");
    text.clear();
}

/// `boj` gives `--unbuffered` to a generator that also uses `println!`, to keep the lines in order.
pub(crate) fn start_buffering() {
    if !std::env::args_os().any(|arg| arg == "--unbuffered") {
        BUFFER.lock().unwrap().get_or_insert_with(Vec::new);
    }
}

pub(crate) fn stop_buffering() {
    flush(&mut BUFFER.lock().unwrap().take().unwrap_or_default());
}

macro_rules! print_as_displayed {
    ($($kind:ty),*) => {$(
        impl Print for $kind {
            fn append(&self, line: &mut Vec<u8>) {
                _ = write!(line, "{self} ");
            }
        }
    )*};
}
print_as_displayed!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
print_as_displayed!(f32, f64, bool, char, str, String);

impl<T: Print + ?Sized> Print for &T {
    fn append(&self, line: &mut Vec<u8>) {
        (**self).append(line);
    }
}

impl<T: Print> Print for [T] {
    fn append(&self, line: &mut Vec<u8>) {
        self.iter().for_each(|item| item.append(line));
    }
}

impl<T: Print, const N: usize> Print for [T; N] {
    fn append(&self, line: &mut Vec<u8>) {
        self[..].append(line);
    }
}

impl<T: Print> Print for Vec<T> {
    fn append(&self, line: &mut Vec<u8>) {
        self[..].append(line);
    }
}

impl<A: Print, B: Print> Print for (A, B) {
    fn append(&self, line: &mut Vec<u8>) {
        [&self.0 as &dyn Print, &self.1].append(line);
    }
}

impl<A: Print, B: Print, C: Print> Print for (A, B, C) {
    fn append(&self, line: &mut Vec<u8>) {
        [&self.0 as &dyn Print, &self.1, &self.2].append(line);
    }
}
