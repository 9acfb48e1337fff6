//! `--help` in Korean, at the top level and for the daily commands.

use clap::{Arg, Command};

const AFTER_HELP: &str = "\
ID는 문제 번호(1107), 크레이트 이름(boj-1107), 크레이트 경로, 문제 URL 중 하나입니다.
문제 폴더 안에서는 `.`이 그 문제를 가리키고, ID가 하나만 필요한 명령은 ID를 생략할 수 있습니다.
종료 코드: 0 성공, 1 풀이 실패, 2 명령을 수행하지 못함.

예:
  boj new 1000 && boj case 1000 && boj judge 1000 && boj submit 1000";

/// The commands whose arguments are translated too.
const DAILY: [&str; 10] =
    ["setup", "new", "case", "judge", "test", "accept", "run", "stress", "submit", "prepare"];

pub fn translate(mut command: Command) -> Command {
    // This adds `--help` itself, so that its line can be translated.
    command.build();
    let command = command.about("백준 온라인 저지 문제의 Rust 풀이를 채점하는 비공식 로컬 채점기");
    with_headings(command).after_help(AFTER_HELP).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        let Some(about) = about(&name) else { return command };
        let command = command.about(about);
        if !DAILY.contains(&&*name) {
            return command;
        }
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples = examples.split_once('\n').map_or("", |(_, lines)| lines);
        with_headings(command).after_help(format!("예:\n{examples}"))
    })
}

fn with_headings(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let translate = |arg: Arg| {
        let heading = if arg.is_positional() { "인자" } else { "옵션" };
        let help = help(&name, arg.get_id().as_str());
        arg.help(help).help_heading(heading).hide_default_value(true)
    };
    let template = "{about-with-newline}\n사용법: {usage}\n\n{all-args}{after-help}";
    command.help_template(template).subcommand_help_heading("명령").mut_args(translate)
}

fn about(command: &str) -> Option<&'static str> {
    Some(match command {
        "setup" => {
            "Git으로 testcase.ac를 받거나 갱신합니다. 케이스, 체커, 최대 크기 입력을 쓸 수 있습니다"
        }
        "new" => "문제를 추가합니다. 작업 공간에 template.rs가 있으면 그것으로 시작합니다",
        "import" => {
            "저장한 문제 페이지, Companion이나 CPH 파일, .rs 풀이, 대회 테스트 데이터를 가져옵니다"
        }
        "listen" => "Competitive Companion이 보내는 문제를 바로 추가합니다",
        "case" => "케이스를 추가합니다. 입력과 정답을 붙여 넣거나 파일로 지정합니다",
        "judge" => "풀이를 케이스로 채점해서 결과, 시간, 메모리를 보여 줍니다",
        "test" => "모든 풀이를 채점하고 결과를 스냅숏과 비교합니다",
        "accept" => "바뀐 결과를 스냅숏에 기록합니다. 오답은 기록하지 않습니다",
        "run" => "채점 서버와 같은 방법으로 컴파일해서, 케이스나 직접 적은 입력으로 실행합니다",
        "stress" => "풀이가 실패하는 입력을 찾아서 작게 줄입니다",
        "submit" => "풀이를 검사한 뒤, 제출할 수 있게 클립보드에 복사합니다",
        "prepare" => "문제의 테스트 세트를 미리 만들어서 submit이 기다리지 않게 합니다",
        "bundle" => "crates/lib의 모듈을 그것을 쓰는 풀이에 복사합니다",
        "list" => "문제 목록을 보여 줍니다",
        "remove" => "문제를 삭제합니다",
        "init" => "작업 공간을 만들거나 갱신합니다",
        "completions" => "셸의 자동 완성 스크립트를 출력합니다",
        "help" => "이 도움말이나 명령의 도움말을 출력합니다",
        _ => return None,
    })
}

fn help(command: &str, argument: &str) -> &'static str {
    match (command, argument) {
        (_, "help") => "도움말을 출력합니다",
        (_, "version") => "버전을 출력합니다",
        (_, "dir") => "받을 폴더 [기본값: 작업 공간에 지정된 폴더, 없으면 ~/.boj/testcase-ac]",
        ("new", "ids") => "문제 번호나 URL [--checker, --interactor의 기본값: 현재 폴더의 문제]",
        ("prepare", "ids") | (_, "id") => "문제 [기본값: 현재 폴더의 문제]",
        ("judge", "ids") => "채점할 문제 [기본값: 초안과 시작하지 않은 문제를 뺀 전부]",
        (_, "ids") => "문제 [기본값: 초안을 뺀 전부]",
        (_, "title") => "목록과 결과에 표시할 제목",
        (_, "time_limit") => "케이스 하나의 CPU 시간 제한(초) [기본값: 2]",
        (_, "memory_limit") => "케이스 하나의 메모리 제한 [기본값: 256]",
        (_, "tolerance") => "절대 오차나 상대 오차가 이 값 이하인 수는 같은 것으로 봅니다",
        (_, "checker") => {
            "정답이 여러 개인 문제를 위한 체커도 만듭니다. 이미 있는 문제에도 쓸 수 있습니다"
        }
        (_, "interactor") => {
            "인터랙터도 만들고 인터랙티브 문제로 표시합니다. 이미 있는 문제에도 쓸 수 있습니다"
        }
        (_, "name") => "케이스 이름. 예: only-zero-works [기본값: case-<n>]",
        (_, "input") => "입력이 든 파일 [기본값: 표준 입력]",
        (_, "output") => "정답이 든 파일. 정답이 없으면 출력을 확인하지 못합니다",
        (_, "reference") => {
            "브루트 포스나 정답 코드로 정답을 구합니다. NAME은 아직 정답이 없는 케이스여도 됩니다"
        }
        (_, "against") => "이 맞은 코드로 정답을 구합니다: .rs, .cpp, .c, .py, .java",
        (_, "testcase_ac") => {
            "받아 둔 testcase.ac 저장소의 프로그램을 실행합니다 [env: BOJ_TESTCASE_AC]"
        }
        ("judge", "solver") => {
            "이 풀이만 채점합니다: main, brute, 또는 src/bin/<id>-NAME.rs의 NAME"
        }
        (_, "solver") => "풀이: main 또는 src/bin/<id>-NAME.rs의 NAME [기본값: main]",
        ("judge", "case") => "이 케이스만 채점합니다",
        (_, "case") => "이 케이스의 입력으로 실행합니다",
        (_, "debug") => "오버플로 검사와 debug assertion을 켜고 컴파일합니다",
        (_, "watch") => "소스, Cargo.toml, 케이스를 저장할 때마다 다시 채점합니다",
        (_, "json") => "결과를 JSON 문서 하나로 출력합니다",
        (_, "jobs") => "동시에 실행할 프로그램 수 [기본값: 코어 수]",
        (_, "rustc") => "PATH의 rustc 대신 이 컴파일러를 씁니다",
        (_, "all") => "전에 통과했고 바뀌지 않은 문제도 채점합니다",
        (_, "init") => {
            "제너레이터와 브루트 포스를 만듭니다. 저장한 문제 페이지를 import했다면 초안을, 아니면 템플릿을 만듭니다"
        }
        (_, "seed") => "시드가 같으면 입력도 같습니다 [기본값: 무작위]",
        (_, "runs") => "테스트 세트 다음의 탐색에서 입력을 이만큼 시험한 뒤 멈춥니다",
        (_, "seconds") => {
            "이 시간(초)이 지나면 탐색을 멈춥니다 [기본값: 10, --runs를 쓰면 제한 없음]"
        }
        (_, "print") => "소스를 클립보드 대신 표준 출력에 씁니다",
        (_, "force") => "검사에 실패해도 복사합니다",
        (_, "no_stress") => "저장된 케이스만 채점하고 테스트 세트는 생략합니다",
        _ => "",
    }
}
