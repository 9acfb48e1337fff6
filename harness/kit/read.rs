//! Typed reading for checkers, interactors and brute forces.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::process::exit;
use std::str::FromStr;

/// Ends a checker or an interactor with WA. The arguments are those of `format!`.
#[macro_export]
macro_rules! reject {
    ($($message:tt)+) => {{
        eprintln!($($message)+);
        std::process::exit(1)
    }};
}

/// A type that a `Reader` can read.
pub trait Token: FromStr {
    /// What a message calls it, such as "an integer".
    const KIND: &'static str;

    fn is_legal(&self) -> bool {
        true
    }
}

macro_rules! tokens {
    ($name:literal: $($kind:ty),*) => {$(
        impl Token for $kind {
            const KIND: &'static str = $name;
        }
    )*};
}
tokens!("an integer": i8, i16, i32, i64, i128, isize);
tokens!("an integer from 0 up": u8, u16, u32, u64, u128, usize);
tokens!("one character": char);
tokens!("text": String);

impl Token for f64 {
    const KIND: &'static str = "a finite number";

    /// Every comparison with NaN is false, so NaN would slip through most checks.
    fn is_legal(&self) -> bool {
        self.is_finite()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Input,
    Answer,
    Output,
    Solver,
}

/// Reads tokens. A token of the solver's that is missing, malformed or out of range is WA. In the
/// input or the answer it is an error of the checker.
pub struct Reader {
    stream: Stream,
    source: Box<dyn BufRead>,
    tokens_read: usize,
}

impl Reader {
    /// The case's input. A brute force gets no arguments, and has it on standard input.
    pub fn input() -> Self {
        if std::env::args_os().len() == 1 {
            return Self::standard_input(Stream::Input);
        }
        Self::argument(Stream::Input, 1)
    }

    /// The case's answer. A checker that never asks for it also judges cases that have none.
    pub fn answer() -> Self {
        Self::argument(Stream::Answer, 2)
    }

    /// In a checker, what the solver printed. A token that is left over at the end is WA.
    pub fn output() -> Self {
        Self::argument(Stream::Output, 3)
    }

    /// In an interactor, what the solver prints.
    pub fn solver() -> Self {
        Self::standard_input(Stream::Solver)
    }

    fn standard_input(stream: Stream) -> Self {
        Self {
            stream,
            source: Box::new(BufReader::new(io::stdin())),
            tokens_read: 0,
        }
    }

    fn argument(stream: Stream, number: usize) -> Self {
        let Some(path) = std::env::args_os().nth(number) else {
            broken(format!("argument {number} is missing"))
        };
        match File::open(&path) {
            Ok(file) => Self {
                stream,
                source: Box::new(BufReader::new(file)),
                tokens_read: 0,
            },
            Err(error) if stream == Stream::Answer && error.kind() == ErrorKind::NotFound => {
                eprintln!("boj-kit: needs the answer");
                exit(3)
            }
            Err(error) => broken(format!("cannot read {path:?}: {error}")),
        }
    }

    /// The next token.
    pub fn read<T: Token>(&mut self) -> T {
        let Some(token) = self.token() else {
            self.fail(format!("is missing; expected {}", T::KIND))
        };
        match token.parse().ok().filter(T::is_legal) {
            Some(value) => value,
            None => self.fail(format!("is {}; expected {}", quoted(&token), T::KIND)),
        }
    }

    /// The next token, which must be in `low..=high`.
    pub fn within<T: Token + PartialOrd + Display>(&mut self, low: T, high: T) -> T {
        match self.read() {
            value if low <= value && value <= high => value,
            value => self.fail(format!(
                "is {value}, which is out of the range {low} to {high}"
            )),
        }
    }

    /// The next `count` tokens.
    pub fn list<T: Token>(&mut self, count: usize) -> Vec<T> {
        // `count` may come from the solver, so no memory is reserved for it.
        let mut list = Vec::new();
        (0..count).for_each(|_| list.push(self.read()));
        list
    }

    /// Whether no token is left. In an interactor, this waits for the solver.
    pub fn is_at_end(&mut self) -> bool {
        while self.peek().is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.source.consume(1);
        }
        self.peek().is_none()
    }

    fn peek(&mut self) -> Option<u8> {
        self.source
            .fill_buf()
            .unwrap_or_else(|error| broken(error))
            .first()
            .copied()
    }

    fn token(&mut self) -> Option<String> {
        self.tokens_read += 1;
        if self.is_at_end() {
            return None;
        }
        let mut token = Vec::new();
        while let Some(byte) = self.peek().filter(|byte| !byte.is_ascii_whitespace()) {
            token.push(byte);
            self.source.consume(1);
        }
        Some(String::from_utf8_lossy(&token).into_owned())
    }

    fn fail(&self, what: String) -> ! {
        let number = self.tokens_read;
        match self.stream {
            Stream::Input => broken(format!("token {number} of the input {what}")),
            Stream::Answer => broken(format!("token {number} of the answer {what}")),
            Stream::Output | Stream::Solver => reject!("token {number} of the output {what}"),
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if self.stream == Stream::Output && !std::thread::panicking() {
            if let Some(token) = self.token() {
                self.fail(format!(
                    "is {}, but the output should have ended",
                    quoted(&token)
                ));
            }
        }
    }
}

/// `boj` knows this prefix, and reports ERROR instead of WA.
fn broken(message: impl Display) -> ! {
    eprintln!("boj-kit: broken: {message}");
    exit(3)
}

fn quoted(token: &str) -> String {
    format!("{:?}", token.chars().take(40).collect::<String>())
}
