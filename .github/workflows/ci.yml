name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # A Debian image, because .ci/run installs Debian's Chromium.
    container: python:3.11-bookworm
    env:
      # Outside the checkout, so that the checks see only the project's own files.
      ALLSTAR_LAB_MIRROR: /tmp/mirror
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*'
      - id: data
        uses: actions/cache@v5
        with:
          path: ${{ env.ALLSTAR_LAB_MIRROR }}
          key: data-${{ hashFiles('data/sources.toml') }}
      - name: Fetch the data
        if: steps.data.outputs.cache-hit != 'true'
        run: |
          python -m venv /tmp/fetch
          /tmp/fetch/bin/pip install --quiet -r requirements.txt
          /tmp/fetch/bin/python -m core data --to "$ALLSTAR_LAB_MIRROR" || {
            echo "::warning::Some data could not be fetched, so the tests on real data are skipped."
            rm -rf "$ALLSTAR_LAB_MIRROR"
          }
      - run: bash .ci/run
