//! Reads a problem's `metadata.yaml` in testcase.ac. One bad key costs only that key.

use std::collections::HashMap;

use yaml_rust2::yaml::Hash;
use yaml_rust2::{Yaml, YamlLoader};

use super::{Path, display_path};
use crate::util::decode::NormalizedFile;
use crate::util::files;

/// The keys that we use.
#[derive(Debug, Default, PartialEq)]
pub struct Metadata {
    pub title: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<f64>,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    /// File names, each with a language version such as `cpp14`.
    pub codes: HashMap<String, String>,
    /// What could not be read.
    pub flaws: Vec<String>,
}

impl Metadata {
    /// `folder` is the problem's, in the clone. Each flaw begins with the file's path.
    pub fn read(folder: &Path) -> Self {
        let path = folder.join("metadata.yaml");
        if !files::exists(&path) {
            return Self::default();
        }
        let mut metadata = match NormalizedFile::lenient(&path).and_then(|it| files::read(&it.path))
        {
            Ok(text) => Self::parse(&String::from_utf8_lossy(&text)),
            Err(error) => Self { flaws: vec![format!("{error:#}")], ..Self::default() },
        };
        let path = display_path(&path);
        metadata.flaws.iter_mut().for_each(|flaw| *flaw = format!("{path}: {flaw}"));
        metadata
    }

    fn parse(text: &str) -> Self {
        let mut flaws = Vec::new();
        let yaml = Yaml::Hash(keys(text).unwrap_or_else(|_| keys_one_by_one(text, &mut flaws)));
        let mut limit = |key: &str| {
            let number = match &yaml[key] {
                Yaml::BadValue | Yaml::Null => return None,
                Yaml::Integer(number) => Some(*number as f64),
                Yaml::Real(text) | Yaml::String(text) => text.parse().ok(),
                _ => None,
            };
            let valid = number.filter(|number| (1.0..=1e6).contains(number));
            // 0 says that the limit is not known.
            if valid.is_none() && number != Some(0.0) {
                flaws.push(format!("{key} must be a number from 1 to 1000000"));
            }
            valid
        };
        let title = match &yaml["title"] {
            Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
            other => other.as_i64().map(|number| number.to_string()),
        };
        let code = |(file, version): (&Yaml, &Yaml)| {
            Some((file.as_str()?.to_owned(), version.as_str()?.to_owned()))
        };
        Self {
            title,
            time_limit: limit("timeLimitMs").map(|milliseconds| milliseconds / 1000.0),
            memory_limit: limit("memoryLimitMb"),
            is_special_judge: yaml["isSpecialJudge"].as_bool() == Some(true),
            is_output_only: yaml["outputOnly"].as_bool() == Some(true),
            codes: yaml["codes"].as_hash().into_iter().flatten().filter_map(code).collect(),
            flaws,
        }
    }
}

fn keys(text: &str) -> Result<Hash, String> {
    let documents = YamlLoader::load_from_str(text).map_err(|error| error.info().to_owned())?;
    match documents.into_iter().next() {
        Some(Yaml::Hash(keys)) => Ok(keys),
        None | Some(Yaml::Null) => Ok(Hash::new()),
        Some(_) => Err("it is not a key and a value".to_owned()),
    }
}

/// A key takes its line, and the indented lines after it.
fn keys_one_by_one(text: &str, flaws: &mut Vec<String>) -> Hash {
    let lines = Vec::from_iter((1..).zip(text.split_inclusive('\n')));
    let mut all = Hash::new();
    for block in lines.chunk_by(|_, (_, next)| !next.starts_with(char::is_alphanumeric)) {
        match keys(&String::from_iter(block.iter().map(|(_, line)| *line))) {
            Ok(keys) => all.extend(keys),
            Err(why) => flaws.push(format!("line {}: {why}", block[0].0)),
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn metadata_is_the_same_in_any_order_and_spelling() {
        let mut rng = fastrand::Rng::with_seed(1);
        let expected = Metadata {
            title: Some("timeLimitMs: 9".into()),
            time_limit: Some(0.5),
            memory_limit: Some(64.0),
            is_special_judge: true,
            is_output_only: false,
            codes: [("old.cpp".into(), "cpp14".into())].into(),
            flaws: Vec::new(),
        };
        for _ in 0..500 {
            let mut blocks = [
                "title: \"timeLimitMs: 9\"",
                "timeLimitMs: 500",
                "memoryLimitMb:   \"64\"",
                "isSpecialJudge: True",
                "# outputOnly: true",
                "authors:\n  timeLimitMs: 7",
                "codes:\n# why: it is old\n  'old.cpp': cpp14",
            ];
            rng.shuffle(&mut blocks);
            let end = ["\n", "\r\n", " # remark\n", "\n\n"][rng.usize(..4)];
            assert_eq!(Metadata::parse(&blocks.join("\n").replace('\n', end)), expected);
        }
    }

    #[test]
    fn one_bad_key_costs_only_that_key() {
        for (bad, flaws) in
            [("timeLimitMs: 0", 0), ("timeLimitMs: soon", 1), ("timeLimitMs: [", 1), ("a: b: c", 1)]
        {
            let read = Metadata::parse(&format!("title: T\n{bad}\nmemoryLimitMb: 64\n"));
            assert_eq!(
                (read.title.as_deref(), read.time_limit, read.memory_limit),
                (Some("T"), None, Some(64.0))
            );
            assert_eq!(read.flaws.len(), flaws, "{bad}");
        }
    }
}
