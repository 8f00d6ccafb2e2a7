"""Conditions over real inputs: a lower and an upper bound for each, both included."""

from xcs_engine.encoding import GRID_STEPS, WORD_BITS, Words
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import LANES, are_within
from xcs_engine.kernel.state.learner import GROUP_VALUES, Learner
from xcs_engine.kernel.state.options import Mutation
from xcs_engine.kernel.state.random import uniform

LOWER, UPPER = 0, 1
TOP = GRID_STEPS - 1
CLEARING_CHANCE = 1 / 3
# The index sorts an input into bins 1 to 14. Bins 0 and 15 lie beyond the ends of the range, and
# only an interval that reaches an end touches them. So one that touches both neighbours of a bin
# always holds the whole bin.
_BINS = GROUP_VALUES - 2


@inlined
def _bin(value: int) -> int:
    return 1 + (value * _BINS >> WORD_BITS)


@inlined
def group_value(situation: Words, group: int) -> int:
    return _bin(situation[group])


@inlined
def rejected_values(xcs: Learner, slot: int, group: int) -> int:
    lower, upper = xcs.conditions[slot, group, LOWER], xcs.conditions[slot, group, UPPER]
    first, last = _bin(lower) - int(lower == 0), _bin(upper) + int(upper == TOP)
    return ~((2 << last) - (1 << first)) & ((1 << GROUP_VALUES) - 1)


@inlined
def matches(xcs: Learner, slot: int, situation: Words) -> bool:
    bounds, last = xcs.conditions[slot], len(situation) - LANES
    if last >= 0:
        # The last few may overlap the others.
        inside: bool = are_within(bounds, situation, 0) & are_within(bounds, situation, last)
        start = LANES
        while start < last:
            inside &= are_within(bounds, situation, start)
            start += LANES
        return inside
    inside = True
    for position in range(len(situation)):
        value = situation[position]
        inside &= (bounds[position, LOWER] <= value) & (value <= bounds[position, UPPER])
    return inside


@compiled
def breadth(xcs: Learner, slot: int) -> int:
    """The sum of the intervals' widths."""
    total = 0
    for bounds in xcs.conditions[slot]:
        total += 1 + bounds[UPPER] - bounds[LOWER]
    return total


@compiled
def contains(xcs: Learner, general: int, specific: int) -> bool:
    outer, inner = xcs.conditions[general], xcs.conditions[specific]
    for position in range(len(outer)):
        if outer[position, LOWER] > inner[position, LOWER]:
            return False
        if outer[position, UPPER] < inner[position, UPPER]:
            return False
    return True


@inlined
def set_bounds(xcs: Learner, slot: int, position: int, one: float, other: float) -> None:
    xcs.conditions[slot, position, LOWER] = int(min(max(min(one, other), 0.0), TOP))
    xcs.conditions[slot, position, UPPER] = int(min(max(max(one, other), 0.0), TOP))


@compiled
def cover(xcs: Learner, slot: int, situation: Words) -> None:
    spread = xcs.params.cover_spread * GRID_STEPS
    for position in range(len(situation)):
        if uniform(xcs.rng) < xcs.params.p_hash:
            set_bounds(xcs, slot, position, 0.0, float(TOP))
        else:
            lower = situation[position] - spread * uniform(xcs.rng)
            upper = situation[position] + spread * uniform(xcs.rng)
            set_bounds(xcs, slot, position, lower, upper)


@compiled
def swap_range(xcs: Learner, first: int, second: int, start: int, stop: int) -> None:
    one, other = xcs.conditions[first], xcs.conditions[second]
    for position in range(start, stop):
        for end in range(2):
            one[position, end], other[position, end] = other[position, end], one[position, end]


@compiled
def swap_at_random(xcs: Learner, first: int, second: int) -> None:
    one, other = xcs.conditions[first], xcs.conditions[second]
    for position in range(len(one)):
        swaps = uniform(xcs.rng) < 0.5  # A branch on it would be mispredicted half the time.
        for end in range(2):
            differing = (one[position, end] ^ other[position, end]) * swaps
            one[position, end] ^= differing
            other[position, end] ^= differing


@compiled
def mutate_at(xcs: Learner, slot: int, position: int, situation: Words) -> None:
    """Free mutation shifts both bounds. Niche mutation changes one, and keeps the input inside."""
    lower = float(xcs.conditions[slot, position, LOWER])
    upper = float(xcs.conditions[slot, position, UPPER])
    value = float(situation[position])
    if xcs.params.mutation == Mutation.FREE:
        lower, upper = lower + _shift(xcs), upper + _shift(xcs)
    elif uniform(xcs.rng) < 0.5:
        lower = min(_mutate_bound(xcs, lower, 0.0, value), value)
    else:
        upper = max(_mutate_bound(xcs, upper, float(TOP), value), value)
    set_bounds(xcs, slot, position, lower, upper)


@inlined
def _shift(xcs: Learner) -> float:
    shift: float = xcs.params.mutation_spread * GRID_STEPS * (2 * uniform(xcs.rng) - 1)
    return shift


@compiled
def _mutate_bound(xcs: Learner, bound: float, end: float, value: float) -> float:
    """A bound at the end of the range is like #: one step can set it or clear it.

    With shifts alone, rules gather bounds just short of the ends, which say nothing.
    """
    if bound == end:
        return end + (value - end) * uniform(xcs.rng)
    if uniform(xcs.rng) < CLEARING_CHANCE:
        return end
    # Small shifts are the commonest, so that a bound can settle on an edge.
    return bound + _shift(xcs) * uniform(xcs.rng)
