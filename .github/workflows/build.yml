# Tests each push on three systems. A tag like v1.2.3 also drafts a release with the three programs.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest system, so that the program runs on the later ones.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: windows-2022, name: windows-x86_64 }
          - { runner: macos-15, name: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: landbrush-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --release --locked
      - run: cargo build --release --locked
      - name: Pack
        run: |
          mkdir "$NAME" packed
          cp -r README.md LICENSE-* docs screenshots "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            cp target/release/landbrush.exe "$NAME"
            7z a "packed/$NAME.zip" "$NAME"
          else
            cp target/release/landbrush "$NAME"
            [ "$RUNNER_OS" != Linux ] || cp assets/landbrush.desktop assets/landbrush.svg "$NAME"
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: packed/*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
