"""A chained hash table that finds the rule with a given condition and action."""

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.state.learner import NO_SLOT, Learner

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


@inlined
def _bucket(xcs: Learner, condition: Words, action: int) -> int:
    mixed = np.uint64(action) * _MIXER
    for pair in condition:
        mixed ^= np.uint64(pair[0]) << _HALF | np.uint64(pair[1])
        mixed = (mixed ^ mixed >> _HALF) * _MIXER
    return int(np.int64(mixed >> _HALF)) & (len(xcs.buckets) - 1)


@inlined
def _same_condition(one: Words, other: Words) -> bool:
    differing = 0
    for word in range(len(one)):
        differing |= (one[word, 0] ^ other[word, 0]) | (one[word, 1] ^ other[word, 1])
    return differing == 0


@inlined
def find_rule(xcs: Learner, condition: Words, action: int) -> int:
    """Return the rule's slot, or `NO_SLOT`."""
    slot = int(xcs.buckets[_bucket(xcs, condition, action)])
    while slot != NO_SLOT:
        if xcs.rules[slot].action == action and _same_condition(xcs.conditions[slot], condition):
            break
        slot = xcs.next_in_bucket[slot]
    return slot


@inlined
def remember(xcs: Learner, slot: int) -> None:
    bucket = _bucket(xcs, xcs.conditions[slot], xcs.rules[slot].action)
    xcs.next_in_bucket[slot] = xcs.buckets[bucket]
    xcs.buckets[bucket] = slot


@inlined
def forget(xcs: Learner, slot: int) -> None:
    bucket = _bucket(xcs, xcs.conditions[slot], xcs.rules[slot].action)
    before = xcs.buckets[bucket]
    if before == slot:
        xcs.buckets[bucket] = xcs.next_in_bucket[slot]
        return
    while xcs.next_in_bucket[before] != slot:
        before = xcs.next_in_bucket[before]
    xcs.next_in_bucket[before] = xcs.next_in_bucket[slot]
