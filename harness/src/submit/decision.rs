//! Whether `submit` copies the source, and its exit code. Nothing else decides either.

use crate::judge::Status;

/// Something that a check of `submit` has seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// The solver fails a case or a test, does not compile, or overflows.
    SolverFails,
    /// No case could have shown the solver to be wrong.
    NothingChecked,
    /// The source is too long for the submit form.
    TooLong,
    Doubt,
    /// A check could not be finished, so nobody knows what it would have found.
    Error,
    /// The source is still the template.
    NotStarted,
    /// The file was saved during the checks, so it is not the one that was checked.
    SourceChanged,
}

/// Whether the user gave `--force`.
#[derive(Clone, Copy, PartialEq)]
pub enum Force {
    No,
    Yes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub copies: bool,
    pub status: Status,
}

impl Finding {
    fn status(self) -> Status {
        match self {
            Self::SolverFails | Self::NothingChecked | Self::TooLong | Self::NotStarted => {
                Status::SolverFailed
            }
            Self::Doubt | Self::Error | Self::SourceChanged => Status::Trouble,
        }
    }

    pub fn can_be_forced(self) -> bool {
        !matches!(self, Self::NotStarted | Self::SourceChanged)
    }
}

/// Any finding stops the copy, and the worst one gives the exit code.
pub fn decide(findings: &[Finding], force: Force) -> Decision {
    let is_forced = force == Force::Yes && findings.iter().all(|finding| finding.can_be_forced());
    match findings.iter().map(|finding| finding.status()).max() {
        Some(status) if !is_forced => Decision { copies: false, status },
        _ => Decision { copies: true, status: Status::Success },
    }
}

#[cfg(test)]
mod tests {
    use super::Finding::*;
    use super::*;

    #[test]
    fn only_no_finding_or_force_copies_and_the_worst_finding_gives_the_exit_code() {
        // The exit code without `--force` and with it. Only 0 copies.
        for (findings, codes) in [
            (&[][..], [0, 0]),
            (&[SolverFails], [1, 0]),
            (&[NothingChecked], [1, 0]),
            (&[TooLong], [1, 0]),
            (&[Doubt], [2, 0]),
            (&[Error], [2, 0]),
            (&[SolverFails, Error], [2, 0]),
            (&[Error, SolverFails], [2, 0]),
            (&[Doubt, Error], [2, 0]),
            (&[TooLong, Doubt], [2, 0]),
            (&[NotStarted], [1, 1]),
            (&[SourceChanged], [2, 2]),
            (&[SolverFails, SourceChanged], [2, 2]),
        ] {
            for (force, code) in [Force::No, Force::Yes].into_iter().zip(codes) {
                let decision = decide(findings, force);
                assert_eq!(
                    (decision.copies, decision.status as u8),
                    (code == 0, code),
                    "{findings:?}"
                );
            }
        }
    }
}
