//! Drafts from made-up statements.

use super::*;

fn drafted(input: &str, samples: &[&str]) -> Draft {
    draft(
        &format!("# 1 A\n\n## Input\n\n{input}\n"),
        &Vec::from_iter(samples.iter().map(|it| it.to_string())),
    )
}

/// The generator on one line, with no `choose.` and no printing.
fn generator(input: &str, samples: &[&str]) -> String {
    let [generator, brute] = drafted(input, samples).programs.expect(input);
    syn::parse_file(&brute).unwrap();
    let lines =
        generator.lines().skip(2).map(str::trim).filter(|it| !it.starts_with("print_line!"));
    Vec::from_iter(lines).join(" ").replace("choose.", "").trim_end_matches([' ', '}']).to_owned()
}

#[test]
fn each_spelling_of_a_bound_gives_the_same_draft() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let (digit, zeros) = (rng.u8(2..10), rng.usize(1..5));
        let numbers = [
            format!("{digit}{}", ",000".repeat(zeros)),
            format!("{digit}{}", "\\,000".repeat(zeros)),
            format!("{digit} × 10^{{{}}}", 3 * zeros),
            format!("{digit} \\times 10^{{{}}}", 3 * zeros),
        ];
        let frames = [
            "돌 K(2 ≤ K ≤ #)가 주어진다.",
            "$1 < K \\le #$",
            "K는 2 이상 # 이하이다.",
            "K는 2보다 크거나 같고, #을 넘지 않는다.",
        ];
        let text = frames[rng.usize(..4)].replace('#', &numbers[rng.usize(..4)]);
        let high =
            format!("{digit}{}", if zeros == 1 { "000".into() } else { "_000".repeat(zeros) });
        assert_eq!(generator(&text, &["7\n"]), format!("let k = range(2, {high});"), "{text}");
    }
}

#[test]
fn lists_rows_matrices_texts_and_tests() {
    for (input, sample, wanted) in [
        (
            "돌의 수 N과 K가 주어진다. (1 ≤ K ≤ N ≤ 50) 다음 줄에 N개의 무게가 주어진다. 무게는 99 이하의 자연수이다.",
            "3 2\n70 8 8\n",
            "let n = len(1, 50); let k = range(1, n as i64); let a = list(n, 1, 99);",
        ),
        (
            "H와 W가 주어진다. (1 ≤ H, W ≤ 9) 다음 H개의 줄에 W개의 수 A_{i}가 주어진다. (|A_{i}| ≤ 5)",
            "2 2\n1 2\n-3 4\n",
            "let h = len(1, 9); let w = len(1, 9); for _ in 0..h { let a = list(w, -5, 5);",
        ),
        (
            "R과 C가 주어진다. 다음 R개의 줄에 밭이 주어진다. '#'은 돌이다.\n\n## Limits\n\n- 1 ≤ R,C ≤ 80",
            "2 3\n.#.\n##.\n",
            "let r = len(1, 80); let c = len(1, 80); // Check s: only the samples suggest its letters. for s in grid(r, c, \"#.\") {",
        ),
        (
            "There are T tests (1 ≤ T ≤ 9). Each test is one line with x and y (0 ≤ x < y ≤ 30).",
            "2\n1 5\n0 9\n",
            "let t = len(1, 9); for _ in 0..t { let x = range(0, 29); let y = range(x + 1, 30);",
        ),
        (
            "알파벳 소문자로 된 낱말이 주어진다. 길이는 40 이하이다.",
            "pebble\n",
            "let length = len(1, 40); let s = string(length, \"abcdefghijklmnopqrstuvwxyz\");",
        ),
    ] {
        assert_eq!(generator(input, &[sample]), wanted);
    }
}

#[test]
fn the_rules_that_the_kit_can_keep_are_kept() {
    let list = "N(1 ≤ N ≤ 50)이 주어진다. 다음 줄에 N개의 수 A_i가 주어진다.";
    let edges = "N과 M이 주어진다. (2 ≤ N ≤ 50, 1 ≤ M ≤ 99) 다음 M개의 줄에 간선 u, v가 주어진다. (1 ≤ u, v ≤ N, u ≠ v)";
    for (input, sample, wanted) in [
        (&*format!("{list} (1 ≤ A_i ≤ 99) 수는 서로 다르다."), "3\n9 2 7\n", "distinct(n, 1, 99)"),
        (&format!("{list} (1 ≤ A_i ≤ 99) 오름차순이다."), "3\n2 2 7\n", "a.sort();"),
        (list, "4\n2 4 1 3\n", "distinct(n, 1, n as i64)"),
        (
            "트리의 크기 N(2 ≤ N ≤ 50)이 주어진다. 다음 N-1개의 줄에 간선이 주어진다.",
            "4\n1 2\n3 2\n2 4\n",
            "in tree(n)",
        ),
        (edges, "4 2\n1 2\n3 2\n", "(n * (n - 1) / 2).min(99)); for (u, v) in graph(n, m)"),
        (&format!("{edges} 연결 그래프이다."), "3 2\n1 2\n3 2\n", "in connected_graph(n, m)"),
    ] {
        let generator = generator(input, &[sample]);
        assert!(generator.contains(wanted), "{generator}");
    }
}

#[test]
fn what_was_not_used_is_quoted_and_what_does_not_fit_gets_no_draft() {
    let text = "첫 줄에 N이 주어진다. (2 ≤ N ≤ 8) N은 짝수이다. 달은 둥글다.";
    assert_eq!(drafted(text, &["4\n"]).unused, ["(2 ≤ N ≤ 8) N은 짝수이다.", "달은 둥글다."]);
    for samples in [&["4\n", "9\n"][..], &["4.5\n"], &["4 77\n"], &[]] {
        let draft = drafted("N이 주어진다. (2 ≤ N ≤ 8)", samples);
        assert!(draft.programs.is_none() && draft.unused == ["(2 ≤ N ≤ 8)"], "{samples:?}");
    }
}

#[test]
fn any_text_and_any_samples_give_rust_or_no_draft() {
    let mut rng = fastrand::Rng::with_seed(2);
    let words = [
        "1 ≤ N ≤ 9",
        "0 < n, M ≤ N",
        "1 ≤ in ≤ 10^{99}",
        "-9 ≤ A_i < M-1",
        "N개",
        "M-1개",
        "트리",
        "테스트",
        "서로 다른",
        "길이는 5 이하",
        "|",
        ",",
        ". ",
        "≤",
        "9223372036854775807",
    ];
    let mut drafts = 0;
    for _ in 0..400 {
        let text =
            Vec::from_iter((0..rng.usize(..8)).map(|_| words[rng.usize(..words.len())])).join(" ");
        let sample: String = (0..rng.usize(..5))
            .map(|_| ["1\n", "2\n", "2 1\n", "a\"\n", "0 "][rng.usize(..5)])
            .collect();
        for program in drafted(&text, &[&sample]).programs.iter().flatten() {
            syn::parse_file(program).expect(program);
            drafts += 1;
        }
    }
    assert!(drafts >= 10, "{drafts}");
}
