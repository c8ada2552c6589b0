# A tag such as v2.0.0 builds an archive for each system, and publishes them with their checksums
# and two installers. docs/architecture.md says how to make a release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  DIST: cargo-dist@0.34.0

jobs:
  build:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15 }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The program embeds text files, which must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo install --locked "$DIST"
      - run: .ci/prepare-release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: |
          dist build --tag "$GITHUB_REF_NAME" --artifacts local --target "$TARGET" --output-format json > manifest.json
          mv manifest.json "target/distrib/$TARGET-dist-manifest.json"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: target/distrib/*.*

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked "$DIST"
      - run: .ci/prepare-release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/download-artifact@v7
        with:
          path: target/distrib
          merge-multiple: true
      # The installers take each archive's checksum from the manifests of the builds.
      - run: |
          dist build --tag "$GITHUB_REF_NAME" --artifacts global --output-format json > manifest.json
          jq -r .announcement_github_body manifest.json > notes.md
          rm target/distrib/*-dist-manifest.json
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md target/distrib/*.*
        env:
          GH_TOKEN: ${{ github.token }}
