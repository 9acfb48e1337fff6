//! The decisions of the search, on made-up validators that need no compiler.

use std::time::Duration;

use super::blueprint::{Choice, doubt_bounds};
use super::changes::Price;
use super::fit::Frame;
use super::format::{Field, Format};
use super::mend::{self, Flaws, Gain, Mender};
use super::plan::{Amount, Distinct, Extent, Key, Order, Plan, Relation, Setting, Task, WHOLE};
use super::reach::Stop;
use super::schedule::Schedule;
use super::shape::{Graph, Role, Shape};
use super::stand_in::FILES;
use super::survey::{self, Known};
use super::themes::{PLAIN, THEMES};
use super::trace::{End, FailedCheck, Trace};
use super::tries::Tries;
use super::{describe, hints};

/// A read of a made-up validator: its name and bounds. It gives the value.
type Read<'a> = &'a mut dyn FnMut(&str, i64, i64) -> i64;

fn key(name: &str) -> Key {
    name.bytes().fold(2, |key, letter| key * 256 + Key::from(letter))
}

/// A small model of the stand-in. Sizes follow their caps, and other values take turns. A name
/// that ends in a line break ends its line. The validator gives whether its one check holds.
fn model(validator: fn(Read) -> bool, plan: &Plan, given: &[i64]) -> Trace {
    let is_probe = plan.has(WHOLE, &Setting::Task(Task::Probe));
    let mut said = String::new();
    let mut totals = Vec::<(Key, i64, i64, i64)>::new();
    let (mut line, mut last, mut given) = (0, 0, given.iter());
    let holds = validator(&mut |name, low, high| {
        last = key(name.trim());
        if totals.iter().all(|total| total.0 != last) {
            said +=
                &format!("site {last} number 0 {} {}\n", (high - low + 1).min(1000), name.trim());
            totals.push((last, 0, low, high));
        }
        let total = totals.iter_mut().find(|total| total.0 == last).unwrap();
        let (mut cap, mut step) = (i64::MAX, 1);
        for setting in &plan.0 {
            match *setting {
                (WHOLE, Setting::Cap(most)) => cap = cap.min(most),
                (site, Setting::Cap(most)) if site == last => cap = most,
                (site, Setting::Step(divisor, 0)) if site == last => step = divisor,
                _ => {}
            }
        }
        let is_size = plan.has(last, &Setting::Size) || is_probe;
        let made = if is_size { cap.clamp(low, high) } else { high - total.1 % (high - low + 1) };
        let value = given.next().copied().unwrap_or((made - made % step).max(low));
        *total = (last, total.1 + 1, total.2.max(value), total.3.max(high));
        said += &format!("read {last} {line} {low} {high} {value}\n");
        line += u64::from(name.ends_with('\n'));
        value
    });
    if !holds {
        said += &format!("fail 99 {last} 0 0 0\n");
    }
    for (site, reads, largest, bound) in totals {
        said += &format!("total {site} {reads} {largest} {bound}\n");
    }
    Trace::parse(&(said + "end passed 1 0 0 0"))
}

fn format_of(validator: fn(Read) -> bool, known: &mut [Known]) -> Format {
    survey::survey(&Tries::new(&|plan| Ok(model(validator, plan, &[]))), known, &Plan::default())
        .unwrap()
}

fn known(validator: fn(Read) -> bool, values: &[i64], answer_lines: usize) -> Known {
    Known { trace: model(validator, &Plan::default(), values), answer_lines: Some(answer_lines) }
}

fn roles(format: &Format) -> Vec<Role> {
    format.fields.iter().map(|field| format.role(field, &format.plan)).collect()
}

fn graph(read: Read) -> bool {
    let (n, m) = (read("n", 1, 900), read("m\n", 1, 5000));
    read("start\n", 1, n);
    (0..m).for_each(|_| _ = [read("u", 1, n), read("v", 1, n), read("w\n", 1, 99)]);
    true
}

fn column(read: Read) -> bool {
    let n = read("n\n", 1, 500);
    Vec::from_iter((0..n).map(|_| read("a\n", 0, 9000))).iter().all(|a| a % 2 == 0)
}

#[test]
fn each_read_gets_a_role_from_its_bounds_and_its_loop() {
    use Role::*;
    assert_eq!(roles(&format_of(graph, &mut [])), [Size, Size, Vertex, Pairs, SecondEnd, Values]);
    let grid = |read: Read| {
        let (height, width) = (read("h", 1, 50), read("w\n", 1, 50));
        for cell in 1..=height * width {
            read(if cell % width == 0 { "cell\n" } else { "cell" }, 0, 1);
        }
        read("budget\n", 1, 99) > 0
    };
    let format = format_of(grid, &mut []);
    assert_eq!(roles(&format), [Size, Size, Grid(2), Number]);
    assert!(format.plan.has(key("cell"), &Setting::Width(Extent(key("w"), 1, 0))));
    assert!(format.plan.has(key("cell"), &Setting::Height(Extent(key("h"), 1, 0))));
}

#[test]
fn the_answers_tell_many_tests_from_one_list() {
    let are_flat = |lines| {
        format_of(column, &mut [known(column, &[3, 2, 4, 6], lines)]).tests.map(|it| it.are_flat)
    };
    assert_eq!([are_flat(1), are_flat(3)], [None, Some(true)]);
    assert_eq!(format_of(graph, &mut []).tests, None);
    let nested = |read: Read| (0..read("z\n", 1, 99)).filter(|_| !column(read)).count() == 0;
    assert_eq!(format_of(nested, &mut []).nested_count(), Some(key("z")));
}

#[test]
fn only_what_holds_in_every_known_input_is_a_hint() {
    let hinted = |validator, inputs: &[&[i64]], site, setting| {
        let mut known = Vec::from_iter(inputs.iter().map(|values| known(validator, values, 1)));
        let format = format_of(validator, &mut known);
        hints::all(&format, &known)
            .iter()
            .any(|hint| hint.price == Price::Rule && hint.plan.has(key(site), &setting))
    };
    let (rising, tied) = (&[5, 6, 9, 12, 18, 30][..], &[3, 9, 9, 3][..]);
    assert!(hinted(column, &[rising, tied], "a", Setting::Step(3, 0)));
    for setting in [Setting::Distinct(Distinct::InList), Setting::Shape(Shape::Rising)] {
        assert!(
            hinted(column, &[rising], "a", setting.clone())
                && !hinted(column, &[rising, tied], "a", setting)
        );
    }
    assert!(hinted(graph, &[&[3, 2, 1, 1, 2, 7, 1, 3, 7]], "u", Setting::Order(Order::Up)));
    assert!(!hinted(graph, &[&[3, 2, 1, 1, 2, 7, 3, 1, 7]], "u", Setting::Order(Order::Up)));
}

/// For each size, how far each frame takes it and what stops it.
fn fitted(validator: fn(Read) -> bool, seconds: u64) -> Vec<Vec<(i64, Option<Stop>)>> {
    let format = format_of(validator, &mut []);
    let run =
        |plan: &Plan| Ok(Trace { time: Duration::from_millis(100), ..model(validator, plan, &[]) });
    let mender = Mender { tries: &Tries::new(&run), format: &format, hints: Vec::new() };
    let plan = mender.mend_tiny(&format.plan).unwrap().unwrap();
    let sizes = format.sizes(&plan);
    mender.tries.allow(seconds);
    let frames = mender.frames(&plan, &sizes).unwrap();
    let of_size = |key| {
        frames.iter().map(|frame| (frame.reached(key), frame.stops.get(&key).copied())).collect()
    };
    sizes.into_iter().map(of_size).collect()
}

#[test]
fn a_rule_on_values_is_mended_and_costs_no_size() {
    assert_eq!(fitted(column, 999), [[(500, None)]]);
}

fn bounded_product(read: Read) -> bool {
    let (n, m) = (read("n", 1, 900), read("m\n", 1, 900));
    n * m <= 1234 && (0..n + m).all(|_| read("a\n", 1, 9) > 0)
}

#[test]
fn each_size_of_a_bounded_product_reaches_its_bound_in_some_frame() {
    let sizes = fitted(bounded_product, 999);
    assert!(sizes.iter().all(|frames| frames.contains(&(900, None))), "{sizes:?}");
    assert_eq!(
        [sizes[0][0], sizes[1][0]],
        [(41, Some(Stop::Demanded)), (30, Some(Stop::Demanded))]
    );
}

#[test]
fn a_size_that_our_values_or_a_deadline_hold_back_is_not_called_demanded() {
    let bounded_sum =
        |read: Read| (0..read("n\n", 1, 900)).map(|_| read("a\n", 2, 9)).sum::<i64>() < 1000;
    assert_eq!(fitted(bounded_sum, 999)[0][0].1, Some(Stop::Refused));
    assert_eq!(fitted(bounded_product, 1)[1][0].1, Some(Stop::Deadline));
}

#[test]
fn a_bound_that_a_known_input_exceeds_is_not_called_demanded() {
    let stop_beside = |values: &[i64]| {
        let trace = model(column, &Plan::default(), &[2, 0, 0]);
        let stops = [(key("n"), Stop::Demanded)].into();
        let mut frames = [Frame { plan: Plan::default(), trace, stops }];
        doubt_bounds(&mut frames, &[known(column, values, 1)]);
        frames[0].stops[&key("n")]
    };
    assert_eq!(stop_beside(&[2, 4, 4]), Stop::Demanded);
    assert_eq!(stop_beside(&[3, 4, 4, 4]), Stop::Refused);
}

#[test]
fn a_change_is_kept_only_if_the_check_passes_and_no_old_one_comes_back() {
    let flaws = |checks: &[Key], sites| Flaws {
        failures: checks.iter().map(|&check| FailedCheck { check, suspects: Vec::new() }).collect(),
        sites,
        is_too_large: false,
    };
    let gain = |after| mend::gain(&flaws(&[5, 6], 4), &after, &[9]);
    assert_eq!([gain(flaws(&[], 4)), gain(flaws(&[6], 4))], [Gain::Clear; 2]);
    assert_eq!([gain(flaws(&[6, 7], 4)), gain(flaws(&[], 3))], [Gain::Trade; 2]);
    assert_eq!([gain(flaws(&[5], 4)), gain(flaws(&[9], 4))], [Gain::None; 2]);
}

fn every_choice(format: &Format) -> Vec<Choice> {
    let choice = |field: &Field| {
        let role = format.role(field, &format.plan);
        let mut options = Vec::from_iter(role.shapes().into_iter().map(Setting::Shape));
        if role == Role::Size {
            options.push(Setting::Amount(Amount::OneFewer));
        }
        Choice { site: field.key(), role, options }
    };
    format.fields.iter().map(choice).filter(|choice| !choice.options.is_empty()).collect()
}

#[test]
fn a_theme_fills_roles_and_is_described_by_them() {
    let format = format_of(graph, &mut []);
    let plan = format.plan.and(&THEMES[0].settings(&every_choice(&format), &format.plan));
    assert!(plan.has(key("m"), &Setting::Amount(Amount::OneFewer)));
    let said = describe::describe(&format, &plan, &model(graph, &plan, &[3, 2, 1]));
    assert_eq!(said, "n = 3, m = 2, start = 1, u and v along a path, w at the top");
}

#[test]
fn the_frames_come_first_and_the_themes_use_one_that_was_not_dropped() {
    let format = format_of(graph, &mut []);
    let choices = every_choice(&format);
    let schedule = Schedule::new(2, &choices, &format.plan);
    let choose = |number, main_frame| {
        schedule.choose(number, main_frame, &choices, &mut fastrand::Rng::with_seed(1))
    };
    let [plain, first] = [&PLAIN, &THEMES[0]].map(|it| it.settings(&choices, &format.plan));
    assert_eq!(
        [0, 1, 2].map(|number| choose(number, 0)),
        [(0, plain.clone()), (1, plain), (0, first.clone())]
    );
    assert_eq!((choose(2, 1), choose(9999, 1).0), ((1, first), 1));
}

#[test]
fn a_plan_is_written_as_words_and_numbers() {
    let plan =
        Plan::of(7, Setting::Shape(Shape::Halves(0, 1))).with(7, Setting::Width(Extent(5, 2, -1)));
    let plan = plan
        .with(8, Setting::Compare(7, Relation::Below))
        .with(WHOLE, Setting::Ending(b"-1".into()));
    assert_eq!(
        plan.to_text(),
        "7 Shape Halves 0 1\n7 Width 5 2 -1\n8 Compare 7 Below\n0 Ending 45 49\n"
    );
}

/// The two sides know a setting or a shape only by its name.
#[test]
fn the_stand_in_knows_every_name_that_a_plan_can_hold() {
    let stand_in = FILES.map(|(_, text)| text).concat();
    // It does these when it knows no other name.
    let defaults = [
        "Try",
        "Bound",
        "With",
        "Diagonal",
        "Size",
        "Number",
        "Vertex",
        "Values",
        "SecondEnd",
        "Grid",
    ];
    let mut names = 0;
    for source in [include_str!("plan.rs"), include_str!("shape.rs")] {
        for item in syn::parse_file(source).unwrap().items {
            let syn::Item::Enum(list) = item else { continue };
            for name in list.variants.iter().map(|variant| variant.ident.to_string()) {
                let is_default =
                    defaults.contains(&&*name) || name == format!("{:?}", Graph::Independent);
                assert!(is_default || stand_in.contains(&format!("\"{name}\"")), "{name}");
                names += 1;
            }
        }
    }
    assert!(names > 100);
}

#[test]
fn a_trace_is_the_same_among_any_other_lines() {
    let mut rng = fastrand::Rng::with_seed(1);
    let parts = ["site ", "end ", "read ", "total ", "-", "한", "\n"];
    for _ in 0..2000 {
        let mut noise = || (0..rng.usize(..12)).map(|_| parts[rng.usize(..7)]).collect::<String>();
        let site = "site 7 number 0 9 a name\ntotal 7 1 -3 9";
        let text = format!("{}\n{site}\n{}\nend passed 2 3 4 0\n{}", noise(), noise(), noise());
        let trace = Trace::parse(&text);
        assert!(trace.end == End::Passed && trace.times_run_out == 4, "{text}");
        assert_eq!((&*trace.sites[0].name, trace.sites[0].largest), ("a name", -3));
    }
}
