name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: The tag is the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist/release
      - name: Install this platform's archive, and take a job through it
        shell: bash
        run: |
          LC_INSTALL_DIR=dist/bin sh dist/release/install.sh dist/release
          deno task demo dist/bin/lc*

  publish:
    needs: [ci, try]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
