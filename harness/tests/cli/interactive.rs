//! Interactive problems: verdicts that do not depend on timing, limits, and the dialogue.

use crate::support::Workspace;

const ASK: &str = r#"let ask = |guess: i64| { println!("{guess}"); std::io::stdin().lines().next().unwrap().unwrap() };
    let limit: i64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();"#;
const SEARCH: &str = r#"let (mut low, mut high) = (1, limit);
    loop { let mid = (low + high) / 2; match &*ask(mid) { "<" => high = mid - 1, ">" => low = mid + 1, _ => break } }"#;

/// The template's guessing game, with one case.
fn game(settings: &str, solver: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.problem(1000, settings, &format!("{ASK} {solver}"));
    workspace.boj("new 1000 --interactor").exits(0);
    workspace.write("cases/1000/a.in", "100 37\n");
    workspace
}

#[test]
fn a_right_solver_passes_every_command() {
    let workspace = game("", SEARCH);
    workspace.generator(
        1000,
        "let limit = choose.pick(&[1, 2, 1_000_000]); print_line!(limit, choose.pick(&[1, limit]));", );
    workspace.boj("judge").exits(0).says("1 solver passed; 1 case accepted");
    workspace.boj("test").exits(0).says("recorded");
    workspace.boj("submit 1000 --print --no-stress").exits(0);
    workspace.boj("stress 1000 --runs 10").exits(0).says("1000-interact.rs (yours)");
}

#[test]
fn stress_finds_and_shrinks_a_wrong_solver() {
    let workspace = game("", &SEARCH.replace("(1, limit)", "(1, limit - 1)"));
    workspace.generator(
        1000,
        "let limit = choose.range(1, 99); print_line!(limit, choose.range(1, limit));",
    );
    workspace.boj("stress 1000 --seed 1 --runs 200").exits(1).says("solver     │ 0");
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "1 1\n");
}

#[test]
fn the_verdict_does_not_depend_on_who_exits_first() {
    assert_steady_verdicts(2);
}

#[test]
#[ignore = "slow: 600 dialogues"]
fn a_rare_order_of_exits_does_not_change_the_verdict_either() {
    assert_steady_verdicts(100);
}

fn assert_steady_verdicts(cases: usize) {
    for (solver, verdict) in [
        ("ask(0);", "WA"),
        ("loop { println!(\"0\") }", "WA"),
        ("println!(\"0\"); panic!();", "WA"),
        ("ask(1);", "WA"),
        ("ask(1); panic!();", "RE"),
        ("ask(37); panic!();", "RE"),
    ] {
        let workspace = game("time-limit = 0.5", solver);
        (1..cases)
            .for_each(|number| workspace.write(&format!("cases/1000/{number}.in"), "100 37\n"));
        let json = workspace.boj("judge --json --jobs 12").exits(1).json();
        let results = json["results"][0]["cases"].as_array().unwrap();
        assert_eq!(results.len(), cases);
        results.iter().for_each(|case| assert_eq!(case["verdict"], verdict, "{solver} {case}"));
    }
}

#[test]
fn two_programs_that_wait_are_told_to_flush() {
    let solver = "ask(50); print!(\"25\"); std::io::stdin().lines().next();";
    let output = game("time-limit = 0.5", solver).boj("judge").exits(1).says("TLE").says("flush");
    output.says("interactor │ 100\n    solver     │ 50\n    interactor │ <\n");
}

#[test]
fn a_solver_that_writes_for_ever_is_stopped() {
    let workspace = game("time-limit = 0.5", "loop { println!(\"{}\", \"1\".repeat(9999)) }");
    for reply in ["", "println!(\"{}\", _line.unwrap());"] {
        workspace.program(
            1000,
            "interact",
            &format!("println!(\"1\"); for _line in std::io::stdin().lines() {{ {reply} }}"),
        );
        let verdict = &workspace.boj("judge --json").exits(1).json()["results"][0]["verdict"];
        assert!(verdict == "OLE" || verdict == "TLE", "{verdict}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_interactors_time_and_crashes_are_its_own() {
    let workspace = game("time-limit = 0.1\nmemory-limit = 8", "");
    let slow = "std::hint::black_box(vec![1_u8; 30 << 20]); std::thread::sleep(std::time::Duration::from_secs(2));";
    workspace.program(1000, "interact", &format!("{slow} println!(\"1\");"));
    workspace.boj("judge").exits(0);
    workspace.program(1000, "interact", "std::process::abort();");
    workspace.boj("judge").exits(2).says("the interactor").says("SIGABRT");
    workspace.delete("crates/boj-1000/src/bin");
    workspace.boj("judge").exits(2).says("new 1000 --interactor");
}

#[test]
fn a_pause_in_one_thread_is_no_deadlock() {
    let solver = "let reader = std::thread::spawn(|| std::io::stdin().lines().next());
        std::thread::sleep(std::time::Duration::from_millis(900));
        println!(\"37\"); reader.join().unwrap();";
    game("", solver).boj("judge").exits(0);
}
