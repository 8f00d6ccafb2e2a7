"""Conditions over 0, 1 and #, as pairs of care and value words."""

import numpy as np

from xcs_engine.encoding import WORD_BITS, Words
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.machine import count_bits
from xcs_engine.kernel.state.learner import GROUP_BITS, GROUP_VALUES, Learner
from xcs_engine.kernel.state.options import Mutation
from xcs_engine.kernel.state.random import random_word, uniform

CARE, VALUE = 0, 1
WORD_GROUPS = WORD_BITS // GROUP_BITS

# [care, value] of a group of bits gives a mask of the inputs that it does not match.
_REJECTED = np.array(
    [
        [
            sum(1 << seen for seen in range(GROUP_VALUES) if seen & care != value)
            for value in range(GROUP_VALUES)
        ]
        for care in range(GROUP_VALUES)
    ],
    np.uint16,
)


@inlined
def _group_of(word: int, group: int) -> int:
    return word >> (group % WORD_GROUPS * GROUP_BITS) & (GROUP_VALUES - 1)


@inlined
def group_value(situation: Words, group: int) -> int:
    return _group_of(situation[group // WORD_GROUPS], group)


@inlined
def rejected_values(xcs: Learner, slot: int, group: int) -> int:
    pair = xcs.conditions[slot, group // WORD_GROUPS]
    return int(_REJECTED[_group_of(pair[CARE], group), _group_of(pair[VALUE], group)])


@inlined
def breadth(xcs: Learner, slot: int) -> int:
    """The number of # symbols."""
    hashes: int = xcs.task.input_length
    for pair in xcs.conditions[slot]:
        hashes -= count_bits(pair[CARE])
    return hashes


@inlined
def contains(xcs: Learner, general: int, specific: int) -> bool:
    outer, inner = xcs.conditions[general], xcs.conditions[specific]
    conflicts = 0
    for word in range(len(outer)):
        differing = ~inner[word, CARE] | (inner[word, VALUE] ^ outer[word, VALUE])
        conflicts |= outer[word, CARE] & differing
    return conflicts == 0


@inlined
def cover(xcs: Learner, slot: int, situation: Words) -> None:
    for word in range(len(situation)):
        care = 0
        for bit in range(min(WORD_BITS, xcs.task.input_length - word * WORD_BITS)):
            care |= int(uniform(xcs.rng) >= xcs.params.p_hash) << bit
        xcs.conditions[slot, word, CARE] = care
        xcs.conditions[slot, word, VALUE] = care & situation[word]


@inlined
def _swap_bits(xcs: Learner, first: int, second: int, word: int, mask: int) -> None:
    one, other = xcs.conditions[first, word], xcs.conditions[second, word]
    for half in range(2):
        differing = (one[half] ^ other[half]) & mask
        one[half] ^= differing
        other[half] ^= differing


@inlined
def swap_range(xcs: Learner, first: int, second: int, start: int, stop: int) -> None:
    for word in range(xcs.conditions.shape[1]):
        low = min(max(start - word * WORD_BITS, 0), WORD_BITS)
        high = min(max(stop - word * WORD_BITS, 0), WORD_BITS)
        _swap_bits(xcs, first, second, word, (1 << high) - (1 << low))


@inlined
def swap_at_random(xcs: Learner, first: int, second: int) -> None:
    for word in range(xcs.conditions.shape[1]):
        _swap_bits(xcs, first, second, word, int(np.int64(random_word(xcs.rng))))


@inlined
def mutate_at(xcs: Learner, slot: int, position: int, situation: Words) -> None:
    word, bit = position // WORD_BITS, 1 << position % WORD_BITS
    pair = xcs.conditions[slot, word]
    if xcs.params.mutation == Mutation.NICHE:
        pair[CARE] ^= bit
        pair[VALUE] = (pair[VALUE] & ~bit) | (situation[word] & pair[CARE] & bit)
        return
    # Free mutation: # becomes 0 or 1, and either of those becomes the other or #.
    heads = bit * int(uniform(xcs.rng) < 0.5)
    if pair[CARE] & bit:
        pair[CARE] ^= heads
        pair[VALUE] = (pair[VALUE] ^ bit) & pair[CARE]
    else:
        pair[CARE] |= bit
        pair[VALUE] |= heads
