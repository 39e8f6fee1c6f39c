name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x64, runner: ubuntu-latest }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: darwin-arm64, runner: macos-latest }
          - { system: darwin-x64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - if: startsWith(github.ref, 'refs/tags/')
        run: PATH=$PATH:$PWD/.tools/powershell/bin make test-all
      - run: make package SYSTEMS=${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: hardwon-${{ matrix.system }}
          path: |
            dist/hardwon-*.tar.*
            dist/npm/

  windows-package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make package SYSTEMS=windows-x64
      - uses: actions/upload-artifact@v4
        with:
          name: hardwon-windows-x64
          path: |
            dist/hardwon-*.zip*
            dist/npm/

  windows:
    needs: windows-package
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: hardwon-windows-x64
          path: dist
      - run: npx --yes deno@2.9.6 install --frozen
      - run: npx --yes bun@1.5.0 test tests/windows

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: artifacts
      - run: |
          # Every system packs the same main npm package, so one copy of it is kept, with its checksum.
          for folder in artifacts/*; do cp "$folder"/hardwon-* "$folder"/npm/* .; done
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" hardwon-* --clobber
