//! `import`: saved pages, Companion payloads and loose solutions.

use crate::support::{ECHO, Workspace};

pub const PAYLOAD: &str = include_str!("../fixtures/companion.json");
const PAGE: &str = include_str!("../fixtures/page.html");
const MANIFEST: &str = "crates/boj-91234/Cargo.toml";

#[test]
fn a_page_comes_in_exactly_however_it_was_saved() {
    let windows = format!("\u{feff}{}", PAGE.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for page in [PAGE.as_bytes(), windows.as_bytes(), &utf16] {
        let workspace = Workspace::new();
        workspace.boj("import -").stdin(page).exits(0).never_says("warning");
        let settings = "title = \"메아리 & 별\"\ntime-limit = 1.5\nmemory-limit = 48\n";
        assert!(workspace.read(MANIFEST).contains(settings));
        let files = ["1.in", "1.out", "2.in", "2.out"];
        let samples = files.map(|file| workspace.read(&format!("cases/91234/sample-{file}")));
        assert_eq!(samples, ["  *\n <&> \n", "  *\n <&>", "", ""]);
    }
}

#[test]
fn a_second_import_changes_nothing_and_replaces_only_by_force() {
    let workspace = Workspace::new();
    workspace.write("page.html", PAGE);
    workspace.boj("import page.html").exits(0);
    workspace.program(91234, "main", ECHO);
    let first = workspace.files();
    workspace.boj("import page.html").exits(0).says("unchanged");
    assert_eq!(workspace.files(), first);

    workspace.write("cases/91234/sample-1.out", "mine");
    workspace.edit(MANIFEST, "1.5", "9");
    let edited = workspace.files();
    let output = workspace.boj("import page.html").exits(2);
    output.says("kept cases/91234/sample-1.out").says("time-limit is 1.5");
    assert_eq!(workspace.files(), edited);
    workspace.boj("import page.html --force").exits(0);
    assert_eq!(workspace.files(), first);
}

#[test]
fn labels_and_missing_limits_are_explained() {
    for (from, to, said) in [
        ("label-ac", "label-spj", "--tolerance"),
        ("label-ac", "label-interactive", "new 91234 --interactor"),
        ("label-ac", "label-two-steps", "cannot judge it"),
        ("label-ac", "label-func", "cannot judge it"),
        ("label-ac", "label-language-restrict", "may not take Rust"),
        ("sample-input-2", "other", "sample 2 has no input"),
        ("</body>\n</html>", "", "ends early"),
        ("1.5 초", "", "the default of 2 s"),
        ("id=\"sample-", "id=\"other-", "no samples"),
    ] {
        let workspace = Workspace::new();
        workspace.boj("import -").stdin(PAGE.replace(from, to)).exits(0).says(said);
        assert_eq!(workspace.read(MANIFEST).contains("special-judge = true"), to == "label-spj");
        assert!(to != "label-interactive" || !workspace.has("cases/91234/sample-1.in"));
    }
}

#[test]
fn any_other_file_is_refused_with_its_cause() {
    let workspace = Workspace::new();
    let before = workspace.files();
    let contest = PAYLOAD.replace("problem/91235", "contest/problem/12/3");
    for (content, cause) in [
        ("<form><input type=password></form>", "login page"),
        ("<p>Hello</p>", "not a BOJ problem page"),
        ("MIME-Version: 1.0\nContent-Type: multipart/related;\n", ".mhtml"),
        (&PAYLOAD.replace("www.acmicpc.net", "acmicpc.net.example"), "another judge"),
        (&contest, "--id"),
        (&PAYLOAD[..40], "not valid JSON"),
        (&PAYLOAD.replace("250", "1e99"), "time-limit must be"),
        ("{}", "not a Competitive Companion payload"),
        (&PAGE[..PAGE.find("&lt;").unwrap()], "cut short"),
        ("", "empty"),
    ] {
        workspace.write("../file", content);
        workspace.boj("import ../file").exits(2).says("file: ").says(cause);
        assert_eq!(workspace.files(), before);
    }
    workspace.boj("import - --id 7").stdin(contest).exits(0);
    assert!(workspace.read("crates/boj-7/Cargo.toml").contains("time-limit = 0.25\n"));
}

#[test]
fn loose_solutions_are_placed_by_their_names() {
    let workspace = Workspace::new();
    let placed = [
        ("1107.rs", 1107),
        ("1108 - Remote Control 2.rs", 1108),
        ("q01109.RS", 1109),
        ("12100 - 2048 (Easy).rs", 12100),
        ("1110/src/main.rs", 1110),
    ];
    let unplaced = ["day1.rs", "1000_2000.rs", "2024-01-05.rs"];
    let names = placed.map(|(name, _)| name);
    let paths = Vec::from_iter(names.iter().chain(&unplaced).map(|name| format!("old/{name}")));
    paths
        .iter()
        .for_each(|path| workspace.write(path, format!("\u{feff}fn main() {{}} // {path}\r\n")));
    let output = workspace
        .boj("import")
        .args(&paths)
        .exits(2)
        .says("5 created, 0 updated, 0 unchanged, 3 failed");
    output.says("error: old/day1.rs: ").says("error: old/1000_2000.rs, old/2024-01-05.rs: ");
    for (name, id) in placed {
        let source = workspace.read(&format!("crates/boj-{id}/src/main.rs"));
        assert_eq!(source, workspace.read(&format!("old/{name}")));
    }
    workspace.boj("judge").exits(0).says("5 drafts left out");
    workspace.boj("case 1107").stdin("1").exits(0);
    assert!(!workspace.read("crates/boj-1107/Cargo.toml").contains("draft"));
}

#[test]
fn pages_and_solutions_come_in_either_order() {
    let [one, other] = [["page.html", "91234.rs"], ["91234.rs", "page.html"]].map(|[a, b]| {
        let workspace = Workspace::new();
        workspace.write("page.html", PAGE);
        workspace.write("91234.rs", format!("fn main() {{ {ECHO} }}"));
        workspace.boj("import").args([a, b]).exits(0);
        workspace.boj("judge").exits(0).says("2 cases accepted");
        // Only a problem that began with the template records it.
        let manifest = workspace.read(MANIFEST);
        workspace.write(MANIFEST, manifest.split("started-from").next().unwrap());
        workspace.files()
    });
    assert_eq!(one, other);
}

#[test]
fn a_tree_comes_in_once_with_its_second_solutions() {
    let workspace = Workspace::new();
    let placed = [
        ("1000 (Slow).rs", "1000/src/bin/1000-slow.rs"),
        ("1000.rs", "1000/src/main.rs"),
        ("1000 (check).rs", "1000/src/bin/1000-check-solver.rs"),
        ("백준/Gold/7001. 4096 Tiles/4096 Tiles.rs", "7001/src/main.rs"),
    ];
    let others = ["target/2000.rs", ".git/2001.rs", "package.json"];
    placed.iter().map(|(name, _)| name).chain(&others).for_each(|name| {
        workspace.write(&format!("old/{name}"), format!("fn main() {{}} // {name}"))
    });
    workspace.write("old/pages/a.html", PAGE);
    workspace
        .boj("import old")
        .exits(0)
        .says("5 files: 3 created, 2 updated")
        .says("old/package.json");
    for (name, place) in placed {
        assert_eq!(
            workspace.read(&format!("crates/boj-{place}")),
            format!("fn main() {{}} // {name}")
        );
    }
    workspace.boj("import .").exits(0).says("5 unchanged");
    workspace.boj("import old/*.rs").exits(0).says("3 unchanged");
    workspace.write("old/1000.rs", "fn main() {} // newer");
    workspace.boj("import old/1000.rs").exits(2).says("kept crates/boj-1000/src/main.rs");
}

#[test]
fn a_cph_file_may_lack_a_number_and_an_answer() {
    let workspace = Workspace::new();
    let tests = serde_json::json!([{ "id": 1, "input": "1", "output": "1" }, { "id": 2, "input": "2", "output": "" }]);
    let prob = serde_json::json!({ "name": "Local: a", "url": "c:\\a.rs", "srcPath": "c:\\a.rs", "timeLimit": 3000, "tests": tests });
    workspace.write("a.prob", prob.to_string());
    workspace.boj("import a.prob").exits(2).says("--id");
    workspace.boj("import a.prob --id 7").exits(0).says("the default of 2 s");
    assert!(workspace.has("cases/7/sample-2.in") && !workspace.has("cases/7/sample-2.out"));
}

#[test]
fn the_page_restores_blanks_that_the_extension_trimmed() {
    let workspace = Workspace::new();
    let tests = serde_json::json!([{ "input": "  *\n <&>\n", "output": "  *\n <&>\n" }]);
    let payload =
        serde_json::json!({ "url": "acmicpc.net/problem/91234", "tests": tests }).to_string();
    for file in [&payload, PAGE, &payload] {
        workspace.boj("import -").stdin(file).exits(0);
    }
    assert_eq!(workspace.read("cases/91234/sample-1.in"), "  *\n <&> \n");
}

#[test]
fn a_tolerance_is_read_from_the_page_or_not_at_all() {
    for (sentence, said, is_set) in [
        (
            "절대/상대 오차는 10<sup>−6</sup>까지 허용한다.",
            "1e-6 was read from this sentence: 절대/상대 오차는",
            true,
        ),
        ("작은 오차는 허용한다.", "this sentence is unclear", false),
    ] {
        let workspace = Workspace::new();
        let section =
            format!("<div id=\"problem_output\"><p>답을 출력한다. {sentence}</p></div></body>");
        let page = PAGE.replace("label-ac", "label-spj").replace("</body>", &section);
        workspace.boj("import -").stdin(page).exits(0).says(said);
        assert_eq!(workspace.read(MANIFEST).contains("tolerance = 1e-6"), is_set);
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_case_whole() {
    let workspace = Workspace::with("", ECHO, "", "");
    workspace.case(1000, "sample-1", "old\n", "old\n");
    let test = serde_json::json!([{ "input": "new\n", "output": "7".repeat(20_000) }]);
    workspace.write(
        "p.json",
        serde_json::json!({ "url": "acmicpc.net/problem/1000", "tests": test }).to_string(),
    );
    let before = workspace.files();
    let script = "ulimit -f 8; exec \"$0\" import --force p.json";
    workspace.command("sh").args(["-c", script, crate::support::BOJ]).exits(2).says("sample-1.out");
    assert_eq!(workspace.files(), before);
}
