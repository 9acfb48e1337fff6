//! One test for each problem: judge its solvers, and only then compare with its snapshot.
//!
//! Besides the usual test flags it takes `--problems ID…` last, for exact IDs. libtest's own filter
//! would let 1107 match 11070, and pass when nothing matches.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::{env, io, panic};

use boj_harness::suite::{self, Record, Suite, Test};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

const HEADER: &str = "---\nsource: harness/tests/snapshots.rs\n---\n";

/// Kept for the end, so as not to break into the test runner's lines.
static NOTES: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn main() -> ExitCode {
    let mut args = env::args_os().map(|arg| arg.to_string_lossy().into_owned());
    let flags = Arguments::from_iter(args.by_ref().take_while(|arg| arg != "--problems"));
    let suite: &Suite = match Suite::discover(&args.collect::<Vec<_>>()) {
        Ok(suite) => Box::leak(Box::new(suite)),
        Err(error) => {
            eprintln!("error: {error:#}");
            return ExitCode::from(2);
        }
    };
    // insta fails by panicking, and `compare` turns that into a message.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.to_string().contains("snapshot assertion") {
            usual(panic);
        }
    }));

    let trial = |(test, draft): (&'static Test, bool)| {
        Trial::ignorable_test(test.name(), move || run(suite, test)).with_ignored_flag(draft)
    };
    let conclusion = libtest_mimic::run(&flags, suite.tests().map(trial).collect());
    if !flags.list {
        let mut notes = NOTES.lock().unwrap();
        notes.sort();
        notes.iter().for_each(|note| _ = writeln!(io::stdout(), "{note}"));
        if let Some(code) = suite::interrupted() {
            eprintln!("interrupted: not every problem was tested");
            return ExitCode::from(code);
        }
        suite.print_summary();
    }
    ExitCode::from(u8::from(conclusion.has_failed()))
}

fn run(suite: &Suite, test: &Test) -> Result<Completion, Failed> {
    let judged = suite::interrupted().is_none().then(|| suite.judge(test));
    let Some(record) = judged.filter(|_| suite::interrupted().is_none()) else {
        return Ok(Completion::ignored_with("interrupted"));
    };
    let record = record?;
    NOTES.lock().unwrap().extend(record.warnings.iter().map(|text| format!("warning: {text}")));
    compare(&test.name(), &record)?;
    Ok(Completion::Completed)
}

fn compare(id: &str, Record { path, lines, .. }: &Record) -> Result<(), Failed> {
    let shown = path.strip_prefix(env::current_dir()?).unwrap_or(path).display();
    let accepting = env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    let old = match read(path) {
        Err(_) if accepting => String::new(),
        old => old.map_err(|why| format!("cannot read {shown}: {why}; run `just accept {id}`"))?,
    };
    let (old, new): (Vec<&str>, Vec<&str>) =
        (old.lines().collect(), lines.iter().map(String::as_str).collect());
    let (gone, added) = (missing(&old, &new), missing(&new, &old));

    let content = lines.join("\n");
    let in_ci = env::var("CI").is_ok_and(|value| !matches!(&*value, "" | "0" | "false"));
    if old != new && (accepting || gone.is_empty() && !in_ci) {
        suite::write(path, &format!("{HEADER}{content}\n"))
            .map_err(|error| format!("{error:#}"))?;
        let verb = if gone.is_empty() { "recorded" } else { "accepted" };
        NOTES.lock().unwrap().push(format!("{verb} {shown} (+{} -{})", added.len(), gone.len()));
    }

    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(path.parent().unwrap());
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let assert = || settings.bind(|| insta::assert_snapshot!(id, &content));
    panic::catch_unwind(panic::AssertUnwindSafe(assert)).map_err(|_| {
        let state = if path.exists() { "is out of date" } else { "is missing" };
        let mut message = format!("{shown} {state}:\n");
        for (sign, lines) in [('-', gone), ('+', added)] {
            message.extend(lines.iter().map(|line| format!("{sign} {line}\n")));
        }
        Failed::from(format!("{message}No solver failed. To record this, run `just accept {id}`."))
    })
}

/// The lines of a snapshot, or none if there is no snapshot yet.
fn read(path: &Path) -> Result<String, Box<dyn std::error::Error>> {
    if !path.exists() {
        return Ok(String::new());
    }
    // insta would take a file with no header, such as half a merge, for an empty one.
    if !std::fs::read(path)?.starts_with(b"---") {
        return Err("it has no header".into());
    }
    Ok(insta::Snapshot::from_file(path)?.as_text().ok_or("it is not text")?.to_string())
}

/// The lines of `these` that `those` lacks. Every line stands alone, so this is the whole diff.
fn missing<'a>(these: &[&'a str], those: &[&str]) -> Vec<&'a str> {
    let those: HashSet<_> = those.iter().collect();
    these.iter().copied().filter(|line| !those.contains(line)).collect()
}
