# Real Windows and macOS. Linux, and Windows under Wine, are checked by .ci/run.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, windows-11-arm, macos-latest, macos-15-intel]
        python: ["3.11", "3.14"]
        exclude:
          - system: windows-11-arm
            python: "3.11"
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      GOFISH_MODELS: ${{ github.workspace }}/models
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v5
        with:
          path: models
          key: models-${{ runner.os }}-${{ hashFiles('gofish_voice/speech/models/catalog.py') }}

      - name: Play from a fresh clone
        run: echo "what do I have" | python run.py --text --players Ada,Sam:easy

      - name: Install with uv, and make a shortcut
        run: |
          python -m pip install uv
          python -m uv tool install --python "$(python -c 'import sys; print(sys.executable)')" .
          "$(python -m uv tool dir --bin)/gofish" shortcut

      # With CI unset, a test that needs one of Linux's programs is skipped.
      - name: Test, with the system's own voices
        if: endsWith(matrix.system, '-latest') # OpenSpiel has no wheel for the other two.
        run: env -u CI python run.py test tests/{engine,language,dialogue,storage,cli,speech}
