//! Warnings that wait until a command has done its work.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::pool::lock;

#[derive(Default)]
pub struct Warnings(Mutex<Vec<Warning>>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Warning {
    /// Only the first warning on a subject is shown.
    pub subject: String,
    pub text: String,
}

impl Warnings {
    /// The same text is shown once.
    pub fn add(&self, text: String) {
        self.add_once(text.clone(), text);
    }

    /// For something that may happen on every input, each time with another text.
    pub fn add_once(&self, subject: String, text: String) {
        let mut all = lock(&self.0);
        if all.iter().all(|known| known.subject != subject) {
            all.push(Warning { subject, text });
        }
    }

    pub fn all(&self) -> Vec<Warning> {
        lock(&self.0).clone()
    }

    pub fn texts(&self) -> Vec<String> {
        self.all().into_iter().map(|warning| warning.text).collect()
    }
}
