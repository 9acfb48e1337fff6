//! The judge of one problem: its references, validator, generators and checker.
//!
//! They come from the user and from testcase.ac. Each is built, and tried on the samples, when it is
//! first needed. `evidence` has the answers to the questions of `judge/ruling.rs`.

mod evidence;
mod first_cases;
mod reference;
mod tool;
mod validator;

pub use first_cases::add_first_cases;
pub use reference::{Answer, Reference};
pub use tool::{Owner, Session, Tool, mix};
pub use validator::Validator;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::build::Builder;
use crate::judge::{self, Comparer, TheirChecker};
use crate::report;
use crate::testcase_ac::{ProblemFolder, origin_of};
use crate::toolchains::{ForeignSource, Language};
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::display_path;
use crate::util::warnings::Warnings;
use crate::workspace::cases::Origin;
use crate::workspace::problem::{Problem, Role};
use crate::workspace::tools;
use reference::Sample;

/// The user's program that gives answers.
#[derive(Clone, Copy)]
pub enum OwnReference<'a> {
    /// `judge` and `test` run no brute force.
    None,
    Brute,
    /// An accepted solution, named with `--against`.
    Against(&'a Path),
}

pub struct ProblemJudge<'a> {
    session: Arc<Session<'a>>,
    folder: ProblemFolder,
    comparer: Comparer<'a>,
    /// In the order in which they are asked: `--against`, those of testcase.ac, the brute force.
    references: Vec<Reference<'a>>,
    /// The generators of testcase.ac.
    generators: Vec<Tool<'a>>,
    /// Its programs that print one fixed input, each with its answer file if it has one.
    singles: Vec<(Tool<'a>, Option<PathBuf>)>,
    validator: Option<Validator<'a>>,
    /// The cases with an official answer, smallest first.
    samples: Vec<Sample>,
    /// About the files themselves, as opposed to what the programs did.
    warnings: Warnings,
}

impl<'a> ProblemJudge<'a> {
    /// Builds nothing yet.
    pub fn new(builder: &'a Builder<'a>, problem: &'a Problem, own: OwnReference) -> Self {
        let session = Arc::new(Session::new(builder, problem));
        let warnings = Warnings::default();
        let folder =
            ProblemFolder::read(builder.workspace, problem.id, &problem.settings.ignore, &warnings);
        let theirs = |source: &ForeignSource| Tool::foreign(&session, Owner::TestcaseAc, source);
        let references = choose_references(&session, own, &folder, &warnings);
        Self {
            comparer: Comparer::new(builder, problem, their_checker(&folder)),
            references: references.into_iter().map(Reference::new).collect(),
            generators: folder.generators.iter().map(theirs).collect(),
            singles: folder
                .singles
                .iter()
                .map(|(it, answer)| (theirs(it), answer.clone()))
                .collect(),
            validator: folder.validator.as_ref().map(|it| Validator::new(theirs(it), &folder)),
            samples: samples(problem, &folder),
            folder,
            session,
            warnings,
        }
    }

    pub fn session(&self) -> &Arc<Session<'a>> {
        &self.session
    }

    pub fn problem(&self) -> &'a Problem {
        self.session.problem
    }

    /// The problem's files in the clone of testcase.ac.
    pub fn folder(&self) -> &ProblemFolder {
        &self.folder
    }

    pub fn references(&self) -> &[Reference<'a>] {
        &self.references
    }

    pub fn generators(&self) -> &[Tool<'a>] {
        &self.generators
    }

    pub fn singles(&self) -> &[(Tool<'a>, Option<PathBuf>)] {
        &self.singles
    }

    pub fn validator(&self) -> Option<&Validator<'a>> {
        self.validator.as_ref()
    }

    /// All its programs but the checker.
    pub fn tools(&self) -> Vec<&Tool<'a>> {
        let mut tools = Vec::from_iter(self.references.iter().map(|reference| &reference.tool));
        tools.extend(&self.generators);
        tools.extend(self.validator.iter().map(|validator| &validator.tool));
        tools.extend(self.singles.iter().map(|(tool, _)| tool));
        tools
    }

    /// Whether one of the programs with these file names can be built now.
    pub fn can_build_any(&self, names: &BTreeSet<String>) -> Result<bool> {
        for tool in self.tools() {
            if names.contains(&files::name(&tool.path)) && tool.program()?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where the reference with this source is in [`Self::references`].
    pub fn place_of_reference(&self, path: &Path) -> Option<usize> {
        self.references.iter().position(|reference| reference.tool.path == path)
    }

    /// All that the user should hear about these programs so far.
    pub fn warnings(&self) -> Vec<String> {
        [self.warnings.texts(), self.session.warnings.texts()].concat()
    }

    /// Whether testcase.ac allows many answers, where with no clone one would be compared as text.
    pub fn manifest_lacks_special_judge(&self) -> bool {
        self.folder.allows_many_answers() && !self.problem().allows_many_answers()
    }

    /// Whether the reference is built, and passes the samples.
    /// Users can fix their own reference, so it is an error if that one does not.
    pub fn is_usable(&self, reference: &Reference) -> Result<bool> {
        if reference.tool.program()?.is_none() {
            return Ok(false);
        }
        let Some(failure) = reference.failed_sample(&self.comparer, &self.samples)? else {
            return Ok(true);
        };
        if reference.tool.owner != Owner::TestcaseAc {
            bail!("{}", failure.text);
        }
        let step = judge::if_wrong(self.problem(), std::slice::from_ref(&reference.tool.path));
        self.session.warnings.add(format!("{}\n{step}", failure.text));
        Ok(false)
    }

    /// The usable references. Each is built only when the iterator reaches it.
    pub fn usable_references(&self) -> impl Iterator<Item = Result<&Reference<'a>>> {
        self.references.iter().filter_map(|reference| match self.is_usable(reference) {
            Ok(true) => Some(Ok(reference)),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        })
    }

    pub fn first_reference(&self) -> Result<Option<&Reference<'a>>> {
        self.usable_references().next().transpose()
    }

    /// The brute force, or the file that `--against` names.
    pub fn own_reference(&self) -> Option<&Reference<'a>> {
        self.references.iter().find(|reference| reference.tool.owner != Owner::TestcaseAc)
    }

    /// For when [`Self::first_reference`] gives none. A warning says why a reference is not used.
    pub fn why_no_reference(&self) -> String {
        let cause =
            self.folder.why_missing.as_ref().map_or(String::new(), |why| format!(": {why}"));
        tr!(
            "no program gives the answers; give --against FILE, or {advice}{cause}",
            "정답을 구할 프로그램이 없습니다. --against FILE을 지정하거나 {advice}{cause}",
            advice = report::write_tool(self.problem(), Role::Brute)
        )
    }
}

fn samples(problem: &Problem, folder: &ProblemFolder) -> Vec<Sample> {
    let own = problem.cases.iter().map(|case| (&case.input, &case.answer, Origin::of(&case.name)));
    let theirs = folder.fixed.iter().map(|(input, answer)| (input, answer, origin_of(input)));
    let mut samples = Vec::new();
    for (input, answer, origin) in own.chain(theirs) {
        if let (Some(answer), Origin::Official) = (answer, origin) {
            samples.push(Sample { input: input.clone(), answer: answer.clone() });
        }
    }
    samples.sort_by_cached_key(|sample| files::size(&sample.input).unwrap_or(0));
    samples
}

fn their_checker(folder: &ProblemFolder) -> TheirChecker {
    match &folder.checker {
        Some(source) => TheirChecker::Source(source.clone()),
        None if folder.has_ignored_checker => TheirChecker::Ignored,
        None if folder.allows_many_answers() => TheirChecker::Missing,
        None => TheirChecker::NotNeeded,
    }
}

fn choose_references<'a>(
    session: &Arc<Session<'a>>,
    own: OwnReference,
    folder: &ProblemFolder,
    warnings: &Warnings,
) -> Vec<Tool<'a>> {
    let problem = session.problem;
    let mut references = Vec::new();
    if let OwnReference::Against(path) = own {
        if problem.settings.interactive {
            warnings.add(tr!(
                "--against {path} is not used, because the interactor decides",
                "인터랙터가 판정하므로 --against {path} 파일은 쓰지 않습니다",
                path = display_path(path)
            ));
        }
        let source = ForeignSource {
            path: path.into(),
            role: Role::Reference,
            version: None,
            testlib: None,
        };
        references.push(Tool::foreign(session, Owner::Against, &source));
    }
    if problem.settings.interactive {
        return Vec::new();
    }
    for source in &folder.references {
        references.push(Tool::foreign(session, Owner::TestcaseAc, source));
    }
    if let (OwnReference::Brute, Some(brute)) = (own, problem.tool(Role::Brute)) {
        if tools::written(problem, Role::Brute).is_some() {
            references.push(Tool::own(session, brute));
        } else {
            warnings.add(tr!(
                "{path} still has its `todo!`, so it was not run",
                "{path} 파일에 아직 `todo!`가 있어서 실행하지 않았습니다",
                path = display_path(&brute.path)
            ));
        }
    }
    // A reference of testcase.ac in a language that we cannot run matters only if there is no other.
    let is_supported =
        |tool: &Tool| tool.owner != Owner::TestcaseAc || Language::of(&tool.path).is_some();
    if references.iter().any(is_supported) {
        references.retain(is_supported);
    }
    references
}
