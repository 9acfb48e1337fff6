//! `statement.md`, and what `stress --init` drafts from it.

use crate::support::problems::{WRONG_SUM, printing};
use crate::support::{MAIN, Workspace};

const STATEMENT: &str = "crates/boj-1000/statement.md";
const GENERATOR: &str = "crates/boj-1000/src/bin/1000-generate.rs";
const BRUTE: &str = "crates/boj-1000/src/bin/1000-brute.rs";

fn imported(input: &str) -> Workspace {
    let workspace = Workspace::new();
    let page = format!(
        r#"<meta name="problem-id" content="1000"><span id="problem_title">Pebbles</span>
        <div id="problem_description"><p>Weigh &lt;b&gt;all&lt;/b&gt; of ![them](http://a).<script>no()</script></p><p>## Input</p></div>
        <div id="problem_input">{input}</div>
        <pre id="sample-input-1">3{0}4 5 6{0}</pre><pre id="sample-output-1">15</pre></body>"#,
        '\n'
    );
    workspace.write("page.html", page);
    workspace.boj("import page.html").exits(0);
    workspace
}

const INPUT: &str = r"<p>The first line has $N$ ($1 \le N \le 500$).</p>
    <p>The next line has N integers w<sub>i</sub> (1 ≤ w<sub>i</sub> ≤ 10<sup>9</sup>). Their sum is never 7.</p>";

#[test]
fn the_statement_is_text_and_an_edited_one_is_kept() {
    let workspace = imported(INPUT);
    let text = workspace.read(STATEMENT);
    for part in [
        "# 1000 Pebbles",
        "problem/1000",
        r"$1 \le N \le 500$",
        "w_{i} ≤ 10^{9}",
        "< b>all",
        "] (http",
        r"\## Input",
    ] {
        assert!(text.contains(part) && !text.contains("no()"), "{part} in {text}");
    }
    assert!(workspace.read(".gitignore").contains("statement.md"));
    workspace.write(STATEMENT, "mine");
    workspace.boj("import page.html --force").exits(0);
    assert_eq!(workspace.read(STATEMENT), "mine");
    workspace.delete(STATEMENT);
    workspace.boj("import page.html").exits(0).says("updated");
    assert_eq!(workspace.read(STATEMENT), text);
}

#[test]
fn the_draft_and_a_line_of_brute_force_find_the_bug() {
    let workspace = imported(INPUT);
    workspace.write(MAIN, printing(WRONG_SUM));
    let output = workspace.boj("stress 1000 --init").exits(0);
    output.says("choose.list(n, 1, 1_000_000_000)").says("- Their sum is never 7.");
    assert!(workspace.read(GENERATOR).contains("//! - Their sum is never 7."));
    workspace.boj("stress 1000 --runs 5").exits(0).says("wrong answers were not looked for");
    workspace.edit(
        BRUTE,
        "todo!(\"print the answer for {n:?}, {w:?}\")",
        "println!(\"{}\", w.iter().sum::<i64>())",
    );
    workspace
        .boj("stress 1000 --seed 1 --runs 9")
        .exits(2)
        .says("a draft that you have not confirmed");
    assert!(!workspace.has("cases/1000/stress-1.in"));
    workspace.edit(GENERATOR, "Drafted from", "Was drafted from");
    workspace.boj("stress 1000 --seed 1 --runs 99").exits(1);
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "1\n51\n");
}

#[test]
fn with_no_layout_the_template_gets_the_bounds_and_is_not_run() {
    let workspace = imported("<p>A date, and then K (7 ≤ K ≤ 31).</p>");
    workspace.write(MAIN, printing(WRONG_SUM));
    workspace.boj("stress 1000 --init").exits(0).says("is a template");
    assert!(workspace.read(GENERATOR).contains("7 ≤ K ≤ 31"));
    workspace.boj("stress 1000 --runs 5").exits(2).says("still the template");
}
