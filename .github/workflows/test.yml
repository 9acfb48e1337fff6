name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: rustup default stable
      - run: cargo test
      # The tests that need g++, and a few that need what else the Ubuntu image has.
      - if: runner.os == 'Linux'
        run: "cargo test --test cli -- --ignored from_validator:: blame:: doubts:: one_judge:: special_judges:: testcase_ac:: --skip clang"
