//! The `boj` command.

fn main() -> std::process::ExitCode {
    boj_harness::main()
}
