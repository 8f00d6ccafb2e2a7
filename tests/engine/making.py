"""Makes runs with chosen or Hypothesis-drawn rules and parameters, and checks their insides."""

import re
from contextlib import contextmanager
from typing import Literal, get_args, get_origin

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from xcs_engine import Params, Population, Run
from xcs_engine.encoding import pack_ternary
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.population.duplicates import find_rule
from xcs_engine.runtime.bridge import live_slots
from xcs_engine.spec.plugins.hooks import CONTRACTS
from xcs_engine.spec.rule_columns import RULE_COLUMNS
from xcs_engine.state.snapshot import Snapshot

quick = settings(
    derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

PLAIN_RULE = {
    "action": 0,
    "prediction": 10.0,
    "error": 0.0,
    "fitness": 0.1,
    "numerosity": 1,
    "experience": 0,
    "set_size": 1.0,
    "time_stamp": 0,
}

_find_rule = entry_point(find_rule)


def run_with(rules, seed=0, environment=None, **params):
    """By default on a Boolean task as long as the conditions. Rule i is in slot i, with id i."""
    rules = [PLAIN_RULE | rule | {"id": number} for number, rule in enumerate(rules)]
    length = len(rules[0]["condition"])
    population = Population(
        conditions=pack_ternary([rule["condition"] for rule in rules], length),
        **{name: np.array([rule[name] for rule in rules]) for name in RULE_COLUMNS},
    )
    spec = {
        "environment": environment or {"kind": "majority_on", "bits": length},
        "params": Params().model_dump() | {"population_size": 20_000} | params,
        "seed": seed,
    }
    return Run.from_population(spec, population)


def events_of(run, problems, *happenings):
    """Advance the run, and return its events: all of them, or those of these happenings."""
    events = []
    run.observe(events.append)
    run.advance(problems)
    run.observe(None)
    return [event for event in events if not happenings or event.happening in happenings]


@contextmanager
def failing_with(error, pattern):
    """As `pytest.raises`, but deaf to a quoted line of the test, which may hold the pattern."""
    with pytest.raises(error) as caught:
        yield
    assert re.search(pattern, re.sub(r" \(`.*`\)", "", str(caught.value))), caught.value


def rules_in_slot_order(run):
    return run.population().to_dicts(run.spec.environment)


def all_slots(run):
    return live_slots(run._learner).astype(np.uint32)


def assert_same_rules(actual, expected):
    assert len(actual) == len(expected)
    for rule, plain in zip(actual, expected, strict=True):
        numbers = {name: value for name, value in plain.items() if name != "condition"}
        assert {name: rule[name] for name in numbers} == pytest.approx(numbers, rel=1e-7, abs=1e-12)
        assert rule["condition"] == plain.get("condition", rule["condition"])


def assert_sound(run):
    """The invariants, each worked out afresh from the rules."""
    saved, environment = run.to_bytes(), run.spec.environment
    Snapshot.from_bytes(saved, environment=environment).check()
    xcs, population, slots = run._learner, run.population(), all_slots(run)
    assert xcs.census.macroclassifiers == len(population)
    assert xcs.census.microclassifiers == population.numerosity.sum()
    assert xcs.census.microclassifiers <= run.spec.params.population_size
    for slot, condition, action in zip(
        slots, population.conditions, population.action, strict=True
    ):
        assert _find_rule(xcs, condition, int(action)) == slot

    # A learner that is loaded afresh has an index and votes with no history in them.
    fresh = Run.from_bytes(saved, environment=environment)._learner
    assert xcs.census.item() == fresh.census.item()
    for name in ("vote_bounds", "twig_votes", "branch_votes"):
        assert np.array_equal(getattr(xcs, name), getattr(fresh, name))
    live = xcs.index[:, xcs.task.live_row, None]
    assert np.array_equal(live, fresh.index[:, xcs.task.live_row, None])
    assert np.array_equal(xcs.index & live, fresh.index & live)


def assert_drawn_in_proportion(counts, weights):
    """Five standard deviations: a right sampler fails a count less than once in a million."""
    draws, shares = np.sum(counts), np.divide(weights, np.sum(weights))
    spread = np.sqrt(draws * shares * (1 - shares))
    assert np.all(np.abs(counts - draws * shares) <= 5 * spread + (shares > 0))


def bit_strings(length):
    return st.integers(0, 2**length - 1).map(lambda value: f"{value:0{length}b}")


@st.composite
def populations(draw, lengths=(1, 3, 6, 31, 32, 33, 70), most=25):
    """Return rules and an input. Their conditions lie near it, so that many of them match."""
    length = draw(st.sampled_from(lengths))
    situation = draw(bit_strings(length))
    places = st.sets(st.integers(0, length - 1), max_size=4)

    def condition(kept, flipped):
        return "".join(
            "10"[int(bit)] if place in flipped else bit if place in kept else "#"
            for place, bit in enumerate(situation)
        )

    rule = st.fixed_dictionaries(
        {
            "condition": st.builds(condition, places, st.just(set()) | places),
            "action": st.integers(0, 1),
            "prediction": st.floats(-100, 1000),
            "error": st.floats(0, 12) | st.floats(0, 500),
            "fitness": st.floats(1e-9, 1),
            "numerosity": st.integers(1, 30),
            "experience": st.integers(0, 40),
            "set_size": st.floats(1, 80),
            "time_stamp": st.integers(0, 60),
        }
    )
    key = lambda rule: (rule["condition"], rule["action"])  # noqa: E731
    return draw(st.lists(rule, min_size=1, max_size=most, unique_by=key)), situation


BUILT_IN = {hook.key: contract.built_in for hook, contract in CONTRACTS.items()}


def _choices():
    for name, field in Params.model_fields.items():
        if name in ("prediction", "supervised"):
            continue
        if get_origin(field.annotation) is Literal:
            yield name, st.sampled_from(get_args(field.annotation))
        elif name in BUILT_IN:
            yield (
                name,
                st.sampled_from(
                    [
                        each
                        for each in BUILT_IN[name]
                        if each not in ("guided", "informed", "self_adaptive")
                    ]
                ),
            )
        elif field.annotation is bool:
            yield name, st.booleans()


CHOICES = dict(_choices())
"""Those that every task takes."""

usual_params = st.fixed_dictionaries(
    CHOICES
    | {
        "beta": st.sampled_from([0.2, 0.05, 0.7]),
        "nu": st.sampled_from([5, 1, 20, 50, 2.5]),
        "alpha": st.sampled_from([0.1, 0.9]),
        "generality_bonus": st.sampled_from([0, 3]),
        "theta_ga": st.sampled_from([25, 2]),
        "theta_sub": st.sampled_from([20, 2]),
        "p_explore": st.sampled_from([1, 0.5]),
        "offspring_error_factor": st.sampled_from([1, 0.25]),
    }
)
