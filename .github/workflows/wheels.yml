name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        # A wheel is for the stable ABI, so one serves every Python from 3.10.
        include:
          - { system: ubuntu-latest, target: x86_64 }
          - { system: macos-latest, target: universal2-apple-darwin }
          - { system: windows-latest, target: x64 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Test the wheel
        shell: bash
        run: |
          python -m pip install dist/*.whl pytest pandas
          python -m pytest crates/python/tests/package
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: dist
