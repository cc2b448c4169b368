name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Cargo.toml's rust-version. A newer clippy's new lints should not fail an unrelated change.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The job below runs the tests on x86-64 Linux.
        os: [ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      # The tests compare text byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install --profile minimal --no-self-update ${{ env.RUSTUP_TOOLCHAIN }}
      - run: cargo test --locked

  checks:
    runs-on: ubuntu-latest
    # .ci/run asks for Debian 12's packages. Ubuntu 24.04's MPICH starts every process as rank 0.
    container:
      image: rust:1.95-bookworm
      # Something must reap the processes that the tests kill.
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
      # .ci/run fetches Node and the scripts' linters with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
