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

# Add a problem: just new 1000 --title A+B
[no-cd, no-exit-message]
new *args:
    cargo boj new "$@"

# Add problems from saved pages, Companion JSON or .rs solutions
[no-cd, no-exit-message]
import *args:
    cargo boj import "$@"

# Add problems straight from Competitive Companion
[no-cd, no-exit-message]
listen *args:
    cargo boj listen "$@"

# Add a case, pasted or from files
[no-cd, no-exit-message]
case *args:
    cargo boj case "$@"

# Hunt for a small counterexample
[no-cd, no-exit-message]
stress *args:
    cargo boj stress "$@"

# Check a solver and put it on the clipboard
[no-cd, no-exit-message]
submit *args:
    cargo boj submit "$@"

# Show the problems
[no-cd, no-exit-message]
list *args:
    cargo boj list "$@"

# Delete a problem
[no-cd, no-exit-message]
remove *args:
    cargo boj remove "$@"

# Check each main.rs against an independent reference, exhaustively where possible
prove:
    cargo test --release --workspace --exclude boj-harness --test prove -- --ignored

# Measure each speed target beside its baseline; needs valgrind and oj (docs/performance.md)
bench *groups:
    cargo bench --quiet --profile dev --package boj-harness --bench targets -- "$@"
