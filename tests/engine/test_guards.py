"""What must never reach the kernel, which checks nothing itself."""

import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest

from xcs_engine import Params, Run
from xcs_engine.environments.boolean.multiplexer import Multiplexer
from xcs_engine.kernel.state.options import CHOICES

ROWS = 8192
FAULTS = {
    "no payoffs": {"payoffs": None},
    "no starts": {"starts": None},
    "no inputs": {"inputs": None},
    "a list": {"starts": [0, 1]},
    "no rows": {
        "inputs": np.zeros((0, 1), np.uint32),
        "payoffs": np.zeros((0, 2)),
        "answers": None,
    },
    "a start past the rows": {"starts": np.full(ROWS, ROWS, np.int32)},
    "a successor past the rows": {"successors": np.full((ROWS, 2), ROWS, np.int32)},
    "moves that do not divide the actions": {"explored_moves": 3},
    "held-out rows without pass lengths": {"held_out": True},
    "a class past the actions": {
        "held_out": True,
        "pass_lengths": np.ones(2),
        "answers": np.full(ROWS, 2, np.int32),
    },
}


class Misdealt(Multiplexer):
    fault: str = ""

    def dealer(self, data):
        deal = super().dealer(data)

        def misdeal(rng, count):
            assert count == ROWS
            return replace(deal(rng, count), **FAULTS[self.fault])

        return misdeal


@pytest.mark.parametrize("fault", FAULTS)
def test_a_deck_with_a_missing_or_a_bad_part_is_refused(fault):
    run = Run({"environment": Misdealt(fault=fault)})
    with pytest.raises(ValueError, match="A deck"):
        run.advance(1)
    assert run.problems_done == 0


def test_a_second_thread_cannot_advance_a_run_that_is_advancing():
    run, refusals = Run({"environment": {"kind": "multiplexer"}, "seed": 1}), []

    def intrude():
        with pytest.raises(RuntimeError, match="already being advanced") as refusal:
            run.advance(1)
        refusals.append(refusal)

    def observer(_):
        if not refusals:
            thread = threading.Thread(target=intrude)
            thread.start()
            thread.join()

    run.observe(observer)
    run.advance(3)
    assert (len(refusals), run.problems_done) == (1, 3)


def test_the_kernel_names_exactly_the_choices_that_a_spec_offers():
    offered = {
        name: set(field["enum"]) - set(field.get("plugins", ()))
        for name, field in Params.model_json_schema()["properties"].items()
        if "enum" in field
    }
    assert offered == {
        name: {member.name.lower() for member in members} for name, members in CHOICES.items()
    }


def test_a_numpy_that_deals_other_problems_counts_as_another_platform():
    script = """
import numpy as np
class Changed(np.random.Generator):
    def normal(self, size):
        return super().normal(size=size)[::-1]
if {changed}:
    np.random.Generator = Changed
import xcs_engine
print(np.__version__ in xcs_engine.PLATFORM)
"""
    for changed in (False, True):
        command = [sys.executable, "-c", script.format(changed=changed)]
        assert subprocess.check_output(command, text=True).strip() == str(changed)
