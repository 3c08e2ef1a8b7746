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
  wheels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/wheels
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist }

  test:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, wheel: manylinux_2_17_x86_64 }
          - { system: windows-latest, wheel: win_amd64 }
          - { system: macos-latest, wheel: arm64 }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      - run: python tests/run.py
      - uses: actions/download-artifact@v5
        with: { name: dist, path: dist }
      - run: PYTHON=python .ci/try-package dist/*${{ matrix.wheel }}.whl

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with: { name: dist, path: dist }
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
