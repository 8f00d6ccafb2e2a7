"""Code that draws from another generator is refused, and mistakes get a hint."""

import random
from random import randrange
from typing import Literal

import numpy as np
import pytest

from tests.engine.making import failing_with
from xcs_engine import Run, plugins
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.plugins import PluginError, PluginWarning

OWN = np.random.default_rng(0)


def finish(**params):
    run = Run({"environment": {"kind": "multiplexer", "bits": 6}, "params": params, "seed": 1})
    run.advance(300)


def by_module(niche, rng):
    return random.randrange(len(niche))


def by_name(niche, rng):
    return randrange(len(niche))


def by_numpy(niche, rng):
    return max([np.random.randint(len(niche)) for _ in range(2)])


def by_own_generator(niche, rng):
    return OWN.integers(len(niche))


def by_helper(niche, rng):
    return by_name(niche, rng)


def by_inner_import(niche, rng):
    from random import choice

    return choice(range(len(niche)))


@pytest.mark.parametrize(
    "function", [by_module, by_name, by_numpy, by_own_generator, by_helper, by_inner_import]
)
def test_an_operator_that_draws_elsewhere_is_refused(function):
    plugins.selection("lucky")(function)
    with pytest.raises(PluginError, match=r"'lucky' draws from another generator on line \d+"):
        finish(selection="lucky")


def test_a_generator_that_the_runs_own_has_seeded_is_fine():
    @plugins.selection("seeded", compile=False)
    def seeded(niche, rng):
        return np.random.default_rng(rng.integers(2**30)).choice(len(niche))

    finish(selection="seeded")


def test_a_task_that_draws_elsewhere_is_refused():
    class Fickle(BooleanEnvironment):
        kind: Literal["fickle"] = "fickle"

        def parts(self):
            return {"bits": 3}

        def answers(self, bits):
            return bits[:, 0] ^ (OWN.random(len(bits)) < 0.1)

    with pytest.raises(PluginError, match=r"Fickle gives other \w+ each time"):
        Run({"environment": {"kind": "fickle"}}).advance(1)


@pytest.mark.parametrize(
    ("function", "hint"),
    [
        (lambda niche, rng: rng.choice(2), "Use one of: integers, normal, random, uniform"),
        (lambda niche, rng: niche[0].fitnes, "Did you mean 'fitness'"),
        (lambda niche, rng: niche[0].wins, "Choose the accuracy 'winning' too"),
    ],
)
def test_an_unknown_name_gets_a_hint(function, hint):
    plugins.accuracy("winning", rule_values={"wins": 0})(lambda rule: 1.0)
    plugins.selection("slip", compile=False)(function)
    with failing_with(PluginError, hint):
        finish(selection="slip")


def test_a_generator_expression_is_named_as_why_an_operator_is_slow():
    @plugins.metric("copies")
    def copies(population):
        return sum(rule.numerosity for rule in population)

    with pytest.warns(PluginWarning, match="no generator expression"):
        finish(metrics=["copies"])
