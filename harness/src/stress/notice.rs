//! What the user must know about a stress test, as a warning or as the error that ends it.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Mutex;

use crate::build::tool_error::ToolError;
use crate::judge::excerpt::Excerpt;
use crate::judge::outcome::Outcome;
use crate::util::pool::lock;
use crate::workspace::id::Id;
use crate::workspace::problem::Role;

/// `report/notice.rs` has their words.
pub enum Notice {
    /// There is no generator, and nothing else that gives inputs.
    NoInputs(Id, PathBuf),
    NoReference(Id),
    NotAClone(PathBuf),
    Uncovered(Id),
    /// A sparse clone lacks the problem, but testcase.ac may have it.
    NotCheckedOut(Id, PathBuf),
    /// The message of a program or a file that cannot be used.
    Unusable(String),
    /// The manifest gives no limits, so these of testcase.ac apply: seconds and MB.
    BorrowedLimits(f64, f64),
    ManyAnswersWithoutChecker,
    InteractorNeedsNoReference(PathBuf),
    NoCheckedBuild,
    /// The reference or checker is wrong on a case whose answer is known.
    FailsCase {
        role: Role,
        program: PathBuf,
        case: PathBuf,
        outcome: Box<Outcome>,
    },
    CheckerAcceptsEmptyOutput(PathBuf),
    CheckerIsMissing,
    BruteIsSolver(PathBuf),
    /// No case has shown that the only reference is right.
    Unproven(PathBuf),
    /// It is unproven, never agrees with the solver, and its output looks wrong.
    Suspect(PathBuf),
    /// A helper crashed or exceeded a limit.
    Failed(ToolError),
    ReferenceFailed(ToolError, Excerpt),
    ReferenceTooSlow(PathBuf),
    /// Two references differ, or one differs from itself.
    Disputed(PathBuf, PathBuf),
    CheckerRefusesReference(PathBuf),
    /// The validator, and what it said.
    Illegal(PathBuf, String),
    /// The validator, and the sample that it refuses.
    ValidatorRefusesSample(PathBuf, PathBuf),
    ValidatorFailed(ToolError),
    /// An input of our own making, with no validator left to accept it.
    Unconfirmed,
    LargestNotMade(ToolError),
    EmptyInputs,
    OneInputOnly(usize),
    NothingCompared(usize),
    /// The message of a tool that broke on some of the smaller inputs.
    ShrinkHindered(String),
}

/// The warnings so far, each with the number of runs in which it came.
#[derive(Default)]
pub struct Warnings(Mutex<Vec<(Notice, usize)>>);

impl Warnings {
    /// Of those that can come in every run, it keeps the first of each kind.
    pub fn add(&self, notice: Notice) {
        let is_same = |known: &Notice| match (known, &notice) {
            (Notice::Unusable(known), Notice::Unusable(new)) => known == new,
            (Notice::FailsCase { .. }, _) => false,
            _ => discriminant(known) == discriminant(&notice),
        };
        let mut warnings = lock(&self.0);
        match warnings.iter_mut().find(|(known, _)| is_same(known)) {
            Some((Notice::Unusable(_) | Notice::ShrinkHindered(_), _)) => {}
            Some((_, count)) => *count += 1,
            None => warnings.push((notice, 1)),
        }
    }

    pub fn take_all(&self) -> Vec<(Notice, usize)> {
        std::mem::take(&mut lock(&self.0))
    }

    /// Takes out the warning that best explains why a part of the test is missing.
    pub fn take_cause(&self) -> Option<Notice> {
        let rank = |notice: &Notice| match notice {
            Notice::FailsCase { .. } => Some(0),
            Notice::Unusable(_) | Notice::NotAClone(_) => Some(1),
            Notice::Uncovered(_) | Notice::NotCheckedOut(..) => Some(1),
            Notice::Failed(_) | Notice::ReferenceFailed(..) | Notice::Illegal(..) => Some(2),
            _ => None,
        };
        let mut warnings = lock(&self.0);
        let ranked = (0..warnings.len()).filter_map(|at| Some((rank(&warnings[at].0)?, at)));
        let (_, at) = ranked.min()?;
        Some(warnings.remove(at).0)
    }
}
