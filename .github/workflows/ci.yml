name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian packages Chromium with the driver that fits it; Ubuntu has only a snap.
    container:
      image: rust:1.95-trixie
      options: --init --shm-size=1g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: make lint
      - run: make test

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      # The other tests need Linux's fonts, signals or X server.
      - run: cargo test --locked --package sudoku-pilot-engine-tests --package sudoku-pilot-solver
      - run: cargo test --release --locked --test commands
      - run: "cargo test --release --locked --test play -- backup:: playing:: storage::"
      - run: "cargo test --release --locked --test vision -- command:: files::"
      - run: target/release/sudoku-pilot autosolve --demo --headless
