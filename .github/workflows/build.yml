name: Build
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  # The tests and the linters. Debian has the browsers that the tests need, and Ubuntu does not.
  linux:
    runs-on: ubuntu-24.04
    container: { image: "rust:1.95-bookworm", options: --init }
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  # The browsers' tests are left out by name, so that any other missing tool is a failure.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    env:
      GRIDGAMES_REQUIRE_TOOLS: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - run: python tests/run.py --ignore-glob='*test_player*'

  wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/wheels
      - uses: actions/upload-artifact@v7
        with: { name: dist, path: dist }

  try-wheels:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, wheel: manylinux_2_17_x86_64 }
          - { system: windows-2025, wheel: win_amd64 }
          - { system: macos-15, wheel: arm64 }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v8
        with: { name: dist, path: dist }
      - run: PYTHON=python .ci/try-package dist/*${{ matrix.wheel }}.whl

  release:
    if: github.ref_type == 'tag'
    needs: [linux, other-systems, try-wheels]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with: { name: dist, path: dist }
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
