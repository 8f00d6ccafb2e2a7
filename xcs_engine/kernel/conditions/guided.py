"""Covering and mutation for a table's intervals, which go by its `Guide`.

A bound always lies on a cut between two of a column's slots, so that rules which take the same
rows are the same rule. A column is bounded more often the more it tells about the class.
"""

import numpy as np

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.kernel.conditions.interval import LOWER, TOP, UPPER, matches
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.on_demand import on_demand
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.options import CoveringRule, Mutation
from xcs_engine.kernel.state.random import below, uniform

DROPPING_CHANCE = 0.3
MOVING_CHANCE = 0.2
COLUMNS_COMPARED = 12
MOST_CONTRASTED_ROWS = 4096
# A prime above any count of rows, so that steps of this length reach each row once.
_STRIDE = 2_654_435_761


@on_demand(lambda xcs: xcs.params.covering_rule == CoveringRule.GUIDED)
def cover(xcs: Learner, slot: int, situation: Words) -> None:
    _clear(xcs, slot)
    for _ in range(len(situation)):
        if uniform(xcs.rng) > xcs.params.p_hash:
            _add_bound(xcs, slot, situation)


@compiled
def contrast(xcs: Learner, slot: int, situation: Words, examples: Words) -> None:
    """Shut out each example of another class that the rule would still match."""
    _clear(xcs, slot)
    rows, answer = len(examples), xcs.rules[slot].action
    row, stride = below(xcs.rng, rows), _STRIDE % max(rows, 1)
    for _ in range(min(rows, MOST_CONTRASTED_ROWS)):
        other = examples[row]
        if matches(xcs, slot, other[:-1]) & (other[-1] != answer):
            _shut_out(xcs, slot, situation, other)
        row += stride - rows * (row + stride >= rows)


@on_demand(lambda xcs: xcs.params.p_contrast)
def _shut_out(xcs: Learner, slot: int, situation: Words, other: Words) -> None:
    """Cut halfway, and where the two lie far apart, so that the bound holds for new rows too."""
    position = widest = 0
    for _ in range(COLUMNS_COMPARED):
        drawn = _pick_column(xcs)
        gap = abs(np.int64(other[drawn]) - np.int64(situation[drawn]))
        if gap > widest:
            position, widest = drawn, int(gap)
    own = _slot_of(xcs, position, situation[position])
    far = _slot_of(xcs, position, other[position])
    if own != far:
        cut = (own + far + 1 + below(xcs.rng, 2)) // 2
        _set_bound(xcs, slot, position, UPPER if far > own else LOWER, cut)


@inlined
def _clear(xcs: Learner, slot: int) -> None:
    for position in range(xcs.task.input_length):
        xcs.conditions[slot, position, LOWER] = 0
        xcs.conditions[slot, position, UPPER] = TOP


@on_demand(lambda xcs: xcs.params.mutation == Mutation.GUIDED)
def mutate_once(xcs: Learner, slot: int, situation: Words) -> None:
    """Drop a bound, move one or add one. Each is as likely however wide the table is."""
    draw = uniform(xcs.rng)
    bound = _pick_bound(xcs, slot) if draw < DROPPING_CHANCE + MOVING_CHANCE else -1
    position, end = bound >> 1, bound & 1
    if bound < 0:
        _add_bound(xcs, slot, situation)
    elif draw < DROPPING_CHANCE:
        xcs.conditions[slot, position, end] = end * TOP
    else:
        _move_bound(xcs, slot, position, end, situation)


@inlined
def _pick_bound(xcs: Learner, slot: int) -> int:
    """Twice the position of a bound that excludes something, plus its end. -1 if there is none."""
    bounds, count = xcs.conditions[slot], 0
    for position in range(len(bounds)):
        count += int(bounds[position, LOWER] != 0) + int(bounds[position, UPPER] != TOP)
    to_pass = below(xcs.rng, count)
    for bound in range(2 * len(bounds) if count else 0):
        to_pass -= bounds[bound >> 1, bound & 1] != (bound & 1) * TOP
        if to_pass < 0:
            return bound
    return -1


@compiled
def _slot_of(xcs: Learner, position: int, value: int) -> int:
    passed = 0
    for cut in xcs.cuts[position]:
        passed += cut <= value
    return passed - 1


@compiled
def _pick_column(xcs: Learner) -> int:
    draw, position = uniform(xcs.rng), 0
    for total in xcs.appeal_totals[:-1]:
        position += total < draw
    return position


@compiled
def _add_bound(xcs: Learner, slot: int, situation: Words) -> None:
    """It replaces the bound on that side of the input, if there is one."""
    position = _pick_column(xcs)
    last = _slot_of(xcs, position, TOP)
    # By a place in the range, so that the wide slot of missing values gets its share of cuts.
    near = _slot_of(xcs, position, below(xcs.rng, GRID_STEPS)) + below(xcs.rng, 2)
    cut = min(max(near, 1), last)
    end = UPPER if xcs.cuts[position, cut] > situation[position] else LOWER
    _set_bound(xcs, slot, position, end, cut)


@inlined
def _move_bound(xcs: Learner, slot: int, position: int, end: int, situation: Words) -> None:
    """Small moves are the commonest, so that a bound can settle on an edge."""
    slots, own = _slot_of(xcs, position, TOP) + 1, _slot_of(xcs, position, situation[position])
    steps = 1 + int(xcs.params.mutation_spread * slots * uniform(xcs.rng) * uniform(xcs.rng))
    cut = _slot_of(xcs, position, xcs.conditions[slot, position, end]) + end
    cut += steps if uniform(xcs.rng) < 0.5 else -steps
    cut = min(max(cut, own + 1), slots) if end == UPPER else max(min(cut, own), 0)
    _set_bound(xcs, slot, position, end, cut)


@inlined
def _set_bound(xcs: Learner, slot: int, position: int, end: int, cut: int) -> None:
    bounds = xcs.conditions[slot, position]
    bounds[end] = xcs.cuts[position, cut] - end
    if bounds[LOWER] > bounds[UPPER]:  # A user's crossover may have left the input outside.
        bounds[1 - end] = (1 - end) * TOP
