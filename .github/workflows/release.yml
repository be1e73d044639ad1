# Attaches the command for each system, with the cards and the docs, to a published release.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linked statically, so that there is no runtime to install.
          - { name: windows, runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { name: macos-arm, runner: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-intel, runner: macos-latest, target: x86_64-apple-darwin }
          # With musl linked in, so that the binary asks for no C library.
          - { name: linux, runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
    runs-on: ${{ matrix.runner }}
    env:
      FOLDER: magical-mine-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo install --locked --profile published --path . --target "$TARGET" --root installed
      - run: mkdir "$FOLDER" && cp -R installed/bin/* README.md boards docs "$FOLDER"
      - if: runner.os == 'Windows'
        run: 7z a "$FOLDER.zip" "$FOLDER"
      - if: runner.os != 'Windows'
        run: tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - run: gh release upload "$GITHUB_REF_NAME" "$FOLDER".* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
