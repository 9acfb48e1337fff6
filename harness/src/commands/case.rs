//! `boj case`: adds a case, pasted at a prompt or copied from files.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::context::{self, Others, Rustc};
use super::term;
use crate::judge::{Judge, Status, Validity};
use crate::problem_judge::{Answer, ProblemJudge};
use crate::report::style;
use crate::run::sys::interrupt;
use crate::util::decode::NormalizedFile;
use crate::util::files;
use crate::util::language::tr;
use crate::util::text::{self, display_path};
use crate::workspace::problem::Problem;
use crate::workspace::{Workspace, case_names, cases, new_cases};

/// A terminal silently drops what a line has beyond this many bytes.
const TERMINAL_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

/// Add a case: paste its input and answer, or name files that hold them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  boj case 1107\n  boj case 1107 largest --input big.txt --output answer.txt\n  boj case 1107 --reference"
)]
pub struct Args {
    /// The problem [default: the one whose folder you are in]
    id: Option<String>,
    /// What the case tests, such as only-zero-works [default: case-<n>]
    name: Option<String>,
    /// The file with the input [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the answer; without an answer the case is UNCHECKED
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Get the answer from the brute force or reference; NAME may be a case that has no answer yet
    #[arg(long, conflicts_with = "output")]
    reference: bool,
    #[command(flatten)]
    others: Others,
    #[command(flatten)]
    rustc: Rustc,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = args.others.workspace()?;
    // Inside a problem's folder, a single word that is no ID is the case's name.
    let (id, name) = match (args.id.as_deref(), args.name.as_deref()) {
        (Some(word), None)
            if workspace.parse_id(word).is_err() && workspace.parse_id(".").is_ok() =>
        {
            (None, Some(word))
        }
        typed => typed,
    };
    let problem = Problem::named(&workspace, id)?;
    let id = problem.id;
    let folder = workspace.cases_folder(problem.id);
    let asks_reference = args.output.is_none()
        && (args.reference || args.others.against.is_some() || args.others.testcase_ac.is_some());
    let stem = name.map(|typed| case_names::side(typed).map_or(typed, |(name, _)| name));
    let unchecked =
        problem.cases.iter().find(|case| Some(&*case.name) == stem && !case.is_checked());
    if let Some(case) = unchecked
        && asks_reference
        && args.input.is_none()
    {
        let answer = ask_reference(args, &workspace, &problem, &cases::decoded(&case.input)?)?;
        let path = new_cases::add_beside(&case.input, "out", &answer.path)?;
        term::out(added(&path))?;
        return Ok(Status::Success);
    }
    let name = match name {
        Some(typed) => checked_name(&folder, typed)?.to_owned(),
        None => new_cases::free_name(&folder, "case")?,
    };

    let input =
        args.input.as_deref().map_or_else(|| paste(&tr!("the input", "입력")), cases::decoded)?;
    let answer = match &args.output {
        Some(file) => {
            args.others.warn_of_unused("--output");
            Some(cases::decoded(file)?)
        }
        None if asks_reference => Some(ask_reference(args, &workspace, &problem, &input)?),
        None if !problem.settings.interactive
            && args.input.is_none()
            && io::stdin().is_terminal() =>
        {
            Some(paste(&tr!("the answer", "정답"))?).filter(|answer| !is_empty(answer))
        }
        None => None,
    };
    ensure!(
        args.input.is_some() || !is_empty(&input) || answer.is_some(),
        tr!(
            "nothing was pasted, so no case was added",
            "붙여 넣은 내용이 없어 케이스를 추가하지 않았습니다"
        )
    );
    interrupt::catch();
    let out = answer.as_ref().map(|answer| ("out", &*answer.path));
    let path = new_cases::add(&workspace, id, &name, &input.path, out.as_slice())?;
    let rest = match answer {
        Some(_) => tr!(" and .out", " 및 .out"),
        None if problem.settings.interactive => String::new(),
        None => {
            tr!(", with no answer: it will be UNCHECKED", " (정답이 없어 출력을 확인하지 못합니다)")
        }
    };
    term::out(added(&path) + &rest)?;
    Ok(Status::Success)
}

fn added(path: &Path) -> String {
    format!("{} {}", style::paint(style::GOOD, tr!("added", "추가")), display_path(path))
}

fn ask_reference(
    args: &Args,
    workspace: &Workspace,
    problem: &Problem,
    input: &NormalizedFile,
) -> Result<NormalizedFile> {
    let context = context::Context::new(workspace, &args.rustc)?;
    let judge = ProblemJudge::new(&context.builder, problem, args.others.reference(workspace)?);
    let answer = answer_of(&judge, &input.path);
    judge.warnings().iter().for_each(term::warning);
    answer
}

fn answer_of(judge: &ProblemJudge, input: &Path) -> Result<NormalizedFile> {
    let problem = judge.problem();
    let Some(reference) = judge.first_reference()? else {
        bail!(judge.why_no_reference());
    };
    if let Validity::Illegal { said, .. } = judge.validate(input)? {
        bail!(tr!(
            "the validator of testcase.ac refuses this input: {said}",
            "testcase.ac의 밸리데이터가 이 입력을 거부합니다: {said}"
        ));
    }
    ensure!(
        !judge.manifest_lacks_special_judge(),
        tr!(
            "many answers are right, so this one would fail other right solvers; first set `special-judge = true` in {manifest}",
            "정답이 여러 개여서 다른 맞는 풀이가 실패할 수 있습니다. 먼저 {manifest}에 `special-judge = true`를 적으세요",
            manifest = display_path(&problem.manifest)
        )
    );
    let name = display_path(&reference.tool.path);
    term::err(style::paint(
        style::DIM,
        tr!("the answer comes from {name}", "정답은 {name}의 출력입니다"),
    ));
    match reference.ask(input, reference.limits())? {
        Answer::Given(run) => NormalizedFile::of_output(run.stdout),
        Answer::None => bail!(tr!("{name} printed nothing", "{name}의 출력이 없습니다")),
        Answer::Failed(failure) => Err(failure.into()),
    }
}

fn is_empty(file: &NormalizedFile) -> bool {
    files::size(&file.path).is_ok_and(|size| size == 0)
}

/// The name without `.in`, if it is free and names a file that discovery will find.
fn checked_name<'a>(folder: &Path, typed: &'a str) -> Result<&'a str> {
    let name = case_names::side(typed).map_or(typed, |(name, _)| name);
    let odd = |c: char| text::is_invisible(c) || matches!(c, '\\' | ':');
    ensure!(
        !name
            .split('/')
            .any(|part| part.is_empty() || files::is_clutter(part) || part.contains(odd)),
        tr!(
            "{typed} cannot name a case: use a visible name inside the cases folder, like edges/zero",
            "{typed}: 케이스 이름으로 쓸 수 없습니다. edges/zero처럼 cases 폴더 안의 이름을 쓰세요",
            typed = text::quote(typed)
        )
    );
    new_cases::check_free(folder, name)?;
    Ok(name)
}

/// Reads standard input to its end, and decodes it.
fn paste(what: &str) -> Result<NormalizedFile> {
    let at_terminal = io::stdin().is_terminal();
    if at_terminal {
        term::err(style::paint(
            style::BOLD,
            tr!(
                "Paste {what}, then {keys}.",
                "{what}을 붙여 넣은 뒤 {keys} 키를 누르세요.",
                keys = term::end_of_input()
            ),
        ));
    }
    let pasted =
        files::read_limited(io::stdin(), cases::MAX_SIZE >> 20).context("standard input")?;
    if at_terminal && pasted.split(|&byte| byte == b'\n').any(|line| line.len() >= TERMINAL_LINE) {
        bail!(tr!(
            "the terminal cut a long line of {what}; use files, with --input and --output",
            "{what}의 긴 줄이 터미널에서 잘렸습니다. --input과 --output으로 파일을 지정하세요"
        ));
    }
    NormalizedFile::copy_of(&*pasted, what)?.without_flaw()
}
