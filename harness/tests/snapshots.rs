//! One test for each problem: the same work as `boj test --all`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Mutex;

use boj_harness::suite::{self, Test, WorkspaceTests};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

/// Kept for the end, so as not to break into the test runner's lines.
static NOTES: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn main() -> ExitCode {
    let code = test_all();
    suite::finish();
    code
}

fn test_all() -> ExitCode {
    let flags = Arguments::from_args();
    let suite: &WorkspaceTests = match WorkspaceTests::discover() {
        Ok(suite) => Box::leak(Box::new(suite)),
        Err(error) => {
            eprintln!("error: {error:#}");
            return ExitCode::from(2);
        }
    };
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

fn run(suite: &WorkspaceTests, test: &Test) -> Result<Completion, Failed> {
    let checked = suite::interrupted().is_none().then(|| suite.check(test));
    let Some(notes) = checked.filter(|_| suite::interrupted().is_none()) else {
        return Ok(Completion::ignored_with("interrupted"));
    };
    let notes = notes?;
    NOTES.lock().unwrap().extend(notes);
    Ok(Completion::Completed)
}
