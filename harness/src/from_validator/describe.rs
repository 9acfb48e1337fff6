//! Says in a line what an input is like, with the validator's own names: `n = 200000, a rising`.

use super::format::{Field, Format};
use super::plan::{Plan, Setting, TESTS, WHOLE};
use super::shape::{Graph, Role, Shape};
use super::trace::Trace;
use crate::util::language::tr;
use crate::util::text::escape;

const MOST_PARTS: usize = 7;

pub fn describe(format: &Format, plan: &Plan, trace: &Trace) -> String {
    let mut parts = Vec::new();
    for site in &trace.sites {
        let Some(field) = format.field(site.key) else { continue };
        let role = format.role(field, plan);
        let name = name(format, field);
        let value = site.largest;
        let shape = plan.settings(site.key).find_map(|setting| match setting {
            Setting::Shape(shape) if matches!(shape, Shape::Pairs(_)) == (role == Role::Pairs) => {
                Some(*shape)
            }
            _ => None,
        });
        let usual =
            if role == Role::Pairs { Shape::Pairs(Graph::Connected) } else { Shape::Random };
        let manner = shape.unwrap_or(usual).words(role);
        parts.push(match role {
            Role::SecondEnd => continue,
            _ if site.reads == 1 && !site.is_text() => format!("{name} = {value}"),
            Role::Size | Role::Number | Role::Vertex => {
                tr!("{name} up to {value}", "{name} 최대 {value}")
            }
            Role::Word => tr!("{name} of {value} letters {manner}", "{name} {value}글자 {manner}"),
            Role::Pairs => {
                let second = plan.partner(site.key).and_then(|key| format.field(key));
                let second = second.map_or(String::new(), |second| self::name(format, second));
                tr!("{name} and {second} {manner}", "{name}, {second} {manner}")
            }
            _ => format!("{name} {manner}"),
        });
    }
    if parts.len() > MOST_PARTS {
        parts.splice(MOST_PARTS.., ["…".to_owned()]);
    }
    let has_many_tests =
        format.tests.and_then(|tests| trace.site(tests.count)).is_some_and(|it| it.largest > 1);
    if has_many_tests && plan.has(WHOLE, &Setting::SmallLaterTests) {
        parts.push(tr!("all tests but the first small", "첫 테스트 말고는 작음"));
    }
    parts.join(", ")
}

fn name(format: &Format, field: &Field) -> String {
    // A list has the name of its first item, such as `a[0]` or `a_1`.
    let name = field.site.name.split('[').next().unwrap_or_default();
    let name = match name.rsplit_once('_') {
        Some((list, "0" | "1" | "i")) if field.is_list() => list,
        _ if field.is_list() && field.site.is_text() => name.trim_end_matches(['0', '1']),
        _ => name,
    };
    match format.fields.iter().position(|other| other.key() == field.key()) {
        _ if field.key() == TESTS => tr!("tests", "테스트 수"),
        Some(at) if name.is_empty() => tr!("value {number}", "{number}번째 값", number = at + 1),
        _ => escape(name),
    }
}

pub fn size_name(format: &Format, field: &Field) -> String {
    let name = name(format, field);
    if field.site.is_text() { tr!("length of {name}", "{name}의 길이") } else { name }
}
