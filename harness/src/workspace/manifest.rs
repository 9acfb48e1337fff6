//! Reads a problem's `Cargo.toml`: its edition and `[package.metadata.boj]`.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::util::files::{self, Existing};
use crate::util::language::tr;
use crate::util::text::{self, display_path};

pub const TABLE: &str = "package.metadata.boj";
/// BOJ gives Rust this much above a problem's limit, but counts 11 MB more for a program than we do.
pub const EXTRA_MEGABYTES_ON_BOJ: f64 = 16.0;
pub const EXTRA_MEGABYTES: f64 = EXTRA_MEGABYTES_ON_BOJ - 11.0;
const KEYS: &str = "title, time-limit, memory-limit, tolerance, special-judge, interactive, ignore, draft, \
                    draft-until-cases and started-from";

#[derive(Clone, Debug)]
pub struct Settings {
    pub title: String,
    /// In seconds.
    pub time_limit: f64,
    /// In MB, of 2^20 bytes.
    pub memory_limit: f64,
    pub tolerance: Option<f64>,
    pub special_judge: bool,
    pub interactive: bool,
    /// The names of files in the problem's folder of testcase.ac that are not to be used.
    pub ignore: Vec<String>,
    pub draft: bool,
    /// A digest of the `main.rs` that the problem began with. Earlier releases kept none.
    pub started_from: Option<String>,
    /// Whether the manifest gives the time limit, or the default applies.
    pub states_time: bool,
    pub states_memory: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        title: String::new(),
        time_limit: 2.0,
        memory_limit: 256.0,
        tolerance: None,
        special_judge: false,
        interactive: false,
        ignore: Vec::new(),
        draft: false,
        started_from: None,
        states_time: false,
        states_memory: false,
    };

    pub fn read(document: &DocumentMut) -> Result<Self> {
        let mut settings = Self::DEFAULT;
        let Some(table) = lookup(document, TABLE) else { return Ok(settings) };
        let table = table.as_table_like().with_context(|| format!("{TABLE} must be a table"))?;
        for (key, item) in table.iter() {
            let wrong = |kind: &str| {
                tr!(
                    "{key} must be {kind}, not {value}",
                    "{key} 값 {value}: {kind}이어야 합니다",
                    value = text::escape(item.to_string().trim())
                )
            };
            let flag =
                || item.as_bool().with_context(|| wrong(&tr!("true or false", "true 또는 false")));
            let text =
                || item.as_str().map(String::from).with_context(|| wrong(&tr!("text", "문자열")));
            let within = |range: RangeInclusive<f64>, kind: &str| {
                number(item).filter(|number| range.contains(number)).with_context(|| wrong(kind))
            };
            match key {
                "title" => settings.title = text()?,
                "started-from" => settings.started_from = Some(text()?),
                "time-limit" => {
                    let kind = tr!("0.001 to 3600 (seconds)", "0.001 이상 3600 이하(초)");
                    settings.time_limit = within(0.001..=3600.0, &kind)?;
                    settings.states_time = true;
                }
                "memory-limit" => {
                    let kind = tr!("1 to 1000000 (MB)", "1 이상 1000000 이하(MB)");
                    settings.memory_limit = within(1.0..=1e6, &kind)?;
                    settings.states_memory = true;
                }
                "tolerance" => {
                    let kind = tr!("a number above 0, like 1e-9", "1e-9처럼 0보다 큰 값");
                    settings.tolerance = Some(within(f64::MIN_POSITIVE..=f64::MAX, &kind)?);
                }
                "special-judge" => settings.special_judge = flag()?,
                "interactive" => settings.interactive = flag()?,
                "ignore" => {
                    let kind = tr!(
                        "a list of file names, like [\"checker.cpp\"]",
                        "[\"checker.cpp\"]처럼 파일 이름의 목록"
                    );
                    settings.ignore = texts(item).with_context(|| wrong(&kind))?;
                }
                "draft-until-cases" => _ = flag()?,
                "draft" => settings.draft = flag()?,
                _ => bail!("unknown key {} under [{TABLE}]; the keys are {KEYS}", text::quote(key)),
            }
        }
        Ok(settings)
    }

    /// A warning, if the tolerance is legal but probably a slip.
    pub fn doubtful_tolerance(&self) -> Option<String> {
        let tolerance = self.tolerance?;
        let effect = match tolerance {
            ..1e-15 => "is finer than a float can tell",
            1e-15..=1.0 => return None,
            _ => "accepts almost any number; an error of 10^-6 is written 1e-6",
        };
        Some(format!("a tolerance of {tolerance:e} {effect}"))
    }

    pub fn time(&self) -> Duration {
        Duration::from_secs_f64(self.time_limit)
    }

    /// The bytes that a solver may use.
    pub fn memory(&self) -> u64 {
        ((self.memory_limit + EXTRA_MEGABYTES) * f64::from(1 << 20)) as u64
    }
}

/// The crate's edition, which may be the workspace's.
pub fn edition(document: &DocumentMut, inherited: Option<&str>) -> Result<String> {
    let edition = match lookup(document, "package.edition") {
        Some(item) if item.is_table_like() => inherited,
        Some(item) => Some(item.as_str().unwrap_or_default()),
        None => None,
    };
    match edition.unwrap_or("2021") {
        edition @ ("2015" | "2018" | "2021" | "2024") => Ok(edition.to_owned()),
        _ => bail!(r#"edition must be "2015", "2018", "2021" or "2024""#),
    }
}

pub fn parse(path: &Path) -> Result<DocumentMut> {
    let text = String::from_utf8(files::read(path)?);
    let text = text.ok().with_context(|| format!("{} is not UTF-8 text", display_path(path)))?;
    text.parse().with_context(|| display_path(path))
}

/// The item at a dotted path, such as `package.edition`.
pub fn lookup<'a>(document: &'a DocumentMut, path: &str) -> Option<&'a Item> {
    path.split('.').try_fold(document.as_item(), |item, key| item.get(key))
}

/// The text at a dotted path.
pub fn lookup_text(document: &DocumentMut, path: &str) -> Option<String> {
    lookup(document, path)?.as_str().map(String::from)
}

/// The table at a dotted path, which is added if it is missing.
pub fn table_mut<'a>(document: &'a mut DocumentMut, path: &str) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for key in path.split('.') {
        let mut new = Table::new();
        new.set_implicit(true);
        let inner = table.entry(key).or_insert(Item::Table(new)).as_table_like_mut();
        table = inner.with_context(|| format!("{key} in the manifest must be a table"))?;
    }
    Ok(table)
}

/// Sets a key, and keeps the comments around it.
pub fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// Replaces a manifest, and keeps its line ends. `toml_edit` writes LF.
pub fn save(path: &Path, document: &DocumentMut) -> Result<()> {
    let mut text = document.to_string();
    if memchr::memmem::find(&files::read(path)?, b"\r\n").is_some() {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    files::write(path, text.as_bytes(), Existing::Replace)
}

/// An integer or a float.
pub fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|integer| integer as f64))
}

/// A list that holds only strings.
fn texts(item: &Item) -> Option<Vec<String>> {
    item.as_array()?.iter().map(|value| value.as_str().map(String::from)).collect()
}
