//! Says in a line what an input is like, with the validator's own names: `n = 200000, a rising`.

use super::plan::{Mode, Plan};
use super::stand_in::Site;
use crate::util::language::tr;
use crate::util::text::escape;

const MOST_PARTS: usize = 7;

pub fn describe(plan: &Plan, sites: &[Site]) -> String {
    let mut parts = Vec::new();
    let mut is_second_end = false;
    for (number, site) in (1..).zip(sites) {
        let rule = plan.rules.get(&site.key).cloned().unwrap_or_default();
        let name = match site.reads {
            _ if site.name.is_empty() => tr!("value {number}", "{number}번째 값"),
            1 => escape(&site.name),
            // The name is that of the first item, such as `a[0]`.
            _ => escape(site.name.split('[').next().unwrap_or_default()),
        };
        let first = site.first;
        let manner = manner(rule.mode);
        match (site.is_text, site.reads) {
            (false, 1) => parts.push(format!("{name} = {first}")),
            (false, _) if rule.is_size => {
                parts.push(tr!("first {name} = {first}", "첫 {name} = {first}"))
            }
            (true, _) if first > 20 => {
                parts
                    .push(tr!("{name} of {first} letters {manner}", "{name} {first}글자 {manner}"));
            }
            _ if is_second_end => {}
            _ => parts.push(format!("{name} {manner}")),
        }
        is_second_end = !is_second_end && super::vary::EDGES.contains(&rule.mode);
    }
    if parts.len() > MOST_PARTS {
        parts.splice(MOST_PARTS.., ["…".to_owned()]);
    }
    parts.join(", ")
}

fn manner(mode: Mode) -> String {
    match mode {
        Mode::Top => tr!("at the top", "최댓값"),
        Mode::NearTop => tr!("near the top", "최댓값 근처"),
        Mode::Bottom => tr!("at the bottom", "최솟값"),
        Mode::Equal | Mode::Same | Mode::PowerOfTwo => tr!("equal", "모두 같음"),
        Mode::Rising | Mode::Sorted => tr!("rising", "오름차순"),
        Mode::Counting => tr!("counting up", "1씩 증가"),
        Mode::Falling => tr!("falling", "내림차순"),
        Mode::Distinct | Mode::NewPair | Mode::NewCell => tr!("distinct", "서로 다름"),
        Mode::Few => tr!("tiny", "아주 작음"),
        Mode::Extremes => tr!("at the bounds", "경곗값"),
        Mode::Known | Mode::Replay => tr!("as in the samples", "예제와 같은 값"),
        Mode::Path => tr!("in a path", "일자 그래프"),
        Mode::Star => tr!("in a star", "성게 그래프"),
        Mode::BinaryTree => tr!("in a binary tree", "이진 트리"),
        Mode::Tree | Mode::Parent => tr!("in a random tree", "무작위 트리"),
        Mode::Graph => tr!("in a random graph", "무작위 그래프"),
        Mode::Brackets => tr!("balanced", "올바른 괄호열"),
        _ => tr!("random", "무작위"),
    }
}
