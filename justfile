# Arguments reach the commands as "$@", so a title or a file name stays one word.
set positional-arguments
set quiet

_list:
    just --list --unsorted

# Judge and snapshot-test every solver, or only those problems
[no-exit-message]
test *ids:
    cargo test --quiet --package boj-harness --test snapshots -- --problems "$@"

# Accept changed snapshots; never a wrong answer
[no-exit-message]
accept *ids:
    INSTA_UPDATE=always cargo test --quiet --package boj-harness --test snapshots -- --problems "$@"

# Verdict, time and memory: just judge 1107 --watch
[no-cd, no-exit-message]
judge *args:
    cargo boj judge "$@"

# Run a solver on input that you type
[no-cd, no-exit-message]
run *args:
    cargo boj run "$@"
