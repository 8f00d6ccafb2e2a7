#!/usr/bin/env bash
# Test with each dependency at its lower bound in pyproject.toml, in an environment that is thrown
# away. Needs uv. Options go to pytest, in place of the tests that use the libraries most.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export VIRTUAL_ENV="$scratch"
uv venv --quiet --python 3.11 "$scratch"
uv pip install --resolution lowest-direct --editable ".[dask,gym,sklearn]"
uv pip install --quiet hypothesis psutil pytest pytest-timeout pytest-xdist
[ $# -gt 0 ] || set -- tests/test_docs.py tests/engine/test_{estimator,gym}.py \
    tests/dashboard/test_{batch,client,cluster,runs,security,stream,tables}.py \
    tests/dashboard/experiments/test_{exports,results}.py
# Older libraries call what newer ones have deprecated, which is no fault of this package.
"$scratch/bin/python" -m pytest --override-ini filterwarnings=default "$@"
