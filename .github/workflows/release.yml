# A tag such as v1.2.3 publishes the archives and the image. Started by hand on a branch, this
# builds and checks them, and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.96.0

defaults:
  run:
    shell: bash

jobs:
  # Compilers for different systems give different modules, and a room's members need the same
  # one. So the page is built once, for every archive.
  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - name: Check that the tag is the version in Cargo.toml
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo run --locked --release --package parlor-pack -- --release target/page
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: target/page

  archive:
    needs: page
    strategy:
      matrix:
        include:
          - runner: ubuntu-24.04
          - runner: ubuntu-24.04-arm
          - runner: macos-15
          - runner: macos-15-intel
          - runner: windows-2025
            # So that it needs no Visual C++ runtime.
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    env:
      PARLOR_PAGE: ${{ github.workspace }}/page
      PARLOR_SDK: ${{ github.server_url }}/${{ github.repository }}#${{ github.sha }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: page
          path: page
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .tools/dist
      - name: Check that it serves the page
        run: |
          target/dist/parlor --listen 127.0.0.1:8080 &
          trap 'kill $!' EXIT
          curl --fail --retry 5 --retry-connrefused --output served.html http://127.0.0.1:8080/
          cmp served.html page/index.html
      - uses: actions/upload-artifact@v6
        with:
          name: archive-${{ matrix.runner }}
          path: dist

  publish:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          merge-multiple: true
          path: dist
      - name: Build the image for both processors
        run: |
          .tools/need buildah
          for pair in x86_64:amd64 aarch64:arm64; do
            mkdir -p "target/$pair"
            tar -xzf dist/*-"${pair%:*}"-unknown-linux-gnu.tar.gz --strip-components 1 -C "target/$pair"
            .tools/image buildah "target/$pair/parlor" --platform "linux/${pair#*:}" --manifest parlor
          done
      - name: Publish
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          buildah login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$GH_TOKEN"
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            buildah manifest push --all parlor "docker://ghcr.io/${GITHUB_REPOSITORY,,}:$tag"
          done
          cd dist
          sha256sum -- *.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *
