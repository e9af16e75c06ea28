name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # A newer clippy has new warnings.
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: Swatinem/rust-cache@v2
      # From 25.04 Ubuntu loads this profile itself. It denies every capability inside bubblewrap.
      - name: Allow user namespaces to bubblewrap
        run: |
          test -e /etc/apparmor.d/bwrap-userns-restrict && exit
          sudo apt-get update && sudo apt-get install apparmor-profiles
          sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
          sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict
      - run: scripts/test

  old-bubblewrap:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      - name: Install Ubuntu 22.04's bubblewrap 0.6, and allow namespaces as that release does
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          sudo sed -i '0,/^Suites: /s//Suites: jammy /' /etc/apt/sources.list.d/ubuntu.sources
          sudo apt-get update && sudo apt-get install --allow-downgrades bubblewrap/jammy
      - run: "cargo test --locked -p maze-cli --test cli sandbox::"

  # These run only the portable tests of the binary, which also pin its seeded results.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked -p maze-labyrinth -p maze-mouse
      - run: cargo test --locked -p maze-arena --lib
      - run: cargo test --locked -p maze-cli --test portable
      - run: cargo run --locked -- labyrinth match --bot 'mine=python bots/labyrinth/starter.py' --games 4

  oldest-rust:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install the rust-version of Cargo.toml
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install --profile minimal "$version"
          rustup override set "$version"
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --workspace
