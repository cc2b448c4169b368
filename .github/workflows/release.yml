name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  binaries:
    strategy:
      matrix:
        include:
          # With musl, they run on any distribution.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install --profile minimal --no-self-update --target "$TARGET" "$RUSTUP_TOOLCHAIN"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Try it
        run: test "$("target/$TARGET/release/slidebase" distance minus-cube mirror)" = 18
      - name: Pack it
        run: |
          name=slidebase-$GITHUB_REF_NAME-$TARGET
          mkdir dist "$name"
          cp README.md LICENSE-* "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/slidebase.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/slidebase" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: release-binary-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  wheels:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
      - run: pip install 'maturin[zig]>=1.16,<2'
      # Zig links against an old glibc, so that the wheel runs on old distributions too.
      - run: maturin build --locked --out ../dist ${{ runner.os == 'Linux' && '--zig --compatibility manylinux2014' || '' }}
        working-directory: python
      # The pattern also checks that it is an abi3 wheel, which serves every later Python.
      - run: pip install dist/*-abi3-*.whl
      - name: Try it
        run: python -c 'import slidebase; assert slidebase.Solver("minus-cube").distance("mirror") == 18'
      - name: Add the source distribution
        if: matrix.os == 'ubuntu-24.04'
        run: maturin sdist --out ../dist
        working-directory: python
      - uses: actions/upload-artifact@v5
        with:
          name: release-wheel-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
      - run: web/build
      - uses: actions/upload-artifact@v5
        with:
          name: release-page
          path: web/dist
          if-no-files-found: error
      - run: mkdir site && cp web/dist/slidebase.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  # Only the jobs below can write, and they run none of the project's code.
  deploy:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  publish:
    needs: [binaries, wheels, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          pattern: release-*
          merge-multiple: true
      - run: sha256sum slidebase* >SHA256SUMS
      - run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null; then
            gh release upload "$GITHUB_REF_NAME" --clobber ./*
          else
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
          fi
