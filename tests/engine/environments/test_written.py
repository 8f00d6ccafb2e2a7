"""Tasks that users write: what is worked out for them, and what their mistakes are told."""

import itertools
import random
from typing import Literal

import numpy as np
import pytest

from examples.key_and_door import KeyAndDoor
from tests.engine.environments.own_tasks import CountTwo, WarmAndDry
from tests.engine.making import failing_with
from xcs_engine import Run, analysis
from xcs_engine.environments.multi_step import MultiStepEnvironment
from xcs_engine.environments.real import RealEnvironment
from xcs_engine.plugins import PluginError
from xcs_engine.runtime.cost import estimate


@pytest.fixture(autouse=True)
def _forget_tasks(forgetting_plugins):
    pass


def finished(task, seed=1):
    run = Run({"environment": task, "seed": seed})
    run.finish()
    return run


def altered(parent, **methods):
    return type("Mine", (parent,), {"__module__": __name__, **methods})()


class Cliff(MultiStepEnvironment):
    """Every step costs, so that the best sum is negative. It senses reals."""

    def actions(self):
        return [(0, 1), (1, 0), (0, -1), (-1, 0)]

    def starts(self):
        return [(0, 0)]

    def observe(self, state):
        return {"across": state[0] / 4, "up": state[1] / 4}

    def step(self, state, action):
        x, y = (min(max(at + by, 0), 4) for at, by in zip(state, action, strict=True))
        if y == 0 and x > 0:
            return None, -1 if x == 4 else -20
        return (x, y), -1


def test_a_boolean_task_may_have_named_answers():
    run = finished(CountTwo())
    assert (run.info.title, run.evaluate().performance) == ("Count two", 1)
    assert analysis.probe(run, "11000").payoffs == [0, 0, 1000]


def test_a_real_valued_task_is_learned_in_its_own_names():
    run = finished(WarmAndDry())
    assert run.metrics()["performance"][-10:].mean() > 0.98
    assert any("heat" in rule["condition"] for rule in run.rules())


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(("task", "optimum"), [(KeyAndDoor(), 100 - 2 - 1 - 4), (Cliff(), -6)])
def test_default_settings_reach_a_multi_step_tasks_optimum(task, optimum, seed):
    run = finished(task, seed)
    assert run.info.optimum == run.evaluate().performance == optimum
    assert run.metrics()["performance"][-20:].mean() == pytest.approx(optimum, rel=0.02)
    assert estimate(run.spec).seconds > 0


def test_true_payoffs_are_discounted_along_the_best_route():
    deck = KeyAndDoor(cells=2).true_payoffs(0.5, 100)
    at_the_door = 100
    with_key = -1 + at_the_door / 2
    without = -1 + with_key / 2
    assert deck.payoffs[0].tolist() == pytest.approx(
        [-1 + without / 2, -1 + (-1 + without / 2) / 2, without]
    )
    compaction = analysis.compact(finished(KeyAndDoor()))
    assert compaction.after.performance == 93
    assert compaction.after.rules < compaction.before.rules


def test_the_optimum_keeps_to_the_step_limit():
    # Only from the key's cell is the door within three steps.
    assert KeyAndDoor(cells=2, max_steps=3).info().optimum == (98 - 3) / 2
    endless = altered(KeyAndDoor, step=lambda self, state, action: (state, 2))
    assert endless.info().optimum == 2 * endless.step_limit()
    assert endless.true_payoffs(1, 100) is None


def test_the_discount_does_not_favour_a_small_early_payoff():
    def step(self, state, action):
        if action == "use":
            return None, 10 if state == (4, False) else 9
        return (min(state[0] + 1, 4), False), 0

    run = finished(altered(KeyAndDoor, step=step))
    assert 10 * run.spec.params.gamma**4 > 9
    assert run.evaluate().performance == 10


@pytest.mark.parametrize(
    ("method", "function", "message"),
    [
        ("starts", lambda self: [], "Mine.starts should return from 1 to"),
        ("starts", lambda self: itertools.count(), "from 1 to 33,333 starts"),
        ("starts", lambda self: {(0, False)}, "should return a list"),
        ("starts", lambda self: [[0, False]], "hashable states"),
        ("actions", lambda self: 3, "Mine.actions should return a list, not 3"),
        ("step", lambda self, state, action: 1, r"For \(0, False\) and 'left' it returned 1"),
        ("step", lambda self, state, action: (None, np.nan), "should pay a number"),
        ("step", lambda self, state, action: (None, "1"), "should pay a number"),
        ("step", lambda self, state, action: (None, random.random()), "the same each time"),
        ("step", lambda self, state, action: (state + state[:1], 0)[0][9], r"line \d+ of test_wr"),
        ("step", lambda self, state, action: ((state[0] + 1, True), 0), "over 33,333 states"),
        ("observe", lambda self, state: state, r"bits, or floats from 0 to 1. For \(2, False\)"),
        ("observe", lambda self, state: [np.nan], "bits, or floats from 0 to 1"),
        ("observe", lambda self, state: None, "bits, or floats from 0 to 1"),
        ("observe", lambda self, state: f"{state[0]:b}", "the same parts and lengths"),
        ("observe", lambda self, state: [], "from 1 to 5,000 values"),
        ("observe", lambda self, state: random.random(), "observe should give the same"),
    ],
)
def test_a_mistake_in_a_multi_step_task_is_explained(method, function, message):
    with failing_with(ValueError, message):
        altered(KeyAndDoor, **{method: function})


@pytest.mark.parametrize("parent", [CountTwo, WarmAndDry])
@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (lambda self, rows: rows, "Mine.answers should return one number for each row"),
        (lambda self, rows: None, "one number for each row"),
        (lambda self, rows: np.full(len(rows), -1), "whole numbers from 0 to [12], not -1"),
        (lambda self, rows: np.full(len(rows), 3), "not 3"),
        (lambda self, rows: np.full(len(rows), 0.5), "not 0.5"),
        (lambda self, rows: np.full(len(rows), np.nan), "not nan"),
        (lambda self, rows: rows[:, 9], r"line \d+ of test_written.py. IndexError"),
    ],
)
def test_wrong_answers_are_explained(parent, answers, message):
    with failing_with(PluginError, message):
        finished(altered(parent, answers=answers))


@pytest.mark.parametrize(
    ("payoffs", "message"),
    [
        (lambda self, bits, answers: answers, "should have the shape"),
        (lambda self, bits, answers: np.full((len(bits), 3), np.nan), "never NaN"),
    ],
)
def test_wrong_payoffs_are_explained(payoffs, message):
    with failing_with(PluginError, message):
        finished(altered(CountTwo, payoffs=payoffs))


def test_a_task_without_inputs_is_explained():
    with pytest.raises(ValueError, match=r"Mine has a bad input_length: .* equal to 1"):
        finished(altered(CountTwo, parts=lambda self: {}))


def test_a_missing_method_is_named():
    with pytest.raises(PluginError, match="should also define answers, input_names"):

        class Unfinished(RealEnvironment):
            kind: Literal["unfinished"] = "unfinished"


def test_a_task_of_many_bits_is_learned_with_its_defaults():
    task = altered(CountTwo, parts=lambda self: {"counted": 2, "ignored": 28})
    run = Run({"environment": task, "seed": 1, "target_performance": 0.99})
    run.finish()
    assert run.solved_at
