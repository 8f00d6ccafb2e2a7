"""History replays old runs, so what a spec and a seed give must not change unannounced."""

import json

import pytest

from tests.samples.trajectories import FOLDER, cases, digest, finished
from xcs_engine import ENGINE_VERSION
from xcs_engine.version import SAME_LEARNING

CASES = cases()


def pinned(version):
    return json.loads((FOLDER / f"{version}.json").read_text())


@pytest.mark.parametrize("name", CASES)
def test_a_spec_gives_the_run_that_this_version_pinned(name):
    assert digest(finished(*CASES[name])) == pinned(ENGINE_VERSION)[name]["digest"], (
        "If this change is meant, raise ENGINE_VERSION and run tests.samples.trajectories"
    )


@pytest.mark.parametrize("version", sorted(SAME_LEARNING - {ENGINE_VERSION}))
def test_the_filled_specs_of_a_version_that_history_replays_give_its_runs(version):
    for name, then in pinned(version).items():
        spec, data = CASES[name]
        assert digest(finished(spec | {"params": then["params"]}, data)) == then["digest"], name
