//! Decides whose program plays each part, and hands it out once it is built and vetted.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::foreign;
use super::foreign::toolchains::{Foreign, Language};
use super::helper::{Helper, Owner, Session, is_native};
use super::package::{Package, origin_of};
use super::reference::Reference;
use super::validator::Validator;
use super::vetting::{self, KnownCase};
use crate::build::lazy::Lazy;
use crate::build::{Builder, Profile};
use crate::judge::{BuildChecker, Comparer, Judge};
use crate::report;
use crate::run::limits::Limits;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::workspace::cases::Origin;
use crate::workspace::manifest::Settings;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::tools;

/// The user's program that gives answers. It comes before those of testcase.ac.
#[derive(Clone, Copy)]
pub enum OwnReference<'a> {
    /// `judge` and `test` run no brute force.
    None,
    Brute,
    Against(&'a Path),
}

/// The judge of one problem. It is made once, and every command asks it.
pub struct Programs<'a> {
    pub session: Session<'a>,
    pub package: Package,
    /// For every program but the solver.
    pub limits: Limits,
    /// Those of testcase.ac.
    pub generators: Vec<Helper<'a>>,
    /// Its programs that print one fixed input, each with its answer file if it has one.
    pub singles: Vec<(Helper<'a>, Option<PathBuf>)>,
    pub validator: Option<Validator<'a>>,
    pub(super) comparer: Comparer<'a>,
    /// In the order in which they are trusted.
    pub(super) references: Vec<Candidate<'a>>,
    /// The cases whose answers no program made, smallest first. Only these can set a reference aside.
    pub(super) known: Vec<KnownCase>,
}

/// A reference that may not be built or vetted yet.
pub(super) struct Candidate<'a> {
    pub helper: Helper<'a>,
    vetted: Lazy<Option<Reference>>,
}

/// For `judge` and `test`.
pub fn judge_for_cases<'a>(builder: &'a Builder<'a>, problem: &'a Problem) -> Box<dyn Judge + 'a> {
    Box::new(Programs::new(builder, problem, OwnReference::None))
}

impl<'a> Programs<'a> {
    /// Builds nothing yet. Warnings wait in the session.
    pub fn new(builder: &'a Builder<'a>, problem: &'a Problem, own: OwnReference) -> Self {
        let session = Session { builder, problem, warnings: Default::default() };
        let package = Package::read(builder.workspace, problem.id, &session.warnings);
        let theirs = |foreign: &Foreign| Helper::foreign(&session, Owner::TestcaseAc, foreign);
        let validator = |foreign| Validator::new(&session, theirs(foreign), &package.fixed);
        let single = |(one, answer): &(Foreign, Option<PathBuf>)| (theirs(one), answer.clone());
        let candidate = |helper| Candidate { helper, vetted: Lazy::new() };
        let references = choose_references(&session, own, &package).into_iter().map(candidate);
        Self {
            limits: Limits::tool(&problem.settings),
            generators: package.generators.iter().map(theirs).collect(),
            singles: package.singles.iter().map(single).collect(),
            validator: package.validator.as_ref().map(validator),
            comparer: Comparer::new(builder, problem, their_checker(builder, problem, &package)),
            references: references.collect(),
            known: known_cases(problem, &package),
            package,
            session,
        }
    }

    pub fn settings(&self) -> &'a Settings {
        &self.session.problem.settings
    }

    /// Whether testcase.ac allows many answers, where with no clone one would be compared as text.
    pub fn manifest_lacks_special_judge(&self) -> bool {
        self.package.is_special() && !self.session.problem.has_many_answers()
    }

    pub fn references(&self) -> impl Iterator<Item = &Helper<'a>> {
        self.references.iter().map(|candidate| &candidate.helper)
    }

    /// The references that pass their vetting. Each is built only when the iterator reaches it.
    pub fn trusted_references(&self) -> impl Iterator<Item = Result<&Reference>> {
        self.references.iter().filter_map(|candidate| self.trusted(candidate).transpose())
    }

    pub fn first_reference(&self) -> Result<Option<&Reference>> {
        self.trusted_references().next().transpose()
    }

    /// For when [`Self::first_reference`] gives none. A warning says why a reference was set aside.
    pub fn why_no_reference(&self) -> String {
        let cause =
            self.package.why_missing.as_ref().map_or(String::new(), |why| format!(": {why}"));
        tr!(
            "no program gives the answers; give --against FILE, or {advice}{cause}",
            "정답을 구할 프로그램이 없습니다. --against FILE을 지정하거나 {advice}{cause}",
            advice = report::write_tool(self.session.problem, Role::Brute)
        )
    }

    /// Whether a solution that BOJ accepted can show what is possible within the time limit.
    pub fn has_compiled_reference(&self) -> bool {
        self.references().any(|one| one.owner != Owner::User && is_native(&one.path))
    }

    /// Fails if the file that the user named cannot be used, or if better evidence is against their reference.
    pub fn vet_the_users_reference(&self) -> Result<()> {
        if let Some(first @ Candidate { helper, .. }) = self.references.first()
            && (helper.owner == Owner::Against
                || helper.owner == Owner::User && helper.program().is_ok())
        {
            self.trusted(first)?;
        }
        Ok(())
    }

    /// Whether there are references, but none can be used.
    pub fn lacks_wanted_reference(&self) -> Result<bool> {
        Ok(!self.references.is_empty() && self.first_reference()?.is_none())
    }

    /// Whether anything can tell a wrong answer.
    pub fn can_compare(&self) -> Result<bool> {
        Ok(self.first_reference()?.is_some() || tools::has_own_judge(self.session.problem))
    }

    /// `None` if it cannot be built.
    pub(super) fn vetted<'c>(&self, candidate: &'c Candidate) -> Result<Option<&'c Reference>> {
        let Candidate { helper, vetted } = candidate;
        let vet = || {
            let Some(program) = helper.program()? else { return Ok(None) };
            let mut reference = Reference::new(program.clone(), helper.owner);
            vetting::vet_reference(&mut reference, self, &self.known)?;
            if reference.fails.is_none() && self.is_unproven(&reference) {
                self.session.warn(tr!(
                    "no case has checked the reference {path}; add a sample, so that a wrong reference is noticed",
                    "정답 코드 {path} 파일을 검증할 케이스가 없습니다. 예제를 추가하면 잘못된 정답 코드를 걸러낼 수 있습니다",
                    path = display_path(&helper.path)
                ));
            }
            Ok(Some(reference))
        };
        Ok(vetted.get(vet)?.as_ref())
    }

    /// Users can mend their own reference, so it is an error if that is plainly wrong.
    fn trusted<'c>(&self, candidate: &'c Candidate) -> Result<Option<&'c Reference>> {
        let Some(reference) = self.vetted(candidate)? else { return Ok(None) };
        let Some(fails) = &reference.fails else { return Ok(Some(reference)) };
        match (reference.owner, fails.origin) {
            (Owner::Against, _) | (Owner::User, Origin::Official) => bail!("{}", fails.text),
            _ => self.session.warn(fails.text.clone()),
        }
        Ok(None)
    }

    /// Whether it is the only reference, of testcase.ac, and no case has shown it to be right.
    pub fn is_unproven(&self, reference: &Reference) -> bool {
        self.references.len() == 1
            && reference.owner == Owner::TestcaseAc
            && reference.cases_passed == 0
    }
}

fn known_cases(problem: &Problem, package: &Package) -> Vec<KnownCase> {
    let own = problem.cases.iter().map(|case| (&case.input, &case.answer, Origin::of(&case.name)));
    let fixed = package.fixed.iter().map(|(input, answer)| (input, answer, origin_of(input)));
    let mut known = Vec::from_iter(own.chain(fixed).filter_map(|(input, answer, origin)| {
        let answer = answer.clone().filter(|_| origin != Origin::Program)?;
        Some(KnownCase { input: input.clone(), answer, origin })
    }));
    known.sort_by_cached_key(|known| files::size(&known.input).unwrap_or(0));
    known
}

fn their_checker<'a>(
    builder: &'a Builder,
    problem: &'a Problem,
    package: &Package,
) -> Option<BuildChecker<'a>> {
    if let Some(checker) = package.checker.clone() {
        return Some(Box::new(move || foreign::build(builder, problem, &checker, Profile::Judge)));
    }
    let none = move || {
        bail!(tr!(
            "it says that many answers are right, but has no checker. Set `tolerance` or `special-judge = true` in {manifest}",
            "정답이 여러 개라고만 하고 체커는 없습니다. {manifest}에 `tolerance`나 `special-judge = true`를 적으세요",
            manifest = display_path(&builder.workspace.manifest(problem.id))
        ))
    };
    (package.is_special() && !problem.has_many_answers()).then_some(Box::new(none))
}

fn choose_references<'a>(
    session: &Session<'a>,
    own: OwnReference,
    package: &Package,
) -> Vec<Helper<'a>> {
    let mut references = Vec::new();
    if session.problem.settings.interactive {
        if let OwnReference::Against(path) = own {
            session.warn(tr!(
                "--against {path} is not used, because the interactor decides",
                "인터랙터가 판정하므로 --against {path} 파일은 쓰지 않습니다",
                path = display_path(path)
            ));
        }
        return references;
    }
    match (own, session.problem.tool(Role::Brute), tools::written(session.problem, Role::Brute)) {
        (OwnReference::Against(path), ..) => {
            let foreign =
                Foreign { path: path.into(), role: Role::Reference, version: None, testlib: None };
            references.push(Helper::foreign(session, Owner::Against, &foreign));
        }
        (OwnReference::Brute, _, Some(brute)) => references.push(Helper::own(session, brute)),
        (OwnReference::Brute, Some(template), None) => session.warn(tr!(
            "{path} still has its `todo!`, so it was not run",
            "{path} 파일에 아직 `todo!`가 있어서 실행하지 않았습니다",
            path = display_path(&template.path)
        )),
        _ => {}
    }
    // A reference in a language that we cannot run matters only if there is no other.
    let is_supported = |reference: &Foreign| Language::of(&reference.path).is_some();
    let has_other = !references.is_empty() || package.references.iter().any(is_supported);
    for reference in package.references.iter().filter(|one| is_supported(one) || !has_other) {
        references.push(Helper::foreign(session, Owner::TestcaseAc, reference));
    }
    references
}
