# shellcheck shell=bash
# Installs what the scripts need beyond a plain Rust toolchain. Source it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/slidebase-ci
conda_rust=

# from_conda FOLDER ARGUMENT...: creates FOLDER from conda-forge, unless the same request already has.
from_conda() {
    local folder=$1
    shift
    [[ -f $folder/.request && $(<"$folder/.request") == "$*" ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "install micromamba, which is needed to fetch: $*" >&2
        exit 1
    fi
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
    echo "$*" >"$folder/.request"
}

# need_program PROGRAM PACKAGE: puts PROGRAM on the PATH.
need_program() {
    command -v "$1" >/dev/null && return
    from_conda "$cache/$2" "$2"
    PATH=$PATH:$cache/$2/bin
}

# need_debian PACKAGE...
need_debian() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u) == installed ]] && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "$@"
}

need_components() {
    cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
}

# need_targets TARGET...: readies `cross`. If rustup fails, conda_rust is the folder of the stand-in.
need_targets() {
    rustup --quiet target add "$@" && return
    echo "rustup cannot add $*; using conda-forge's Rust" >&2
    local version=1.96.0
    conda_rust=$cache/rust
    # Its dependencies are a C toolchain, and the system's serves.
    from_conda "$conda_rust" --no-deps {rust,rust-src}=$version \
        rust-std-{x86_64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown}=$version
}

# cross COMMAND...: runs COMMAND with the Rust that has the other targets.
cross() {
    PATH=${conda_rust:+$conda_rust/bin:}$PATH "$@"
}
