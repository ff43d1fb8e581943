name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: ${{ matrix.image }} on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        # The oldest Swift that builds rostrum is Debian 13's own.
        image: ["debian:13", "swift:6.3-bookworm"]
    runs-on: ${{ matrix.runner }}
    container:
      image: ${{ matrix.image }}
      options: --init
    timeout-minutes: 90
    env:
      LANG: C.UTF-8
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
        with:
          # `make test-dependency` reads the first release's docs.
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - if: matrix.image == 'debian:13'
        run: .ci/need swiftlang
      # Each release of the formatter has its own taste, so one of them judges.
      - if: matrix.image != 'debian:13'
        run: make lint
      - run: make demo
      - run: make test
      - run: make test-dependency

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: make demo
      - run: make test
      - run: make test-dependency
