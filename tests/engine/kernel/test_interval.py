"""Interval conditions in the compiled kernel, against plain NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.making import PLAIN_RULE, assert_drawn_in_proportion, assert_sound, quick
from xcs_engine import Population, Run
from xcs_engine.encoding import GRID_STEPS, pack_reals, unpack_intervals
from xcs_engine.kernel.conditions import interval
from xcs_engine.kernel.numba_support.compiler import entry_point

cover, contains, mutate_at, swap_range = map(
    entry_point, (interval.cover, interval.contains, interval.mutate_at, interval.swap_range)
)

# The index cuts each input into fourteenths, so mistakes would lie at their edges.
edges = st.builds(
    lambda k, off: (k * GRID_STEPS // 14 + off) % GRID_STEPS, st.integers(0, 13), st.integers(-1, 1)
)
words = edges | st.integers(0, GRID_STEPS - 1)
intervals = st.tuples(words, words).map(lambda ends: tuple(sorted(ends))) | st.just(
    (0, interval.TOP)
)
conditions = st.lists(st.tuples(intervals, intervals), min_size=1, max_size=30, unique=True)
POINT = pack_reals([0.5, 0.9])


def run_with(bounds, **params):
    columns = {name: np.full(len(bounds), value) for name, value in PLAIN_RULE.items()}
    rules = Population(np.array(bounds, np.uint32), id=np.arange(len(bounds)), **columns)
    spec = {"environment": {"kind": "checkerboard"}, "params": params, "seed": 1}
    return Run.from_population(spec, rules)


@quick
@given(conditions, st.tuples(words, words))
def test_a_rule_matches_the_points_inside_its_bounds(bounds, point):
    expected = [
        number
        for number, condition in enumerate(bounds)
        if all(low <= x <= high for (low, high), x in zip(condition, point, strict=True))
    ]
    assert run_with(bounds).matching_packed(np.array(point, np.uint32)).id.tolist() == expected


def test_bounds_and_inputs_at_every_edge_of_the_index_match_exactly():
    ends = sorted(
        {(k * GRID_STEPS // 14 + off) % GRID_STEPS for k in range(14) for off in (-1, 0, 1)}
    )
    pairs = [(low, high) for low in ends for high in ends if low <= high]
    run = run_with([[pair, (0, interval.TOP)] for pair in pairs])
    for x in ends:
        expected = [number for number, (low, high) in enumerate(pairs) if low <= x <= high]
        assert run.matching_packed(np.array([x, x], np.uint32)).id.tolist() == expected


@quick
@given(conditions)
def test_a_condition_contains_those_whose_every_interval_is_inside_its_own(bounds):
    xcs = run_with(bounds)._learner
    for slot, condition in enumerate(bounds):
        pairs = zip(bounds[0], condition, strict=True)
        assert contains(xcs, 0, slot) == all(a <= c and d <= b for (a, b), (c, d) in pairs)


def outcomes(operate, start=((0.3, 0.6), (0, 1)), **params):
    """[draw, input, (low, high)] after each of many independent calls."""
    xcs, results = run_with(pack_reals([start]), **params)._learner, []
    for _ in range(3000):
        xcs.conditions[0] = pack_reals(start)
        operate(xcs)
        results.append(xcs.conditions[0].copy())
    return unpack_intervals(np.array(results))


def test_covering_reaches_a_uniform_way_to_each_side_or_ignores_the_input():
    lows, highs = outcomes(lambda xcs: cover(xcs, 0, POINT), p_hash=0.25, cover_spread=0.2).T
    ignored = highs[0] - lows[0] == 1
    assert_drawn_in_proportion([ignored.sum(), (~ignored).sum()], [1, 3])
    for reach in (0.5 - lows[0, ~ignored], highs[0, ~ignored] - 0.5):
        counts = np.histogram(reach, 4, (0, 0.2))[0]
        assert counts.sum() == len(reach)
        assert_drawn_in_proportion(counts, [1] * 4)
    assert (lows[1] <= 0.9).all()
    assert (highs[1] > 0.9).all()


def test_niche_mutation_clears_or_shifts_one_bound_and_keeps_the_input():
    mutated = outcomes(lambda xcs: mutate_at(xcs, 0, 0, POINT), mutation_spread=0.25)
    lows, highs = mutated[:, 0].T
    moved_low, moved_high = abs(lows - 0.3) > 1e-9, abs(highs - 0.6) > 1e-9
    assert (moved_low != moved_high).all()
    kinds = [lows == 0, moved_low & (lows > 0), highs == 1, moved_high & (highs < 1)]
    assert_drawn_in_proportion([kind.sum() for kind in kinds], [1, 2, 1, 2])
    assert ((lows <= 0.5) & (highs > 0.5)).all()
    assert 0.2 < abs(lows[lows > 0] - 0.3).max() <= 0.25
    assert (mutated[:, 1] == (0, 1)).all()


def test_niche_mutation_sets_a_missing_bound_anywhere_up_to_the_input():
    lows = outcomes(lambda xcs: mutate_at(xcs, 0, 1, POINT))[:, 1, 0]
    assert lows.max() <= 0.9
    assert_drawn_in_proportion(np.histogram(lows[lows > 0], 3, (0, 0.9))[0], [1, 1, 1])


def test_free_mutation_shifts_both_bounds_wherever_the_input_is():
    mutated = outcomes(
        lambda xcs: mutate_at(xcs, 0, 0, POINT), mutation="free", mutation_spread=0.14
    )
    for shifts in (mutated[:, 0] - (0.3, 0.6)).T:
        counts = np.histogram(shifts, 4, (-0.14, 0.14))[0]
        assert counts.sum() == len(shifts)
        assert_drawn_in_proportion(counts, [1] * 4)


def test_crossover_swaps_whole_intervals():
    xcs = run_with([[(1, 2), (3, 4)], [(5, 6), (7, 8)]])._learner
    swap_range(xcs, 0, 1, 1, 2)
    assert xcs.conditions[:2].tolist() == [[[1, 2], [7, 8]], [[5, 6], [3, 4]]]


@pytest.mark.parametrize("mutation", ["niche", "free", "self_adaptive"])
def test_an_interval_run_stays_sound_and_survives_saving(mutation):
    params = {"mutation": mutation, "action_set_subsumption": True}
    spec = {"environment": {"kind": "real_multiplexer"}, "params": params, "seed": 1}
    whole, sliced = Run(spec), Run(spec)
    whole.advance(9000)
    for _ in range(3):
        sliced = Run.from_bytes(sliced.to_bytes())
        sliced.advance(3000)
        assert_sound(sliced)
    assert whole.metrics()["subsumptions"][-1] > 0
    assert sliced.to_bytes() == whole.to_bytes()
