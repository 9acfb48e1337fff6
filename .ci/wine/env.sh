# Source this. It sets up Wine with a Windows rustc and just, which takes about 80 s and 3 GB once.
# Then `cargo build --target x86_64-pc-windows-msvc` and `cargo test` with that target work.
wine_home="${XDG_CACHE_HOME:-$HOME/.cache}/boj-wine"
in_wine="Z:${wine_home//\//\\}"
# The Windows standard library must have exactly the version of the rustc that compiles for it.
rust_version=$(rustc --version | cut -d' ' -f2)

export WINEPREFIX="$wine_home/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe='
export WINEPATH="$in_wine\\winrust\\Library\\bin;$in_wine\\kit\\bin;$in_wine\\just\\bin"
export LIB="$in_wine\\kit"
# Without these three, rustc.exe searches for Visual Studio by COM and can hang.
export VCINSTALLDIR="$in_wine\\kit" VSCMD_ARG_TGT_ARCH=x64 VisualStudioVersion=17.0
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER="$(rustc --print sysroot)/lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld"
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $wine_home/std-$rust_version -Lnative=$wine_home/kit"
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=wine

# once FOLDER COMMAND...: runs the command, unless an earlier run finished making that folder.
once() {
    local folder="$wine_home/$1"
    shift
    [ -e "$folder/.installed" ] && return
    rm -rf "$folder"
    mkdir -p "$wine_home"
    "$@"
    touch "$folder/.installed"
}
from_conda() {
    once "$1" micromamba create --quiet --yes --prefix "$wine_home/$1" --channel conda-forge "${@:2}"
}
make_kit() {
    bash "$(dirname "${BASH_SOURCE[0]}")/kit.sh" "$wine_home/kit"
    mkdir "$wine_home/kit/bin"
    cp "$wine_home"/winrust/Library/lib/rustlib/*-msvc/bin/rust-lld.exe "$wine_home/kit/bin/link.exe"
}
make_prefix() {
    wine wineboot -i >/dev/null 2>&1
    cp "$wine_home/kit/bcryptprimitives.dll" "$WINEPREFIX/drive_c/windows/system32/"
}

from_conda winrust --platform win-64 rust=1.93.1
from_conda "std-$rust_version" --no-deps "rust-std-x86_64-pc-windows-msvc=$rust_version"
once kit make_kit
once prefix make_prefix
once just cargo install --quiet --locked --debug --root "$wine_home/just" --target x86_64-pc-windows-msvc just@1.21.0
