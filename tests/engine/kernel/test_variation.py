"""Covering, crossover and mutation, by their distributions."""

import re
from collections import Counter

import numpy as np
import pytest

from tests.engine.making import assert_drawn_in_proportion, run_with
from xcs_engine.encoding import pack_bits, unpack_ternary
from xcs_engine.kernel import conditions
from xcs_engine.kernel.ga import variation
from xcs_engine.kernel.numba_support.compiler import entry_point

cover = entry_point(conditions.cover)
cross = entry_point(variation.cross)
mutate = entry_point(variation.mutate)

LENGTH = 39
SITUATION = "011" * 13
PACKED = pack_bits([int(bit) for bit in SITUATION])
DRAWS = 4000


def outcomes(starting_conditions, change, **params):
    """Apply `change` to the same rules many times. Returns their conditions and first action."""
    xcs = run_with([{"condition": c} for c in starting_conditions], **params)._learner
    count = len(starting_conditions)
    original = xcs.conditions[:count].copy()
    results, actions = [], []
    for _ in range(DRAWS):
        xcs.conditions[:count], xcs.rules["action"][0] = original, 0
        change(xcs)
        results.append(xcs.conditions[:count].copy())
        actions.append(xcs.rules["action"][0])
    return np.reshape(unpack_ternary(np.concatenate(results), LENGTH), (DRAWS, count)), actions


def assert_symbols(results, position, chances):
    seen = Counter(condition[position] for condition in results)
    assert_drawn_in_proportion([seen[s] for s in "01#"], [chances.get(s, 0) for s in "01#"])


def test_covering_keeps_each_bit_or_ignores_it():
    results, _ = outcomes(["1" * LENGTH], lambda xcs: cover(xcs, 0, PACKED), p_hash=0.3)
    for position, bit in enumerate(SITUATION):
        assert_symbols(results[:, 0], position, {"#": 0.3, bit: 0.7})


@pytest.mark.parametrize("kind", ["niche", "free"])
@pytest.mark.parametrize("mu", [0, 0.2, 1])
def test_each_symbol_and_the_action_mutate_with_chance_mu(kind, mu):
    parent = "".join("#" if position % 2 else bit for position, bit in enumerate(SITUATION))
    results, actions = outcomes([parent], lambda xcs: mutate(xcs, 0, PACKED), mu=mu, mutation=kind)
    for position, (symbol, bit) in enumerate(zip(parent, SITUATION, strict=True)):
        others = set("01#" if kind == "free" else bit + "#") - {symbol}
        chances = {symbol: 1 - mu} | {other: mu / len(others) for other in others}
        assert_symbols(results[:, 0], position, chances)
    assert_drawn_in_proportion(np.bincount(actions, minlength=2), [1 - mu, mu])


def before_first_cut(position):
    return (position + 1) / (LENGTH + 1)


@pytest.mark.parametrize(
    ("kind", "shape", "swap_chance"),
    [
        ("one_point", "1*#*", before_first_cut),
        ("two_point", "1*#*1*", lambda p: 2 * before_first_cut(p) * (1 - before_first_cut(p))),
        ("uniform", "[1#]*", lambda position: 0.5),
    ],
)
def test_crossover_swaps_the_right_places(kind, shape, swap_chance):
    results, _ = outcomes(
        ["1" * LENGTH, "#" * LENGTH], lambda xcs: cross(xcs, 0, 1), crossover=kind
    )
    for first, second in results:
        assert re.fullmatch(shape, first)
        assert second == first.translate(str.maketrans("1#", "#1"))
    for position in range(LENGTH):
        chance = swap_chance(position)
        assert_symbols(results[:, 0], position, {"#": chance, "1": 1 - chance})
