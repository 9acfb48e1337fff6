//! Decides whose program plays each part. The user's own come first.

use std::path::{Path, PathBuf};

use super::testcase_ac::Package;
use crate::build::toolchains::{Foreign, Language};
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::tools;

/// What the user asked for.
pub struct Wishes<'a> {
    pub against: Option<&'a Path>,
    /// A clone of testcase.ac.
    pub clone: Option<&'a Path>,
    /// `false` when only an answer is wanted.
    pub needs_inputs: bool,
    /// Whether a generator that is still the template counts, if there is no other.
    pub takes_template: bool,
    pub jobs: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    User,
    Against,
    TestcaseAc,
}

/// A program to build.
pub enum Order<'a> {
    Own(&'a Source),
    /// The user's brute force again, with overflow checks.
    Checked(&'a Source),
    Other(Owner, Foreign),
    /// A program that prints one input, and the answer to that.
    Single(Foreign, Option<PathBuf>),
}

/// The user's generator, unless it is a template that must not be taken.
pub fn own_generator(problem: &Problem, takes_template: bool) -> Option<&Source> {
    problem.tool(Role::Generator).filter(|source| takes_template || !tools::is_untouched(source))
}

/// What to build. The references are in the order in which they are trusted.
pub fn orders<'a>(problem: &'a Problem, wishes: &Wishes, package: &Package) -> Vec<Order<'a>> {
    let theirs = |foreign: &Foreign| Order::Other(Owner::TestcaseAc, foreign.clone());
    let mut orders = Vec::new();
    if wishes.needs_inputs {
        match own_generator(problem, wishes.takes_template && package.generators.is_empty()) {
            Some(source) => orders.push(Order::Own(source)),
            None => orders.extend(package.generators.iter().map(theirs)),
        }
        for (program, answer) in &package.singles {
            orders.push(Order::Single(program.clone(), answer.clone()));
        }
    }
    orders.extend(package.validator.iter().map(theirs));
    // An interactor decides by itself.
    if problem.settings.interactive {
        return orders;
    }
    if problem.tool(Role::Checker).is_none() {
        orders.extend(package.checker.iter().map(theirs));
    }
    if let Some(path) = wishes.against {
        let role = Role::Reference;
        let foreign = Foreign { path: path.into(), role, version: None, include: None };
        orders.push(Order::Other(Owner::Against, foreign));
    } else if let Some(brute) = problem.tool(Role::Brute)
        && !tools::is_untouched(brute)
    {
        orders.push(Order::Own(brute));
        if wishes.needs_inputs {
            orders.push(Order::Checked(brute));
        }
    }
    // A reference in a language that we cannot run matters only if there is no other.
    let is_supported = |reference: &Foreign| Language::of(&reference.path).is_some();
    let has_supported = package.references.iter().any(is_supported);
    for reference in &package.references {
        if is_supported(reference) || !has_supported {
            orders.push(theirs(reference));
        }
    }
    orders
}
