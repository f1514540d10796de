name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  build:
    name: ${{ matrix.platform }}
    strategy:
      matrix:
        include:
          # A program needs a glibc as new as the one that it was built with, so this is an old one.
          - { platform: linux-x86_64, runner: ubuntu-24.04, container: "rust:1.95.0-bookworm" }
          - { platform: windows-x86_64, runner: windows-2025 }
          - { platform: macos-aarch64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install --yes --no-install-recommends libasound2-dev libudev-dev
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked -p twinray -p twinray-studio

      - name: Check that the tag is the version, and that the demo draws
        run: |
          test "$(target/release/twinray --version)" = "twinray ${GITHUB_REF_NAME#v}"
          target/release/twinray render --renderer cpu -o target/demo.png

      - name: Make the archive
        env:
          NAME: twinray-${{ github.ref_name }}-${{ matrix.platform }}
          SUFFIX: ${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          mkdir -p archives "$NAME/completions"
          cp "target/release/twinray$SUFFIX" "target/release/twinray-studio$SUFFIX" "$NAME"
          cp -R README.md LICENSE-APACHE LICENSE-MIT docs "$NAME"
          cp crates/bundle/notices.txt "$NAME/ENGINE-LICENCES.txt"
          for shell in bash elvish fish powershell zsh; do
            "$NAME/twinray" completions "$shell" > "$NAME/completions/twinray.$shell"
            "$NAME/twinray-studio" --completions "$shell" > "$NAME/completions/twinray-studio.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.platform }}
          path: archives
          if-no-files-found: error

  publish:
    needs: [checks, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum twinray-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes twinray-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
