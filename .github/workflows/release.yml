name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: windows-11-arm, name: windows-aarch64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      # Windows does not come with the C runtime's DLL.
      RUSTFLAGS: ${{ startsWith(matrix.os, 'windows') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: dtolnay/rust-toolchain@stable
      # Both go through the backend that puts `maze` in the wheel, which `maturin build` does not.
      - name: Build the wheel in a manylinux container
        if: runner.os == 'Linux'
        run: pipx run cibuildwheel --output-dir dist
      - name: Build the wheel
        if: runner.os != 'Linux'
        run: pip wheel --no-deps --wheel-dir dist .
      - name: Try the wheel
        run: |
          pip install uv
          python crates/python/packaging/check_wheel.py dist/*.whl
      # The wheel's program runs on older systems than this one. On macOS and Windows, a folder
      # called `maze` would be the repository's `Maze`.
      - name: Archive the program
        run: |
          python -m zipfile --extract dist/*.whl target/wheel
          mkdir -p target/archive/maze
          install target/wheel/*.data/scripts/maze* target/archive/maze
          cp README.md LICENSE-* target/archive/maze
          tar -czf "dist/maze-${{ matrix.name }}.tar.gz" -C target/archive maze
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
