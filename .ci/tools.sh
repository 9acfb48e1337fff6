# What .ci/run and .ci/release share: steps, and ways to install tools. Source it in the repository's root.
export CI=true
tools="${XDG_CACHE_HOME:-$HOME/.cache}/boj-ci"

step() {
    printf '\n== %s\n' "$*"
    local start=$SECONDS
    "$@"
    printf '== %d s\n' $((SECONDS - start))
}

# one_test COMMAND...: a filter that matches no test would pass, so this checks the count.
one_test() {
    local log=target/one-test.log status=0
    "$@" >"$log" || status=$?
    cat "$log"
    [ "$status" = 0 ] && grep --quiet '^test result: ok. 1 passed' "$log"
}

# debian PACKAGE...: installs them, unless all are there.
debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local root
    root=$([ "$(id -u)" = 0 ] || echo sudo)
    step $root apt-get update -qq
    step $root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# conda FOLDER PACKAGE...: installs from conda-forge, unless that was done and finished.
conda() {
    local folder="$tools/$1"
    shift
    [ "$(cat "$folder/.installed" 2>/dev/null)" = "$*" ] && return
    rm -rf "$folder"
    step micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
    echo "$*" >"$folder/.installed"
}

if ! cargo fmt --version || ! cargo clippy --version; then
    step rustup component add rustfmt clippy
fi
conda just just
conda cross rust=1.94 rust-std-aarch64-apple-darwin rust-std-x86_64-pc-windows-msvc
export PATH="$tools/just/bin:$PATH"

# check_for TARGET: type-checks and lints all code for another platform.
check_for() {
    PATH="$tools/cross/bin:$PATH" step cargo clippy --locked --all-targets \
        --target "$1" --target-dir target/cross -- --deny warnings
}
