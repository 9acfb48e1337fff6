//! Finds the sentences that may hold a rule which the draft does not keep.

use super::bounds::Bounds;
use super::layout::{Layout, Rule};
use super::prose::{Prose, pattern};

/// A sentence with one of these may hold a rule.
const SUSPECT: &str = "[없않≠=*/+]|min|max|항상|보장|가정|반드시|적어도|정확히|하나만|개만|번만|[A-Z]로만|경우|다[른르]|같[은다]|중복|[짝홀배]수|제곱|소수|합[은이]|순으로|차순|정렬|순열|트리|한 번|\\b(?:no|not|never|always|guarante\\w+|assume|exactly|distinct|unique|different|sum|even|odd|sorted|order|tree)\\b";
/// Outside the input section, only these count.
const PROMISE: &str = r"경우는 없|가정|주어지지 않|만 (?:입력으로 )?주어|보장|항상|모두 다르|서로 다르|중복|[36][24].?(?:bit|비트)|2\^\{?(?:3[12]|6[34])|답[은이의].*(?:넘지|작[거다은]|이하|범위)|answer.*(?:fit|exceed|less|at most)|[Gg]uarante|assume|always|distinct";
/// A sentence with none of these, and no bound, is about something other than the layout.
const OF_LAYOUT: &str = "주어|입력|줄|나타[낸내]|의미|뜻|[Ll]ine|[Ii]nput|given|denot";

pub fn sentences(layout: &Layout, prose: &Prose, bounds: &Bounds) -> Vec<String> {
    let has_rule = |rule: Rule| layout.blocks.iter().any(|block| block.rules.contains(&rule));
    let kept = [
        (Rule::Sorted, "오름차순(?:으로)?|sorted"),
        (Rule::Tree, "트리|tree"),
        (Rule::Distinct, "서로 다른|distinct"),
        (Rule::Simple, "≠"),
    ];
    let kept = Vec::from_iter(
        kept.iter()
            .filter(|(rule, _)| has_rule(*rule))
            .map(|(_, words)| *words)
            .chain([r"[+-] ?1\b"]),
    );
    let [kept, suspect, of_layout, compares] =
        [&*kept.join("|"), SUSPECT, OF_LAYOUT, "[≤<≥>]|이[상하]"].map(pattern);
    let is_used = |chain: usize| {
        layout.borrowed.contains(&chain)
            || bounds.chains[chain].names().all(|name| layout.items().any(|item| item.name == name))
    };
    let mut unused = Vec::new();
    for (at, sentence) in prose.sentences.iter().enumerate() {
        let chains = Vec::from_iter(
            (0..bounds.chains.len()).filter(|&it| bounds.chains[it].sentence == Some(at)),
        );
        let is_understood = match chains[..] {
            [] => of_layout.is_match(&sentence.plain) && !compares.is_match(&sentence.plain),
            _ => {
                chains.into_iter().all(is_used)
                    && !sentence.plain.contains(['?', '≥', '>'])
                    && !sentence.original.contains("min")
            }
        };
        if !is_understood || suspect.is_match(&kept.replace_all(&sentence.plain, "")) {
            unused.push(sentence.original.clone());
        }
    }
    // With no draft, the subtasks may hold the only bounds.
    let subtasks = prose
        .subtasks
        .iter()
        .filter(|it| layout.blocks.is_empty() && it.contains(['≤', '<', '\\']));
    unused.extend(subtasks.cloned());
    let promise = pattern(PROMISE);
    unused.extend(prose.told.iter().filter(|sentence| promise.is_match(sentence)).cloned());
    unused
}
