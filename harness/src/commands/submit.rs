//! `boj submit`: checks a solver as the judge and the submit form would, and copies it.
//!
//! Reports go to standard error, which leaves standard output free for the source.

use anyhow::{Result, bail};

use super::context::{self, Context, Others, Rustc};
use super::{library, term};

use crate::judge::{Entry, Overflows, Status};
use crate::problem_judge::{OwnReference, ProblemJudge};
use crate::report;
use crate::stress::{self, StressTest};
use crate::submit::{self, Checked, Depth, Finding, Force, clipboard, report as words};
use crate::util::files;
use crate::workspace::problem::{Problem, Role, Source};
use crate::workspace::{Workspace, template};

/// Check a solver and put it on the clipboard, ready for the submit form
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj submit 1107\n  boj submit 1107 --solver bfs --print > Main.rs"
)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    id: Option<String>,
    /// The solver: main, or NAME for src/bin/<id>-NAME.rs
    #[arg(long, value_name = "NAME", default_value = "main")]
    solver: String,
    /// Write the source to standard output instead of the clipboard
    #[arg(long)]
    print: bool,
    /// Copy the source even if it fails
    #[arg(long)]
    force: bool,
    /// Judge only the saved cases, and not the test set
    #[arg(long)]
    no_stress: bool,
    #[command(flatten)]
    others: Others,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = args.others.workspace()?;
    let problem = Problem::named(&workspace, args.id.as_deref())?;
    // A brute force that is submitted is a solver, and may not use the kit.
    let solver = &Source { role: Role::Solver, ..problem.solver(&args.solver)?.clone() };
    let force = if args.force { Force::Yes } else { Force::No };
    if template::is_untouched(
        &workspace,
        problem.id,
        &problem.settings,
        &files::read(&solver.path)?,
    ) {
        term::error(words::not_started(solver));
        return Ok(submit::decide(&[Finding::NotStarted], force).status);
    }
    let (depth, own_reference) = args.depth(&workspace)?;
    let context = Context::new(&workspace, &args.rustc)?;
    library::update_solver_and_tools(&context, &problem, solver);
    let Context { builder, options } = &context;
    let source = files::read(&solver.path)?;
    let judge = &ProblemJudge::new(builder, &problem, own_reference);
    let stress = StressTest {
        judge,
        entry: &Entry::whole(judge, solver),
        overflows: &Overflows::new(builder, judge, solver),
        options,
        print: &|text| {
            term::err(text);
            Ok(())
        },
    };

    let mut checked = submit::check(&stress, &source, depth)?;
    let decision = submit::decide(&checked.findings, force);
    if decision.copies {
        term::err(words::built_with(builder.compiler.version()));
        checked.warnings.extend(hand_over(args, solver, &source)?);
    }
    problem.warnings.iter().for_each(term::warning);
    judge.warnings().iter().chain(&checked.warnings).for_each(term::warning);
    if decision.copies {
        show_pass(&stress, &checked);
    } else {
        term::err(words::refused(solver, &checked));
    }
    Ok(decision.status)
}

impl Args {
    /// How much is to be checked, and against which reference of the user's.
    fn depth(&self, workspace: &Workspace) -> Result<(Depth, OwnReference<'_>)> {
        if !self.force && !self.no_stress {
            if let Some(missing) = workspace.missing_clone() {
                bail!(words::no_clone(&missing));
            }
            return Ok((Depth::WithTestSet, self.others.reference(workspace)?));
        }
        workspace.missing_clone().into_iter().for_each(term::warning);
        if self.others.against.is_some() {
            term::warning(context::unused(
                "--against",
                if self.force { "--force" } else { "--no-stress" },
            ));
        }
        Ok((Depth::CasesOnly, OwnReference::None))
    }
}

/// Gives a warning, if the source may not have reached the clipboard.
fn hand_over(args: &Args, solver: &Source, source: &[u8]) -> Result<Option<String>> {
    let mut warning = None;
    if !args.print {
        match clipboard::copy(source, term::to_terminal) {
            Ok(()) => {
                term::out(format!("{}\n{}", words::copied(solver), words::where_to_paste(solver)))?;
                return Ok(None);
            }
            Err(why) => warning = Some(words::not_copied(solver, why)),
        }
    }
    term::source(source)?;
    if !source.ends_with(b"\n") {
        term::err("");
    }
    term::err(words::where_to_paste(solver));
    Ok(warning)
}

fn show_pass(stress: &StressTest, checked: &Checked) {
    let notes = [
        stress::report::disagreement(&checked.coverage),
        report::harmless_overflow(stress.overflows),
        report::setup_would_add(stress.overflows.builder.workspace),
    ];
    notes.into_iter().flatten().for_each(term::err);
    term::err(words::how_much_was_checked(checked));
}
