#!/bin/sh
# Write pins.txt from pyproject.toml. Needs uv, whose own lock file holds download addresses and
# so stays out of git. Pass --upgrade to move to the newest versions.
set -eu
cd "$(dirname "$0")/.."
uv export --quiet --all-extras --no-hashes --no-emit-project --no-header --no-annotate \
    --output-file pins.txt "$@"
