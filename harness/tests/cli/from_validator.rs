//! Inputs that `stress` makes from a problem's validator. All of these need a C++ compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::problems::{SUM, printing, stress, theirs, with_clone};
use crate::support::validators::{validator, with_validator};
use crate::support::{MAIN, files_under, repository};

const ARRAY: &str = r#"int n = inf.readInt(1, 200000, "n"); inf.readEoln();
    inf.readInts(n, 0, 1000000000, "a"); inf.readEoln();"#;

/// The inputs of the test set that this fixture gives.
fn inputs_from(name: &str, compiler: &str) -> Vec<String> {
    let workspace = with_validator("0", "");
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    let fixture = repository().join("harness/tests/fixtures/validators").join(name);
    theirs(
        &workspace,
        "validator.cpp",
        &fs::read_to_string(fixture.with_extension("cpp")).unwrap(),
    );
    if let Ok(sample) = fs::read_to_string(fixture.with_extension("in")) {
        theirs(&workspace, "sample_1.in", &sample);
    }
    let prepare = workspace.boj("prepare 1000").env("BOJ_TESTCASE_AC", "../clone");
    prepare.env("CXX", compiler).exits(0).says("ready").never_says("warning");

    // A pack is a line of JSON, and then its files. With no reference, all of them are inputs.
    let mut inputs = Vec::new();
    for pack in files_under(&workspace.root.join("target/boj/test-sets")).into_values() {
        let pack = String::from_utf8(pack).unwrap();
        let Some((header, mut rest)) = pack.split_once('\n') else { continue };
        let header: serde_json::Value = serde_json::from_str(header).unwrap();
        for file in header["files"].as_array().unwrap() {
            let (input, later) = rest.split_at(file["bytes"].as_u64().unwrap() as usize);
            inputs.push(input.to_owned());
            rest = later;
        }
    }
    inputs
}

/// Gives the large inputs that begin with `start`, of which there must be some.
#[track_caller]
fn assert_reaches(name: &str, start: &str) -> Vec<String> {
    let mut inputs = inputs_from(name, "g++");
    inputs.retain(|input| input.len() > 3000 && input.starts_with(start));
    assert!(!inputs.is_empty());
    inputs
}

#[test]
#[ignore = "needs g++"]
fn permutation_at_the_bounds() {
    for input in assert_reaches("permutation", "3000\n") {
        let values = input.split_whitespace().skip(1).map(|it| it.parse::<u32>().unwrap());
        assert!(BTreeSet::from_iter(values).into_iter().eq(1..=3000));
    }
}

#[test]
#[ignore = "needs g++"]
fn sorted_at_the_bounds() {
    assert_reaches("sorted", "3000\n");
}

#[test]
#[ignore = "needs g++"]
fn tree_at_the_bounds() {
    assert_reaches("tree", "3000\n");
}

#[test]
#[ignore = "needs g++"]
fn simple_graph_at_the_bounds() {
    assert_reaches("simple_graph", "500 4000\n");
}

#[test]
#[ignore = "needs g++"]
fn bounded_sum_at_the_bounds() {
    assert_reaches("bounded_sum", "1\n3000\n");
}

#[test]
#[ignore = "needs g++"]
fn queries_at_the_bounds() {
    let largest = assert_reaches("queries", "900 3000\n");
    assert!(largest.iter().any(|input| input.contains("\n1 ") && input.contains("\n2 ")));
}

#[test]
#[ignore = "needs g++"]
fn grid_at_the_bounds() {
    assert_reaches("grid", "80 70\n");
}

#[test]
#[ignore = "needs g++"]
fn commands_at_the_bounds() {
    assert_reaches("commands", "3000\np");
}

#[test]
#[ignore = "needs g++"]
fn word_at_the_bounds() {
    assert_reaches("word", "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb");
}

#[test]
#[ignore = "needs g++"]
fn sentinel_at_the_bounds() {
    assert_reaches("sentinel", "3000\n");
}

#[test]
#[ignore = "needs g++"]
fn a_graph_with_no_loops_at_the_bounds() {
    assert_reaches("no_loops", "900 30000\n");
}

#[test]
#[ignore = "needs g++"]
fn even_numbers_up_to_a_sentinel_at_the_bounds() {
    assert!(assert_reaches("even", "").iter().any(|input| input.lines().count() == 3001));
}

#[test]
#[ignore = "needs g++"]
fn a_size_that_falls_short_is_warned_of_by_stress_and_submit() {
    let workspace = with_validator(SUM, ARRAY);
    workspace.case(1000, "a", "1\n1\n", "1\n");

    // The stand-in knows nothing of this rule of the real header's.
    let header = "../clone/third_party/testlib/testlib.h";
    workspace.edit(header, "return values;", "ensuref(count < 999, \"\"); return values;");
    for call in [stress(&workspace), workspace.boj("submit 1000 --print --testcase-ac ../clone")] {
        let output = call.exits(0).says("under half of their bounds").says("--init");
        output.says("the real validator does not accept").never_says("n = 200000");
    }
}

#[test]
#[ignore = "needs g++"]
fn two_lists_that_repeat_values_only_when_long_at_the_bounds() {
    assert_reaches("wires", "20000\n");
}

#[test]
#[ignore = "needs g++"]
fn all_tests_are_large_only_if_the_reference_does_that_in_time() {
    let lengths = |when_all_are_long: &str| {
        format!(
            "let text = std::io::read_to_string(std::io::stdin()).unwrap();
            if text.len() > 200_000 {{ {when_all_are_long} }}
            text.lines().skip(1).for_each(|word| println!(\"{{}}\", word.len()));"
        )
    };
    let body = r#"int t = inf.readInt(1, 50, "t"); inf.readEoln();
        while (t--) { inf.readToken("[ab]{1,5000}", "word"); inf.readEoln(); }"#;
    let workspace = with_validator("0", body);
    workspace.edit("crates/boj-1000/Cargo.toml", "time-limit = 2", "time-limit = 0.3");
    workspace.program(1000, "main", &lengths("panic!()"));
    theirs(&workspace, "generator_1.rs", r#"fn main() { println!("2\nab\nb"); }"#);
    let reference =
        |code| theirs(&workspace, "correct_b.rs", &format!("fn main() {{ {} }}", lengths(code)));
    reference("loop {}");
    stress(&workspace).exits(0).says("t 50 of 50").says("5,000 of 5,000").says("one at a time");
    reference("");
    stress(&workspace).exits(1).says("RE");
}

#[test]
#[ignore = "needs g++"]
fn a_ring_of_the_heaviest_edges_a_funnel_of_falling_ones_and_layers_of_equal_ones() {
    let graphs = Vec::from_iter(assert_reaches("weighted", "300 ").into_iter().map(|input| {
        let numbers =
            |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse::<u32>().unwrap()));
        Vec::from_iter(input.lines().skip(1).map(numbers))
    }));
    let is_ring = |edges: &Vec<Vec<u32>>| {
        edges.len() == 300 && edges.iter().all(|it| it[1] == it[0] % 300 + 1 && it[2] == 10_000)
    };
    let is_funnel = |edges: &Vec<Vec<u32>>| {
        let into = Vec::from_iter(edges.iter().filter(|it| it[..2] == [1, 2]).map(|it| it[2]));
        let out = edges.iter().filter(|it| it[0] == 2).count();
        into.len() >= 1000 && out >= 1000 && into.is_sorted_by(|a, b| a > b)
    };
    // Counts the shortest paths from the first vertex, in a graph whose edges are equally long.
    let has_very_many_paths = |edges: &Vec<Vec<u32>>| {
        let mut paths = BTreeMap::from([(1, 1.0)]);
        for _ in 0..40 {
            let mut next = BTreeMap::<u32, f64>::new();
            for edge in edges.iter().filter(|it| paths.contains_key(&it[0]) && it[0] < it[1]) {
                *next.entry(edge[1]).or_default() += paths[&edge[0]];
            }
            paths = next;
        }
        edges.iter().all(|it| it[2] == edges[0][2]) && paths.values().any(|&count| count > 1e12)
    };
    assert!(graphs.iter().any(is_ring) && graphs.iter().any(is_funnel));
    assert!(graphs.iter().any(has_very_many_paths));
}

#[test]
#[ignore = "needs g++"]
fn a_goal_that_must_be_reached_still_gets_a_long_path_and_a_funnel() {
    let graphs = assert_reaches("routes", "300 ");
    let is_path = |input: &String| input.starts_with("300 299\n") && input.ends_with("\n1 300\n");
    let is_funnel =
        |input: &String, end: &str| input.matches("\n1 2 ").count() >= 1000 && input.ends_with(end);
    assert!(graphs.iter().any(is_path));
    // With a near goal, a reference that stops there is quick, and so a slow solver is blamed.
    for end in ["\n1 300\n", "\n1 1\n"] {
        assert!(graphs.iter().any(|input| is_funnel(input, end)), "{end:?}");
    }
}

#[test]
#[ignore = "needs g++"]
fn the_first_of_two_numbers_is_often_a_round_one() {
    let body = r#"int all = inf.readInt(1, 1000000000, "all"); inf.readSpace(); inf.readInt(0, all, "part"); inf.readEoln();"#;
    let solver = r#"a[0] + i64::from(text.starts_with("100 ") && (50..60).contains(&a[0]))"#;
    let workspace = with_validator(solver, body);
    workspace.boj("stress 1000 --testcase-ac ../clone --seed 1 --runs 300").exits(1);
    assert!(workspace.read("cases/1000/stress-1.in").starts_with("100 5"));
}

#[test]
#[ignore = "needs g++"]
fn letters_that_follow_row_plus_column() {
    let alphabet = String::from_iter('A'..='Z');
    let start = format!("60 60\n{alphabet}{alphabet}ABCDEFGH\n{}A", &alphabet[1..]);
    assert_reaches("letters", &start);
}

#[test]
#[ignore = "needs g++"]
fn a_mistake_among_the_hundreds_is_found_under_a_far_higher_bound() {
    let workspace = with_validator(
        &format!("{SUM} + i64::from(a.iter().all(|x| (40..400).contains(x)))"),
        ARRAY,
    );
    workspace.boj("stress 1000 --testcase-ac ../clone --seed 1 --runs 400").exits(1).says("1 │ 40");
}

#[test]
#[ignore = "needs g++"]
fn an_input_that_we_did_not_make_counts_for_the_sizes() {
    let workspace = with_validator(SUM, &format!("{ARRAY} ensuref(n < 5 || n == 150001, \"\");"));
    theirs(&workspace, "testcase_1.in", &format!("150001\n{}1\n", "1 ".repeat(150_000)));
    stress(&workspace).exits(0).says("n 150,001 of").never_says("under half");
}

#[test]
#[ignore = "needs clang++ and libc++"]
fn the_stand_in_builds_with_clang() {
    let inputs = inputs_from("tree", "clang++ -stdlib=libc++");
    assert!(inputs.iter().any(|input| input.starts_with("3000\n")));
}

#[test]
#[ignore = "needs g++"]
fn submit_refuses_and_saves_a_failure_at_the_bounds() {
    let workspace = with_validator(&format!("{SUM} + i64::from(a.len() == 200_000)"), ARRAY);
    workspace.case(1000, "a", "1\n1\n", "1\n");
    let submit = workspace.boj("submit 1000 --print --testcase-ac ../clone").exits(1);
    let submit =
        submit.says("WA").says("n = 200000, a ").says("To drop the case").says("and .out (");
    assert_eq!(submit.says("is right only if").stdout, "");
    workspace.boj("test").exits(1);
}

#[test]
#[ignore = "needs g++"]
fn tiny_values_come_first_and_a_run_that_crashed_is_not_remembered() {
    let busy = tempfile::tempdir().unwrap();
    let body = format!(
        r#"if (fopen({:?}, "r")) abort();
        inf.readInt(0, 0); inf.readSpace(); inf.readInt(0, 1000000000, "x"); inf.readEoln();"#,
        busy.path()
    );
    let workspace = with_validator("a[0] + i64::from((2..4).contains(&a[0]))", &body);
    stress(&workspace).exits(2);
    drop(busy);
    stress(&workspace).exits(1).says("WA");
}

#[test]
#[ignore = "needs g++"]
fn every_tiny_pair_is_tried_if_the_input_is_two_numbers() {
    let body = r#"inf.readInt(1, 100000, "from"); inf.readSpace(); inf.readInt(-100000, 100000, "to"); inf.readEoln();"#;
    let workspace = with_validator("a[0] + i64::from(text.trim() == \"7 -3\")", body);
    workspace.boj("stress 1000 --testcase-ac ../clone --runs 0").exits(1);
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "7 -3\n");
}

#[test]
#[ignore = "needs g++"]
fn a_line_may_begin_or_end_with_a_blank_where_its_pattern_names_one() {
    let workspace = with_validator("0", r#"inf.readLine("[a-z\\ ]{1,50}", "text");"#);
    let program = |text: &str| {
        format!(
            "fn main() {{ let text = std::io::stdin().lines().next().unwrap().unwrap(); println!(\"{{}}\", {text}.len()); }}"
        )
    };
    theirs(&workspace, "correct_b.rs", &program("text"));
    for trimmed in ["text.trim_start()", "text.trim_end()"] {
        workspace.write(MAIN, program(trimmed));
        workspace
            .boj("stress 1000 --testcase-ac ../clone --seed 1 --runs 200")
            .exits(1)
            .says("saved as");
        workspace.delete("cases/1000");
    }
}

#[test]
#[ignore = "needs g++"]
fn small_inputs_have_ties_and_the_same_seed_gives_the_same_case() {
    let solver =
        format!("{SUM} + i64::from(a.len() < 99 && a.windows(2).any(|two| two[0] == two[1]))");
    let workspace = with_validator(&solver, ARRAY);
    let found = stress(&workspace).exits(1).stdout;
    let saved = workspace.read("cases/1000/stress-1.in");
    assert!(
        matches!(Vec::from_iter(saved.split_whitespace())[..], ["2", one, other] if one == other),
        "{saved}"
    );
    workspace.delete("cases/1000");
    assert_eq!(stress(&workspace).exits(1).stdout, found);

    // The stand-in knows nothing of this rule of the real header's.
    workspace.delete("cases/1000");
    let header = "../clone/third_party/testlib/testlib.h";
    workspace.edit(header, "return values;", "ensuref(count == 1, \"\"); return values;");
    stress(&workspace).exits(0);
}

#[test]
#[ignore = "needs g++"]
fn an_input_near_a_limit_is_described_in_a_warning() {
    let solver = format!("{SUM} + std::hint::black_box(vec![1_u8; a.len() * 1100])[0] as i64 - 1");
    let workspace = with_validator(&solver, &ARRAY.replace("1000000000", "9"));
    workspace.edit("crates/boj-1000/Cargo.toml", "time-limit = 2", "time-limit = 20");
    let output = stress(&workspace).exits(0).says("n 200,000 of 200,000").never_says("under half");
    assert!(
        output.stderr.contains("% of the memory limit") && output.stderr.contains("n = 200000")
    );
}

#[test]
#[ignore = "needs g++"]
fn a_validator_that_gives_no_input_costs_one_warning() {
    let workspace = with_clone(SUM);
    workspace.write(MAIN, printing(SUM));
    for (body, why) in [
        ("inf.word();", "does not compile as a generator"),
        ("ensuref(inf.readInt(1, 1000000000) == 123456789, \"\");", "no input that we made"),
        ("for (;;) std::puts(\"x\");", "no input that we made"),
        ("for (volatile int i = 0;; i = 1) {}", "no input that we made"),
    ] {
        validator(&workspace, body);
        let output = workspace.boj("stress 1000 --testcase-ac ../clone --seconds 0.2");
        output.exits(0).says("large inputs were not tried").says(why).says("--init");
    }
}

#[test]
#[ignore = "needs g++"]
fn distinct_points_in_a_few_columns() {
    let is_in_columns = |input: &String| {
        let points = BTreeSet::from_iter(input.lines().skip(1));
        let columns = BTreeSet::from_iter(points.iter().map(|it| it.split(' ').next()));
        points.len() == 3000 && (2..10).contains(&columns.len())
    };
    assert!(assert_reaches("points", "3000\n").iter().any(is_in_columns));
}

#[test]
#[ignore = "needs g++"]
fn rows_that_must_chain_at_the_bounds() {
    assert_reaches("dominoes", "900\n");
}

#[test]
#[ignore = "needs g++"]
fn a_count_of_100_000_tests_is_used_only_if_the_statement_gives_it() {
    let body = r#"int t = inf.readInt(1, 100000, "T"); inf.readEoln();
        while (t--) { inf.readInt(1, 9, "n"); inf.readEoln(); }"#;
    let workspace = with_validator(&format!("{SUM} + i64::from(a.len() > 100)"), body);
    workspace.case(1000, "sample-1", "1\n1\n", "1\n");
    let submit = || workspace.boj("submit 1000 --print --testcase-ac ../clone");
    submit().exits(0).says("up to T = 100.").never_says("warning");
    workspace.write("cases/1000/statement.md", "The number of tests T is at most 100,000.");
    submit().exits(1).says("WA");
}

#[test]
#[ignore = "needs g++"]
fn a_right_sum_of_two_digits_passes_with_no_warning() {
    let body =
        r#"inf.readInt(1, 9, "a"); inf.readSpace(); inf.readInt(1, 9, "b"); inf.readEoln();"#;
    let workspace = with_validator("a[0]", body);
    workspace.case(1000, "sample-1", "1 2\n", "2\n");
    let output = workspace.boj("submit 1000 --print --testcase-ac ../clone").exits(0);
    output.says("81 generated inputs, up to 4 bytes.").never_says("warning").never_says("note");
}
