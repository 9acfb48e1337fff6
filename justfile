# Arguments reach the commands as "$@", so a title or a file name stays one word.
set positional-arguments
# Windows has no `sh`, so there `boj` itself runs each line.
set windows-shell := ["cargo", "run", "--quiet", "--package", "boj-harness", "--", "recipe-line"]

# Tells `boj` to name recipes in its hints.
export BOJ_RECIPE := "1"

# The first build takes a while, so Cargo shows its progress then.
quiet := if path_exists("target/debug/boj") == "true" { "--quiet" } else { "" }
boj := if os_family() == "windows" { "boj" } else { "cargo run " + quiet + " --package boj-harness --" }

_list:
    @just --list --unsorted

# Get testcase.ac once: cases, checkers and full-size inputs
[no-cd, no-exit-message]
setup *args:
    @{{ boj }} setup "$@"

# Judge and snapshot-test every solver, or only those problems
[no-cd, no-exit-message]
test *ids:
    @{{ boj }} test "$@"

# Record changed snapshots; a wrong answer is never recorded
[no-cd, no-exit-message]
accept *ids:
    @{{ boj }} accept "$@"

# Verdict, time and memory: just judge 1107 --watch
[no-cd, no-exit-message]
judge *args:
    @{{ boj }} judge "$@"

# Run a solver on input that you type
[no-cd, no-exit-message]
run *args:
    @{{ boj }} run "$@"

# Add a problem: just new 1000 --title A+B
[no-cd, no-exit-message]
new *args:
    @{{ boj }} new "$@"

# Add saved pages, solutions or a contest's test data
[no-cd, no-exit-message]
import *args:
    @{{ boj }} import "$@"

# Add problems straight from Competitive Companion
[no-cd, no-exit-message]
listen *args:
    @{{ boj }} listen "$@"

# Add a case, pasted or from files
[no-cd, no-exit-message]
case *args:
    @{{ boj }} case "$@"

# Search for a small counterexample
[no-cd, no-exit-message]
stress *args:
    @{{ boj }} stress "$@"

# Check a solver and put it on the clipboard
[no-cd, no-exit-message]
submit *args:
    @{{ boj }} submit "$@"

# Make a problem's test set now, so that submit need not wait
[no-cd, no-exit-message]
prepare *args:
    @{{ boj }} prepare "$@"

# Copy the modules of crates/lib into the solvers that use them
[no-cd, no-exit-message]
bundle *args:
    @{{ boj }} bundle "$@"

# Show the problems
[no-cd, no-exit-message]
list *args:
    @{{ boj }} list "$@"

# Delete problems
[no-cd, no-exit-message]
remove *args:
    @{{ boj }} remove "$@"

# Check each main.rs against an independent reference, and the kit at its largest sizes
prove:
    @cargo test --release --workspace --exclude boj-harness --test prove -- --ignored

# Measure each speed target beside its baseline; needs valgrind and g++ (docs/performance.md)
bench *groups:
    @cargo bench --quiet --profile dev --package boj-harness --bench targets -- "$@"
