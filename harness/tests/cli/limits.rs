//! Time, memory, output and crashes.

#[cfg(unix)]
use crate::support::ECHO;
use crate::support::Workspace;

const SLEEP: &str = "loop { std::thread::sleep(std::time::Duration::from_secs(60)) }";
const SPIN: &str = "loop { std::hint::black_box(0); }";
const FLOOD: &str = r#"let line = "x".repeat(1 << 16); loop { println!("{line}") }"#;
/// So that a busy machine cannot turn another verdict into TLE.
const AMPLE_TIME: &str = "time-limit = 60";

/// Judges a solver whose answer is `ok`, and returns its only case.
#[track_caller]
fn judged(settings: &str, main: &str, verdict: &str) -> serde_json::Value {
    let workspace = Workspace::with(settings, main, "ok\n", "ok\n");
    let output = workspace.boj("judge --json").exits(i32::from(verdict != "AC"));
    let case = output.json()["results"][0]["cases"][0].clone();
    assert_eq!(case["verdict"], verdict, "{case}");
    workspace.assert_tidy();
    case
}

#[test]
fn spinning_is_stopped_by_cpu_time() {
    assert_eq!(judged("time-limit = 0.2", SPIN, "TLE")["message"], "it ran for more than 0.2 s");
}

#[test]
fn sleeping_is_stopped_by_the_wall_deadline() {
    let case = judged("time-limit = 0.1", SLEEP, "TLE");
    assert!(case["wall_ms"].as_f64().unwrap() >= 1300.0, "{case}");
}

#[test]
fn sleep_is_not_cpu_time() {
    let main = r#"std::thread::sleep(std::time::Duration::from_millis(1100)); println!("ok");"#;
    let case = judged(AMPLE_TIME, main, "AC");
    assert!(case["wall_ms"].as_f64().unwrap() - case["cpu_ms"].as_f64().unwrap() > 500.0, "{case}");
}

#[test]
#[cfg(unix)]
fn ending_just_over_the_limit_is_too_late() {
    // It spins until its own CPU clock shows 3 ms, mostly before the watchdog first looks.
    let main =
        r#"extern "C" { fn clock() -> i64; } while unsafe { clock() } < 3000 {} println!("ok");"#;
    judged("time-limit = 0.002", main, "TLE");
}

#[test]
fn too_much_memory_at_once_or_by_growing() {
    let settings = format!("{AMPLE_TIME}\nmemory-limit = 16");
    judged(&settings, r#"std::hint::black_box(vec![1_u8; 20 << 20]); println!("ok");"#, "MLE");
    judged(&settings, r#"std::hint::black_box(vec![1_u8; 1 << 60]);"#, "MLE");
    let grow = "loop { std::hint::black_box(vec![1_u8; 1 << 20].leak()); }";
    assert!(judged(&settings, grow, "MLE")["memory_kib"].as_u64().unwrap() < 2 << 20);
}

#[test]
fn memory_that_is_only_reserved_does_not_count() {
    let main = r#"let zeroes = std::hint::black_box(vec![0_u8; 1 << 30]);
        let thread = std::thread::Builder::new().stack_size(512 << 20);
        thread.spawn(move || if zeroes[9] == 0 { println!("ok") }).unwrap().join().unwrap();"#;
    judged("memory-limit = 32", main, "AC");
}

#[test]
fn deep_recursion_passes_and_endless_recursion_is_named() {
    let recurse = |depth: &str| {
        format!(
            r#"fn down(n: u64) {{ let pad = [n; 2]; if n > 0 {{ down(n - 1) }} std::hint::black_box(&pad); }}
            down({depth}); println!("ok");"#
        )
    };
    let case = judged(AMPLE_TIME, &recurse("1_000_000"), "AC");
    assert!(case["memory_kib"].as_u64().unwrap() > 16_000, "{case}");
    assert_eq!(judged(AMPLE_TIME, &recurse("u64::MAX"), "RE")["message"], "stack overflow");
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_reached_deep_in_recursion_points_to_the_stack() {
    let main = "fn down(n: u64) {
            let pad = [n; 128];
            if n > 0 { down(n - 1) } else { loop { std::hint::black_box(vec![1_u8; 4096].leak()); } }
            std::hint::black_box(&pad);
        }
        down(30_000);";
    let case = judged(&format!("{AMPLE_TIME}\nmemory-limit = 128"), main, "MLE");
    assert!(case["message"].as_str().unwrap().contains("MB of stack"), "{case}");
}

#[test]
#[ignore = "slow: writes 220 MB"]
fn a_tiny_solver_on_and_beside_a_huge_case_shows_its_own_memory() {
    let workspace = Workspace::with(AMPLE_TIME, r#"println!("ok");"#, "", "ok\n");
    workspace.case(1000, "0-huge", "123456789\n".repeat(20 << 20), "ok\n");
    workspace.case(1000, "1-decoded", "12345678\r\n".repeat(2 << 20), "ok\n");
    let json = workspace.boj("judge --json").exits(0).json();
    let cases = json["results"][0]["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 3);
    // The smaller of the two large inputs has 20 MB.
    assert!(cases.iter().all(|case| case["memory_kib"].as_u64().unwrap() < 16_000), "{json}");
}

#[test]
fn endless_output_on_either_stream_is_stopped() {
    judged(AMPLE_TIME, FLOOD, "OLE");
    judged(AMPLE_TIME, &FLOOD.replace("println", "eprintln"), "OLE");
}

#[test]
#[ignore = "slow: writes 190 MB"]
fn writing_70_mb_before_reading_50_mb_is_fine_if_the_answer_is_as_long() {
    let main = r#"let line = "x".repeat(1 << 20); for _ in 0..70 { println!("{line}") }
        assert_eq!(std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).unwrap(), 50 << 20);"#;
    let answer = ("x".repeat(1 << 20) + "\n").repeat(70);
    let workspace = Workspace::with(AMPLE_TIME, main, &"1\n".repeat(25 << 20), &answer);
    workspace.boj("judge").exits(0);
}

#[test]
fn a_crash_after_the_right_answer_is_a_runtime_error() {
    let after = |crash: &str| judged("", &format!(r#"println!("ok"); {crash}"#), "RE").to_string();
    let panic = after(r#"for _ in 0..9999 { eprintln!("logging") } panic!("the reason");"#);
    assert!(panic.contains("crates/boj-1000/src/main.rs:2:") && panic.contains("the reason"));
    assert!(after("std::process::exit(3);").contains(": 3"));
    assert!(after("std::process::abort();").contains(if cfg!(unix) {
        "SIGABRT"
    } else {
        "exit code"
    }));
}

#[test]
fn a_limit_outranks_a_crash() {
    judged("memory-limit = 16", "std::hint::black_box(vec![1_u8; 20 << 20]); panic!();", "MLE");
}

#[test]
fn debug_builds_catch_what_the_judge_wraps() {
    let main = r#"println!("{}", std::hint::black_box(255_u8) + 1);"#;
    let workspace = Workspace::with("", main, "", "0\n");
    workspace.boj("judge").exits(0);
    workspace.boj("judge --debug").exits(1).says("overflow").says("--case a --debug");
}

#[test]
#[cfg(unix)]
fn the_evidence_of_many_failures_is_not_the_next_solvers_memory() {
    let workspace = Workspace::new();
    let text = ("2 ".repeat(40) + "\n").repeat(14);
    workspace.problem(1, "", "for _ in 0..14 { println!(\"{}\", \"1 \".repeat(40)) }");
    (0..600).for_each(|number| workspace.case(1, &number.to_string(), &text, &text));
    workspace.problem(2, "memory-limit = 4", ECHO);
    workspace.case(2, "a", "1\n", "1\n");
    assert_eq!(workspace.boj("judge --json").exits(1).json()["results"][1]["verdict"], "AC");
}

#[test]
#[cfg(unix)]
fn a_solver_may_use_all_of_a_small_limit_as_stack() {
    let main = "fn down(n: u32) { let pad = [0_u8; 1000]; if n > 0 { down(n - 1) } std::hint::black_box(&pad); }
        down(std::hint::black_box(4500));";
    Workspace::with("memory-limit = 8", main, "", "").boj("judge").exits(0);
}

#[test]
#[cfg(unix)]
#[ignore = "slow: keeps every core busy"]
fn more_jobs_than_cores_cause_no_tle() {
    let main = r#"extern "C" { fn clock() -> i64; } while unsafe { clock() } < 40_000 {}"#;
    let workspace = Workspace::with("time-limit = 0.2", main, "", "");
    (0..100).for_each(|number| workspace.case(1000, &number.to_string(), "", ""));
    workspace.boj("judge --jobs 100").exits(0);
}

#[test]
#[cfg(unix)]
fn output_that_the_system_cannot_store_is_an_error() {
    let text = "1\n".repeat(20_000);
    let workspace = Workspace::with("", ECHO, &text, &text);
    workspace.boj("judge").exits(0);
    workspace
        .command("sh")
        .args(["-c", "ulimit -f 8; exec \"$0\" judge", crate::support::BOJ])
        .exits(2)
        .says("ERROR")
        .says("ulimit -f");
}

#[test]
#[cfg(target_os = "linux")]
fn a_stack_that_the_shell_keeps_small_is_an_error_and_not_a_crash() {
    let main =
        "fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }
        println!(\"{}\", down(std::hint::black_box(3_000_000)));";
    let workspace = Workspace::with("", main, "", "3000000\n");
    workspace.boj("judge").exits(0);
    let script = "ulimit -s 8192; exec \"$0\" judge";
    workspace.command("sh").args(["-c", script, crate::support::BOJ]).exits(2).says("only 8 MB");
}
