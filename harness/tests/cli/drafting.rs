//! `statement.md`, and what `stress --init` drafts from it.

use crate::support::problems::{WRONG_SUM, printing};
use crate::support::{BRUTE, GENERATOR, MAIN, Output, Workspace};

const STATEMENT: &str = "cases/1000/statement.md";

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

/// Drafts from a statement with this input section, and one sample whose answer is 1.
fn draft_in(workspace: &Workspace, input: &str, sample: &str) -> Output {
    workspace.case(1000, "sample-1", sample, "1\n");
    workspace.write(STATEMENT, format!("# 1000\n\n## Input\n\n{input}\n"));
    workspace.boj("stress 1000 --init").exits(0)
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
        r"\<b>all",
        r"\](http",
        r"\## Input",
    ] {
        assert!(text.contains(part) && !text.contains("no()"), "{part} in {text}");
    }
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
    let generator = workspace.read(GENERATOR);
    assert!(generator.contains(STATEMENT) && !generator.contains("Their sum"), "{generator}");
    workspace.boj("stress 1000 --runs 5").exits(0).says("wrong answers were not looked for");
    workspace.edit(
        BRUTE,
        "todo!(\"print the answer for {n:?}, {w:?}\")",
        "println!(\"{}\", w.iter().sum::<i64>())",
    );
    workspace
        .boj("stress 1000 --seed 1 --runs 9")
        .exits(2)
        .says("a guess that you have not confirmed");
    assert!(!workspace.has("cases/1000/stress-1.in"));
    workspace.edit(GENERATOR, "Drafted from", "Was drafted from");
    workspace.boj("stress 1000 --seed 1 --runs 99").exits(1);
    assert_eq!(workspace.read("cases/1000/stress-1.in"), "1\n51\n");
}

#[test]
fn with_no_layout_the_bounds_are_shown_and_the_template_is_not_run() {
    let workspace = imported("<p>A date, and then K (7 ≤ K ≤ 31).</p>");
    workspace.write(MAIN, printing(WRONG_SUM));
    workspace.boj("stress 1000 --init").exits(0).says("is a template").says("7 ≤ K ≤ 31");
    assert!(!workspace.read(GENERATOR).contains("7 ≤ K"));
    workspace.boj("stress 1000 --runs 5").exits(2).says("still the template");
}

#[test]
fn lists_tables_formulas_subtasks_and_notes_are_kept() {
    let workspace = imported(concat!(
        r#"<ol start="3"><li>a*b*c<ul><li><p>_x_ `y` &amp;lt;</p></li></ul></li><li>\(n\) $1\,000$&lrm;</li></ol>"#,
        "<table><tr><td><p>|red|</p></td></tr><tr><td>1. one</td><td>two</td></tr></table></div>",
        r#"<section id="subtask1"><h2>Small</h2><div id="problem_subtask1">N ≤ 765</div></section>"#,
        r#"<div id="problem_sample_explain_1">Add them."#
    ));
    let text = workspace.read(STATEMENT);
    let wanted = [
        r"3. a\*b\*c",
        r"   - \_x_ \`y\` \&lt;",
        r"4. `\(n\)` $`1\,000`$",
        "| \\|red\\| |  |\n| --- | --- |\n| 1\\. one | two |",
        "## Subtasks\n\nSmall\n\nN ≤ 765\n\n## Sample 1\n\nAdd them.\n",
    ];
    assert!(text.ends_with(&wanted.join("\n\n")), "{text}");
    workspace.boj("stress 1000 --init").exits(0).says("- N ≤ 765");
}

#[test]
fn a_cell_that_spans_shifts_no_other_and_a_display_formula_stays_one() {
    let workspace = imported(concat!(
        r#"<table><tr><th colspan="2">a</th><th>b</th></tr>"#,
        r#"<tr><td>c</td><td rowspan="2">d</td><td>e</td></tr><tr><td>f</td><td>g</td></tr></table>"#,
        r"<p>$$x + y$$</p><p>$$x\\y$$</p>"
    ));
    let table = "| a |  | b |\n| --- | --- | --- |\n| c | d | e |\n| f |  | g |";
    let text = workspace.read(STATEMENT);
    assert!(text.ends_with(&format!("{table}\n\n$$x + y$$\n\n$`x\\\\y`$\n")), "{text}");
}

#[test]
#[cfg(unix)]
fn git_never_takes_a_statement_and_may_leave_one_behind() {
    let workspace = imported(INPUT);
    workspace.write(".gitignore", "/target/\n");
    let git = |line: &str| workspace.command("git").words(line).exits(0);
    git("init -q");
    git("status --short -uall")
        .says("sample-1.in")
        .never_says("statement")
        .never_says("1000/.gitignore");
    git("clean -qdf crates/boj-1000 cases/1000");
    assert!(workspace.has(STATEMENT) && !workspace.has("crates/boj-1000"));
    workspace.boj("test").exits(0);
}

#[test]
fn a_statement_in_a_crate_is_moved_with_its_edits() {
    let workspace = Workspace::with("", crate::support::ECHO, "1\n", "1\n");
    workspace.write("crates/boj-1000/statement.md", "my notes");
    workspace.boj("test").exits(0);
    workspace.write("crates/boj-2000/statement.md", "left by Git");
    workspace.boj("test").exits(2).says("boj init --update");
    workspace.boj("init --update").exits(0).says("moved cases/2000/statement.md");
    workspace.boj("test").exits(0);
    assert_eq!(
        [STATEMENT, "cases/2000/statement.md"].map(|it| workspace.read(it)),
        ["my notes", "left by Git"]
    );
    workspace.write("crates/boj-1000/statement.md", "other notes");
    workspace.problem(1001, "", "");
    workspace.write("crates/boj-1001/statement.md", "the next");
    workspace.boj("init --update").exits(2).says("copy your notes").says("moved cases/1001/");
    workspace.boj("stress 1001 --init").exits(0);
    assert!(
        workspace.has("crates/boj-1000/statement.md") && workspace.read(STATEMENT) == "my notes"
    );
}

#[test]
fn a_draft_is_declined_or_quotes_what_it_cannot_be_sure_of() {
    let drafted =
        |input: &str, sample: &str| draft_in(&Workspace::with("", "", "", ""), input, sample);
    for (bound, read) in [
        ("2.5 × 10^{5}", "250_000"),
        ("5천", "5000"),
        ("3억", "300_000_000"),
        ("$262~144$", "262_144"),
    ] {
        drafted(&format!("N (1 ≤ N ≤ {bound})"), "1\n").says(&format!("range(1, {read})"));
    }
    for bound in [
        "5e5",
        "1억 5000만",
        "10⁵",
        "3 million",
        "2K",
        "1.000.000",
        "10,0000",
        "100 - K",
        "20!",
        "40’000",
        "40·000",
        "40~000",
        "40 00",
        r"$40\quad 000$",
    ] {
        drafted(&format!("N (1 ≤ N ≤ {bound})"), "1\n").says("is a template").says(bound);
    }
    let (sides, square) = ("W and H (1 ≤ W ≤ 50, 1 ≤ H ≤ 20).", "2 2\nxo\nox\n");
    drafted(&format!("{sides} The next H lines have W characters."), square).says("grid(h, w,");
    drafted(&format!("{sides} Then comes the field."), square).says("is a template");
    let queries = "Q (1 ≤ Q ≤ 9). Then Q lines follow.\n\n- 1 a b: add (1 ≤ a, b ≤ 99)\n\n- 2 a c: ask (1 ≤ c ≤ 99)";
    drafted(queries, "2\n1 2 3\n2 1 4\n").says("is a template");
    drafted("N (1 ≤ N ≤ 9)\n\n## Output\n\nThe answer fits in 32 bits.", "1\n")
        .says("- The answer fits");
}

#[test]
fn each_kind_of_layout_compiles_and_runs() {
    let list = "N(1 ≤ N ≤ 40)이 주어진다. 다음 줄에 N개의 수 A_i가 주어진다. (1 ≤ A_i ≤ 70)";
    let edges = "N과 M이 주어진다. (2 ≤ N ≤ 40, 1 ≤ M ≤ 70) 다음 M개의 줄에 간선 u, v가 주어진다. (1 ≤ u, v ≤ N, u ≠ v)";
    for (input, sample, code) in [
        (&*format!("{list} 수는 서로 다르다."), "2\n8 3\n", "distinct("),
        (&format!("{list} 오름차순이다."), "3\n1 1 6\n", ".sort()"),
        (edges, "4 2\n1 4\n3 2\n", ".graph("),
        (&format!("{edges} 연결 그래프이다."), "3 2\n1 3\n3 2\n", "connected_graph("),
        ("트리의 크기 N(2 ≤ N ≤ 40). 다음 N-1개의 줄에 간선이 주어진다.", "3\n1 2\n3 2\n", "tree("),
        ("H and W (1 ≤ H, W ≤ 9). Then H lines of W characters.", "2 3\nxox\nooo\n", "grid("),
        (
            "H and W (1 ≤ H, W ≤ 9). Then H lines of W numbers A_i (|A_i| ≤ 7).",
            "2 3\n1 2 3\n4 5 -6\n",
            "list(w",
        ),
        (
            "There are T tests (1 ≤ T ≤ 7). Each has x and y (0 ≤ x < y ≤ 20).",
            "2\n1 4\n0 7\n",
            "x + 1",
        ),
        ("알파벳 소문자로 된 낱말이 주어진다. 길이는 30 이하이다.", "stone\n", "string("),
    ] {
        let workspace = Workspace::with("", "println!(\"1\");", "", "");
        workspace.delete("cases/1000");
        draft_in(&workspace, input, sample).says(code);
        let reader = workspace.read(BRUTE).replace("todo!(", "let _ = format!(");
        workspace.write(BRUTE, reader);
        for seed_and_size in ["1 0", "2 5", "3 999"] {
            let input =
                workspace.boj("run 1000 --solver generate").stdin(seed_and_size).exits(0).stdout;
            workspace.boj("run 1000 --solver brute").stdin(input).exits(0);
        }
    }
}

#[test]
fn any_text_renders_as_itself() {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
    let mut rng = fastrand::Rng::with_seed(1);
    let parts =
        "a 한 1 . ) * _ ` ~ \\ & amp; # < > b> [ ] ( ! - + = | : ;".split(' ').chain([" "; 4]);
    let parts = Vec::from_iter(parts);
    let mut text =
        || String::from_iter((0..rng.usize(1..9)).map(|_| parts[rng.usize(..parts.len())]));
    let texts =
        Vec::from_iter((0..3000).map(|_| Vec::from_iter(text().split_whitespace()).join(" ")));
    let texts =
        Vec::from_iter(texts.into_iter().filter(|it| !it.is_empty() && !it.contains("\\(")));
    let paragraph =
        |text: &String| format!("<p>{}</p>", text.replace('&', "&amp;").replace('<', "&lt;"));
    let statement = imported(&String::from_iter(texts.iter().map(paragraph))).read(STATEMENT);
    let markdown = statement.rsplit_once("\n## Input\n").unwrap().1;

    let mut rendered = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) => rendered += &text,
            Event::Start(Tag::Paragraph) => {}
            Event::End(TagEnd::Paragraph) => rendered += "\n",
            markup => panic!("{markup:?} in {:?}", texts[rendered.matches('\n').count()]),
        }
    }
    assert_eq!(rendered.lines().count(), texts.len());
    rendered.lines().zip(&texts).for_each(|(rendered, text)| assert_eq!(rendered, text));
}
