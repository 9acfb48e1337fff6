//! Decides whose program plays each part, and hands it out once it is built and vetted.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::foreign::toolchains::{Foreign, Language};
use super::helper::{Helper, Owner, Session, is_native};
use super::notice::{Lack, Notice};
use super::reference::{Answer, Reference};
use super::testcase_ac::Package;
use super::validator::{Ruling, Trust, Validator};
use super::vetting::{self, Contradiction, KnownCase};
use crate::build::lazy::Lazy;
use crate::judge::Judge;
use crate::judge::checker::{Checker, Protocol};
use crate::report;
use crate::run::limits::Limits;
use crate::util::files;
use crate::util::language::tr;
use crate::util::launch::boj;
use crate::util::text::display_path;
use crate::workspace::cases::{self, Origin};
use crate::workspace::manifest::Settings;
use crate::workspace::problem::Role;
use crate::workspace::tools;

/// The other people's programs that the user has named.
pub struct Named<'a> {
    pub against: Option<&'a Path>,
    /// A clone of testcase.ac.
    pub testcase_ac: Option<&'a Path>,
}

pub struct Programs<'a> {
    pub session: Session<'a>,
    pub has_clone: bool,
    pub package: Package,
    /// The manifest's, and where that is silent those of testcase.ac.
    pub settings: Settings,
    /// For every program but the solver.
    pub limits: Limits,
    /// Those of testcase.ac.
    pub generators: Vec<Helper<'a>>,
    /// Its programs that print one fixed input, each with its answer file if it has one.
    pub singles: Vec<(Helper<'a>, Option<PathBuf>)>,
    pub validator: Option<Validator<'a>>,
    /// The checker of testcase.ac, unless the user has one.
    pub their_checker: Option<Helper<'a>>,
    /// In the order in which they are trusted, each with the result of its vetting.
    pub references: Vec<(Helper<'a>, Lazy<Option<Reference>>)>,
    /// The user's cases and the samples of testcase.ac, smallest first.
    known: Vec<KnownCase>,
    judge: Lazy<Judge>,
}

impl<'a> Programs<'a> {
    /// Builds nothing yet.
    pub fn choose(session: Session<'a>, named: &Named) -> Result<Self> {
        let problem = session.problem;
        let read = |clone: &Path| Package::read(clone, problem.id, session.warnings);
        let package = named.testcase_ac.map(read).transpose()?.unwrap_or_default();
        let needs_nothing = tools::written(problem, Role::Generator).is_some()
            && (named.against.is_some()
                || tools::written(problem, Role::Brute).is_some()
                || tools::has_own_judge(problem));
        if needs_nothing {
            _ = session.warnings.take_cause(Lack::Everything);
        }
        let theirs = |foreign: &Foreign| Helper::foreign(session, Owner::TestcaseAc, foreign);

        let own = problem.cases.iter().map(|case| (&case.input, &case.answer, case.origin()));
        let fixed = package.fixed.iter().map(|(input, answer)| (input, answer, Origin::Official));
        let mut known = Vec::new();
        // An unofficial case is weaker than any reference, so it vets none.
        for (input, answer, origin) in
            own.chain(fixed).filter(|(.., origin)| origin.outranks(Origin::Reference))
        {
            known.extend(answer.clone().map(|answer| KnownCase {
                input: input.clone(),
                answer,
                origin,
            }));
        }
        known.sort_by_cached_key(|known| files::size(&known.input).unwrap_or(0));

        let settings = merge_settings(session, &package);
        let validator =
            |foreign| Validator::new(session, theirs(foreign), samples(session, &package));
        let references = choose_references(session, named, &package).into_iter();
        Ok(Self {
            session,
            limits: Limits::tool(&settings),
            settings,
            generators: package.generators.iter().map(theirs).collect(),
            singles: package
                .singles
                .iter()
                .map(|(one, answer)| (theirs(one), answer.clone()))
                .collect(),
            validator: package.validator.as_ref().map(validator),
            their_checker: package
                .checker
                .as_ref()
                .filter(|_| !tools::has_own_judge(problem))
                .map(theirs),
            references: references.map(|helper| (helper, Lazy::new())).collect(),
            known,
            judge: Lazy::new(),

            has_clone: named.testcase_ac.is_some(),
            package,
        })
    }

    pub fn judge(&self) -> Result<&Judge> {
        self.judge.get(|| {
            let Session { builder, problem, .. } = self.session;
            let mut judge =
                Judge { settings: self.settings.clone(), ..Judge::new(builder, problem)? };
            if let Some(helper) = &self.their_checker {
                let checker = |program| Checker::new(program, Protocol::Testlib, problem);
                judge.checker = helper.program()?.cloned().map(checker);
            }
            if self.manifest_lacks_special_judge() && judge.checker.is_none() {
                self.session.warn(Notice::explaining(Lack::Answers, tr!(
                    "many answers are right and there is no checker, so an output that differs is not WA; set `tolerance`, or write a checker with `{boj} new {id} --checker`",
                    "정답이 여러 개인데 체커가 없어서, 출력이 달라도 오답으로 보지 않습니다. `tolerance`를 적거나 `{boj} new {id} --checker` 명령으로 체커를 만드세요",
                    boj = boj(),
                    id = problem.id
                )));
            }
            Ok(judge)
        })
    }

    /// Whether testcase.ac allows many answers where `judge` would compare with one as text.
    pub fn manifest_lacks_special_judge(&self) -> bool {
        self.package.is_special() && !self.session.problem.has_many_answers()
    }

    /// The references that pass their vetting. Each is built only when the iterator reaches it.
    pub fn trusted_references(&self) -> impl Iterator<Item = Result<&Reference>> {
        self.references.iter().filter_map(|(helper, vetted)| {
            vetted.get(|| self.vet(helper)).map(Option::as_ref).transpose()
        })
    }

    pub fn first_reference(&self) -> Result<Option<&Reference>> {
        self.trusted_references().next().transpose()
    }

    /// Why [`Self::first_reference`] gives none.
    pub fn why_no_reference(&self) -> String {
        self.session.warnings.take_cause(Lack::Answers).unwrap_or_else(|| {
            tr!(
                "no program gives the answers; give --against FILE, or write a brute force {with_init}",
                "정답을 구할 프로그램이 없습니다. --against FILE을 지정하거나 {with_init} 브루트 포스를 만드세요",
                with_init = report::with_init(self.session.problem.id)
            )
        })
    }

    /// Whether a solution that BOJ accepted can show what is possible within the time limit.
    pub fn has_compiled_reference(&self) -> bool {
        self.references.iter().any(|(one, _)| one.owner != Owner::User && is_native(&one.path))
    }

    /// Why the answer of an unofficial case does not count. The best reference that answers decides.
    pub fn why_fallen(&self, input: &Path, answer: &Path) -> Result<Option<String>> {
        for reference in self.trusted_references() {
            let reference = reference?;
            if let Answer::Given(run) = reference.ask(input, reference.usual_limits(self.limits))? {
                let differs = self.judge()?.check(input, answer, &run.stdout)?.is_failure();
                let path = display_path(&reference.program.source);
                return Ok(differs
                    .then(|| tr!("{path} gives another answer", "{path} 파일의 답과 다릅니다")));
            }
        }
        for (helper, vetted) in
            self.references.iter().filter(|(one, _)| one.owner == Owner::TestcaseAc)
        {
            if helper.program()?.is_some() && vetted.get(|| self.vet(helper))?.is_none() {
                return Ok(Some(tr!(
                    "it was made by {path}, which fails a sample or a case of yours",
                    "예제나 내 케이스를 통과하지 못하는 {path} 파일로 만든 답입니다",
                    path = display_path(&helper.path)
                )));
            }
        }
        Ok(None)
    }

    /// Fails if the file that the user named cannot be used, or if better evidence is against their reference.
    pub fn vet_the_users_reference(&self) -> Result<()> {
        if let Some((helper, vetted)) = self.references.first()
            && (helper.owner == Owner::Against
                || helper.owner == Owner::User && helper.program().is_ok())
        {
            vetted.get(|| self.vet(helper))?;
        }
        Ok(())
    }

    /// Whether there are references, but none can be used.
    pub fn lacks_wanted_reference(&self) -> Result<bool> {
        Ok(!self.references.is_empty() && self.first_reference()?.is_none())
    }

    /// Whether anything can tell a wrong answer.
    pub fn can_compare(&self) -> Result<bool> {
        let judge = self.judge()?;
        Ok(self.first_reference()?.is_some()
            || judge.checker.is_some()
            || judge.interactor.is_some())
    }

    pub fn rule(&self, input: &Path) -> Result<Ruling> {
        self.validator.as_ref().map_or(Ok(Ruling::None), |validator| validator.rule(input))
    }

    /// The user can mend their own reference, so there a contradiction is an error.
    fn vet(&self, helper: &Helper) -> Result<Option<Reference>> {
        let Some(program) = helper.program()? else { return Ok(None) };
        let mut reference = Reference::new(program.clone(), helper.owner);
        let is_illegal = |input: &Path| {
            Ok(matches!(self.rule(input)?, Ruling::Illegal { trust: Trust::Proven, .. }))
        };
        match vetting::vet_reference(&mut reference, self.judge()?, &self.known, &is_illegal)? {
            Some(Contradiction { by, text }) => {
                let is_outranked =
                    helper.owner == Owner::User && by.outranks(helper.owner.origin());
                if is_outranked || helper.owner == Owner::Against {
                    bail!(text);
                }
                self.session.warn(Notice::explaining(Lack::Answers, text));
                return Ok(None);
            }
            None if self.is_unproven(&reference) => {
                self.session.warn(tr!(
                    "no case has checked the reference {path}; add a sample, so that a wrong reference is noticed",
                    "정답 코드 {path} 파일을 검증할 케이스가 없습니다. 예제를 추가하면 잘못된 정답 코드를 걸러낼 수 있습니다",
                    path = display_path(&helper.path)
                ));
            }
            None => {}
        }
        Ok(Some(reference))
    }

    /// Whether it is the only reference, of testcase.ac, and no case has shown it to be right.
    pub fn is_unproven(&self, reference: &Reference) -> bool {
        self.references.len() == 1
            && reference.owner == Owner::TestcaseAc
            && reference.cases_passed == 0
    }
}

/// Inputs that are surely legal, smallest first.
fn samples(session: Session, package: &Package) -> Vec<PathBuf> {
    let own = session.problem.cases.iter().filter(|case| cases::is_sample(&case.name));
    let theirs = package.fixed.iter().map(|(input, _)| input.clone());
    let mut samples = Vec::from_iter(own.map(|case| case.input.clone()).chain(theirs));
    samples.sort_by_cached_key(|path| files::size(path).unwrap_or(0));
    samples
}

fn merge_settings(session: Session, package: &Package) -> Settings {
    let own = &session.problem.settings;
    let theirs = &package.metadata;
    let time_limit = theirs.time_limit.filter(|_| !own.states_time).unwrap_or(own.time_limit);
    let memory_limit =
        theirs.memory_limit.filter(|_| !own.states_memory).unwrap_or(own.memory_limit);
    if time_limit != own.time_limit || memory_limit != own.memory_limit {
        session.warn(tr!(
            "the manifest does not give both limits, so those of testcase.ac apply here; for `judge` too, set time-limit = {time_limit} and memory-limit = {memory_limit}",
            "Cargo.toml에 없는 제한은 testcase.ac의 값을 씁니다. `judge`에도 적용하려면 time-limit = {time_limit}, memory-limit = {memory_limit}로 적으세요"
        ));
    }
    let special_judge = own.special_judge || package.is_special();
    Settings { time_limit, memory_limit, special_judge, ..own.clone() }
}

/// The user's reference comes before those of testcase.ac.
fn choose_references<'a>(
    session: Session<'a>,
    named: &Named,
    package: &Package,
) -> Vec<Helper<'a>> {
    let mut references = Vec::new();
    if session.problem.settings.interactive {
        if let Some(path) = named.against {
            session.warn(tr!(
                "--against {path} is not used, because the interactor decides",
                "인터랙터가 판정하므로 --against {path} 파일은 쓰지 않습니다",
                path = display_path(path)
            ));
        }
        return references;
    }
    let brute = tools::written(session.problem, Role::Brute);
    if let Some(path) = named.against {
        let foreign =
            Foreign { path: path.into(), role: Role::Reference, version: None, testlib: None };
        references.push(Helper::foreign(session, Owner::Against, &foreign));
    } else if let Some(brute) = brute {
        references.push(Helper::own(session, brute));
    }
    // A reference in a language that we cannot run matters only if there is no other.
    let is_supported = |reference: &Foreign| Language::of(&reference.path).is_some();
    let has_other = !references.is_empty() || package.references.iter().any(is_supported);
    for reference in package.references.iter().filter(|one| is_supported(one) || !has_other) {
        references.push(Helper::foreign(session, Owner::TestcaseAc, reference));
    }
    references
}
