name: Release

# A tag makes a draft of a release. Started by hand, it only builds the files. Nothing goes to a package registry.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        # An older Ubuntu, so that the program runs with an older glibc.
        include:
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: windows-latest, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: .ci/package program ${{ matrix.target }}
      - run: target/${{ matrix.target }}/release/linesmith train --generations 3
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.target }}
          path: target/dist

  wheel:
    strategy:
      fail-fast: false
      matrix:
        # A wheel is for the stable ABI, so one serves every Python from 3.10.
        include:
          - { system: ubuntu-latest, target: x86_64 }
          - { system: ubuntu-24.04-arm, target: aarch64 }
          - { system: macos-latest, target: universal2-apple-darwin }
          - { system: windows-latest, target: x64 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Test the wheel
        run: |
          python -m pip install dist/*.whl pytest pandas gymnasium
          python -m pytest crates/python/tests/package
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist

  web:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo install mdbook@0.5.2 --debug
      - run: .ci/package web
      - name: Test the package
        run: |
          cargo build
          LINESMITH="$PWD/target/debug/linesmith" LINESMITH_WEB="$PWD/target/web" node --test web/tests/package.test.js
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: target/dist

  draft:
    if: github.ref_type == 'tag'
    needs: [program, wheel, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "CHANGELOG.md has the changes."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
