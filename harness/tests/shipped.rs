//! Tests of the three problems that come with the repository: `cargo test --test shipped`.

mod support;

use support::{Output, Workspace, repository, source_path};

const PROGRAMS: [(u32, &[&str]); 3] =
    [(1107, &["main", "bfs", "brute"]), (1783, &["main", "brute"]), (17780, &["main", "brute"])];
const BOARD: &str = "4 4\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n1 2 4\n2 1 1\n2 3 2\n3 2 3\n";

fn shipped(id: u32) -> Workspace {
    let workspace = Workspace::new();
    workspace.copy_shipped(id);
    workspace
}

/// The problem, with one change to one of its programs as `main.rs`.
fn mutant(id: u32, program: &str, from: &str, to: &str) -> Workspace {
    let workspace = shipped(id);
    workspace.write(&source_path(id, "main"), workspace.read(&source_path(id, program)));
    workspace.edit(&source_path(id, "main"), from, to);
    workspace
}

#[test]
fn solvers_read_tokens_with_the_templates_reader() {
    let template = std::fs::read_to_string(repository().join("harness/templates/main.rs")).unwrap();
    let reader = &template[template.find("/// The next token").unwrap()..];
    let inputs = [("1001\n1\n1\n", "5\n"), ("3 7\n", "5\n"), (BOARD, "1\n")];
    for ((id, programs), (good, answer)) in PROGRAMS.into_iter().zip(inputs) {
        let workspace = shipped(id);
        for program in programs {
            assert!(workspace.read(&source_path(id, program)).ends_with(reader));
            let run =
                |input: &str| workspace.boj(&format!("run {id} --solver {program}")).stdin(input);
            for input in [good.replace('\n', " \r\n\t"), good.trim().into(), format!("{good}more")]
            {
                assert_eq!(run(&input).exits(0).stdout, answer);
            }
            run(&good[..good.len() - 2]).exits(1).says("the input is cut short");
        }
    }
}

#[test]
fn the_example_in_the_header_of_1107_is_right() {
    assert_eq!(shipped(1107).boj("run 1107").stdin("283 2 8 9").exits(0).stdout, "9\n");
}

#[test]
fn programs_compile_without_warnings_and_pass_the_submit_checks() {
    for (id, programs) in PROGRAMS {
        let workspace = shipped(id);
        for program in programs {
            workspace
                .command("rustc")
                .args(["--edition=2021", "--emit=metadata", "-Dwarnings"])
                .arg(source_path(id, program))
                .exits(0);
        }
        for program in programs {
            let line = format!("submit {id} --solver {program} --print --force");
            let output = workspace.boj(&line).exits(0).never_says("warning:");
            // The search gives up on the widest boards.
            if (id, *program) != (1783, "brute") {
                assert!(output.stderr.starts_with("AC"), "{}", output.stderr);
            }
        }
    }
}

#[test]
fn the_cases_reject_plausible_mistakes() {
    for (id, program, from, to) in [
        (1107, "brute", "0..=1_000_000", "1..=1_000_000"),
        (1107, "brute", "0..=1_000_000", "0..=500_000"),
        (1107, "brute", "0..=1_000_000", "0..=800_000"),
        (1107, "brute", "0..=1_000_000", "0..=2 * target"),
        (1107, "brute", "fold(target.abs_diff(100)", "fold(u32::MAX"),
        (1107, "brute", "fold(target.abs_diff(100)", "fold(target.wrapping_sub(100)"),
        (1107, "main", "unwrap_or(0) + 1", "map_or(0, |log| log + 1)"),
        (1107, "main", "below(head - 1, works).unwrap_or(0)", "below(head - 1, works)?"),
        (1783, "main", "width.div_ceil(2)", "(width / 2).max(1)"),
        (1783, "main", "div_ceil(2).min(4)", "div_ceil(2)"),
        (1783, "main", "..=6", "..=4"),
        (1783, "main", "..=6", "..=7"),
        (1783, "main", "(2, _)", "(2 | 3, _)"),
        (17780, "main", ">= 4", "== 4"),
        (17780, "main", ">= 4", "> 4"),
        (17780, "main", "1..=1000", "1..1000"),
        (17780, "main", "1..=1000", "1..=1001"),
        (17780, "brute", "moving.reverse();", ""),
        (17780, "brute", "[2, 1, 4, 3]", "[2, 1, 3, 4]"),
        (
            17780,
            "brute",
            "stacks[to_row][to_column].push(carried);",
            "pieces[carried].heading = pieces[piece].heading; stacks[to_row][to_column].push(carried);",
        ),
        (17780, "brute", "][0] != piece", "].last() != Some(&piece)"),
    ] {
        let line = format!("judge {id} --solver main");
        mutant(id, program, from, to).boj(&line).exits(1).says("WA ");
    }
}

fn counterexample(workspace: &Workspace, id: u32, seed: u32) -> (Output, Vec<u32>) {
    workspace.delete(&format!("cases/{id}"));
    let line = format!("stress {id} --seed {seed} --runs 2000");
    let output = workspace.boj(&line).exits(1);
    let input = workspace.read(&format!("cases/{id}/stress-1.in"));
    (output, input.split_whitespace().map(|token| token.parse().unwrap()).collect())
}

#[test]
fn stress_shrinks_exactly_four_to_the_smallest_board() {
    let workspace = mutant(17780, "main", ">= 4", "== 4");
    for seed in 1..=3 {
        let (_, numbers) = counterexample(&workspace, 17780, seed);
        assert!(numbers[0] == 4 && numbers[1] <= 6, "{numbers:?}");
    }
}

#[test]
fn stress_finds_the_missing_longer_channel() {
    let longer = "above(target, works).filter(|&channel| length(channel) == length(target))]";
    let workspace = mutant(1107, "main", "above(target, works)]", longer);
    let mut has_shrunk = false;
    for seed in 1..=3 {
        let (output, numbers) = counterexample(&workspace, 1107, seed);
        assert!(numbers[1] as usize == numbers.len() - 2, "{numbers:?}");
        assert!(numbers[2..].is_sorted_by(|a, b| a < b && *b <= 9), "{numbers:?}");
        let Some((_, sizes)) = output.stdout.split_once("shrunk from ") else { continue };
        let sizes = sizes.split(' ').step_by(2).take(2);
        let sizes: Vec<u32> = sizes.map(|size| size.parse().unwrap()).collect();
        assert!(sizes[1] < sizes[0], "{sizes:?}");
        has_shrunk = true;
    }
    assert!(has_shrunk);
}
