name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", resolution: lowest-direct }
          - { python: "3.12", resolution: highest }
          - { python: "3.13", resolution: highest }
    env:
      UV_RESOLUTION: ${{ matrix.resolution }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: ${{ matrix.resolution == 'highest' && '.ci/run' || 'make test' }}

  install:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os == 'macOS'
        run: brew install libomp
      - run: python -m pip install .
      - working-directory: ${{ runner.temp }}
        run: |
          scholargraph demo
          scholargraph db stop --all

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      NEO4J_URI: neo4j://localhost:7687
      NEO4J_PASSWORD: only-for-this-job
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: docker compose up --detach --wait
      - run: make test ARGS="-m database"
