//! Inputs that `stress` makes from a problem's validator. All of these need a C++ compiler.

use std::fs;

use crate::support::{BOJ, Output, Workspace, files_under};
use crate::testcase_ac::{SUM, printing, stress, theirs, with_clone};

const ARRAY: &str = r#"int n = inf.readInt(1, 200000, "n"); inf.readEoln();
    inf.readInts(n, 0, 1000000000, "a"); inf.readEoln();"#;

/// The body of a validator, a sample, and how an input at its bounds begins.
const FORMATS: [(&str, &str, &str); 10] = [
    (
        r#"int n = inf.readInt(1, 3000, "n"); inf.readEoln();
        auto p = inf.readInts(n, 1, n, "permutation"); inf.readEoln();
        ensuref(std::set<int>(p.begin(), p.end()).size() == p.size(), "");"#,
        "",
        "3000\n",
    ),
    (
        r#"int n = inf.readInt(1, 3000, "n"); inf.readEoln();
        auto a = inf.readInts(n, -9000, 9000, "sorted"); inf.readEoln();
        for (int i = 1; i < n; i++) ensuref(a[i - 1] < a[i], "");"#,
        "",
        "3000\n",
    ),
    (
        r#"int n = inf.readInt(2, 3000, "n"); inf.readEoln(); std::vector<int> up(n + 1);
        auto root = [&](int v) { while (up[v]) v = up[v]; return v; };
        for (int i = 1; i < n; i++) {
            int u = inf.readInt(1, n, "u"); inf.readSpace(); int v = inf.readInt(1, n, "v"); inf.readSpace();
            inf.readInt(1, 9, "weight"); inf.readEoln();
            ensuref(root(u) != root(v), "not a tree"); up[root(v)] = root(u);
        }"#,
        "",
        "3000\n",
    ),
    (
        r#"int n = inf.readInt(2, 500, "n"); inf.readSpace();
        int m = inf.readInt(0, std::min(4000, n * (n - 1) / 2), "m"); inf.readEoln();
        std::set<std::pair<int, int>> seen;
        while (m--) {
            int u = inf.readInt(1, n, "u"); inf.readSpace(); int v = inf.readInt(1, n, "v"); inf.readEoln();
            ensuref(u != v && seen.insert(std::minmax(u, v)).second, "not simple");
        }"#,
        "",
        "500 4000\n",
    ),
    (
        r#"int t = inf.readInt(1, 1000, "t"), sum = 0; inf.readEoln();
        while (t--) {
            int n = inf.readInt(1, 3000, "n"); inf.readEoln(); ensuref((sum += n) <= 3000, "");
            inf.readInts(n, 1, 99, "a"); inf.readEoln();
        }"#,
        "",
        "1\n3000\n",
    ),
    (
        r#"int n = inf.readInt(1, 900, "n"); inf.readSpace(); int q = inf.readInt(1, 3000, "q"); inf.readEoln();
        while (q--) {
            int kind = inf.readInt(1, 2, "kind"); inf.readSpace(); int l = inf.readInt(1, n, "l");
            if (kind == 2) {
                inf.readSpace(); int top = inf.readInt(1, n, "top"); inf.readSpace();
                int r = inf.readInt(1, n, "r"); inf.readSpace(); int bottom = inf.readInt(1, n, "bottom");
                ensuref(l <= r, ""); ensuref(top <= bottom, "");
            }
            inf.readEoln();
        }"#,
        "",
        "900 3000\n",
    ),
    (
        r#"int h = inf.readInt(2, 80, "h"); inf.readSpace(); int w = inf.readInt(2, 70, "w"); inf.readEoln();
        int starts = 0;
        while (h--) {
            std::string row = inf.readToken("[.xS]{2,70}", "row"); inf.readEoln();
            ensuref(row.size() == w, ""); starts += std::count(row.begin(), row.end(), 'S');
        }
        ensuref(starts == 1, "");"#,
        "2 3\n.x.\nSx.\n",
        "80 70\n",
    ),
    (
        r#"int n = inf.readInt(1, 3000, "n"); inf.readEoln();
        while (n--) {
            std::string word = inf.readToken("[^]+", "word"); inf.readEoln();
            ensuref(word == "push" || word == "pop", "");
        }"#,
        "2\npush\npop\n",
        "3000\np",
    ),
    (
        r#"inf.readToken("[ab]{1,3000}", "s"); inf.readEoln();"#,
        "",
        "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb",
    ),
    (
        r#"while (int n = inf.readInt(0, 3000, "n")) {
            inf.readEoln(); inf.readInts(n, 1, 99, "a"); inf.readEoln();
        }
        inf.readEoln();"#,
        "1\n5\n0\n",
        "3000\n",
    ),
];

fn validator(workspace: &Workspace, body: &str) {
    workspace
        .write("../clone/third_party/testlib/testlib.h", include_str!("../fixtures/testlib.h"));
    let start = "#include \"testlib.h\"\n#include <algorithm>\n#include <set>\n\
        int main(int argc, char** argv) { registerValidation(argc, argv);";
    theirs(workspace, "validator.cpp", &format!("{start}\n{body}\ninf.readEof(); }}"));
}

/// A clone with this validator and a right reference, but no generator.
fn with_validator(solver: &str, body: &str) -> Workspace {
    let workspace = with_clone(solver);
    workspace.delete("../clone/testcase/boj/1000/generator_1.rs");
    validator(&workspace, body);
    workspace
}

fn assert_reaches_bounds(compiler: &str, formats: &[(&str, &str, &str)]) {
    let workspace = with_validator("0", "");
    workspace.delete("../clone/testcase/boj/1000/correct_b.rs");
    let seen = workspace.outside.path().join("seen");
    let keep = format!(
        "let name = format!(\"{{}}/{{}}\", {seen:?}, std::process::id());
        std::fs::write(name, std::io::read_to_string(std::io::stdin()).unwrap()).unwrap();"
    );
    workspace.program(1000, "main", &keep);
    for (body, sample, start) in formats {
        fs::create_dir(&seen).unwrap();
        validator(&workspace, body);
        if !sample.is_empty() {
            theirs(&workspace, "sample_1.in", sample);
        }
        let mut boj = workspace.command(BOJ);
        boj.args("stress 1000 --testcase-ac ../clone --seed 1 --runs 5".split(' '));
        Output::of(boj.env("CXX", compiler), "").exits(0).never_says("not tried");

        let build =
            "-I ../clone/third_party/testlib ../clone/testcase/boj/1000/validator.cpp -o real";
        Output::of(workspace.command("g++").args(build.split(' ')), "").exits(0);
        let inputs = files_under(&seen);
        for input in inputs.values() {
            Output::of(&mut workspace.command(workspace.root.join("real")), input).exits(0);
        }
        let is_largest =
            |input: &Vec<u8>| input.len() > 3000 && input.starts_with(start.as_bytes());
        let has_both_kinds = |input: &Vec<u8>| {
            ["\n1 ", "\n2 "]
                .iter()
                .all(|kind| memchr::memmem::find(input, kind.as_bytes()).is_some())
        };
        let is_complete =
            |input| is_largest(input) && (has_both_kinds(input) || !body.contains("kind"));
        assert!(inputs.values().any(is_complete), "{body}");
        fs::remove_dir_all(&seen).unwrap();
        _ = fs::remove_file(workspace.root.join("../clone/testcase/boj/1000/sample_1.in"));
    }
}

#[test]
#[ignore = "needs g++"]
fn each_common_format_gives_legal_inputs_at_its_bounds() {
    assert_reaches_bounds("g++", &FORMATS);
}

#[test]
#[ignore = "needs clang++ and libc++"]
fn the_stand_in_builds_with_clang() {
    assert_reaches_bounds("clang++ -stdlib=libc++", &FORMATS[2..3]);
}

#[test]
#[ignore = "needs g++"]
fn stress_saves_a_failure_at_the_bounds_but_submit_only_warns() {
    let workspace = with_validator(&format!("{SUM} + i64::from(a.len() > 150_000)"), ARRAY);
    workspace.case(1000, "a", "1\n1\n", "1\n");
    let before = workspace.files();
    let submit = workspace.boj(&["submit", "1000", "--print", "--testcase-ac", "../clone"]);
    submit.exits(0).says("WA").says("BOJ's tests may have none like it").says("fn main");
    assert_eq!(workspace.files(), before);
    stress(&workspace).exits(1).says("n = 200000, a ").says("To drop the case").says("B)");
    workspace.boj(&["test"]).exits(1);
}

#[test]
#[ignore = "needs g++"]
fn small_inputs_have_ties_and_the_same_seed_gives_the_same_case() {
    let solver =
        format!("{SUM} + i64::from(a.len() < 99 && a.windows(2).any(|two| two[0] == two[1]))");
    let workspace = with_validator(&solver, ARRAY);
    let found = stress(&workspace).exits(1).stdout;
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "2\n0 0\n");
    workspace.delete("cases/1000");
    assert_eq!(stress(&workspace).stdout, found);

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
    let output = stress(&workspace).exits(0).says("largest input run");
    assert!(
        output.stderr.contains("% of the memory limit") && output.stderr.contains("n = 200000")
    );
}

#[test]
#[ignore = "needs g++"]
fn a_validator_that_cannot_run_backwards_costs_one_line() {
    let workspace = with_clone(SUM);
    workspace.write("crates/boj-1000/src/main.rs", printing(SUM));
    for (body, why) in [
        ("inf.word();", "does not compile as a generator"),
        ("ensuref(inf.readInt(1, 1000000000) == 123456789, \"\");", "no input that we made"),
        ("for (;;) std::puts(\"x\");", "no input that we made"),
        ("for (volatile int i = 0;; i = 1) {}", "no input that we made"),
    ] {
        validator(&workspace, body);
        let output =
            workspace.boj(&["stress", "1000", "--testcase-ac", "../clone", "--seconds", "0.2"]);
        output.exits(0).says("large inputs were not tried").says(why).says("--init");
    }
}
