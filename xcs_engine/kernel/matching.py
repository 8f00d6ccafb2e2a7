"""Matching: find the rules whose conditions accept an input, 512 rules at a time."""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.kernel.conditions import group_value, interval
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import (
    BLOCK_SLOTS,
    BLOCK_WORDS,
    PLACES_AT_ONCE,
    WORD_SLOTS,
    block_without,
    blocks_overlap,
    count_bits,
    load_block,
    store_block,
    take_places,
)
from xcs_engine.kernel.population.index import action_row
from xcs_engine.kernel.state.learner import GROUP_VALUES, Learner, Slots


@inlined
def _used_blocks(xcs: Learner) -> int:
    blocks: int = (xcs.census.used_slots + BLOCK_SLOTS - 1) // BLOCK_SLOTS
    return blocks


@compiled
def match(xcs: Learner, situation: Words) -> None:
    """Leave [M] as a bit for each slot in `xcs.matched`, which the functions below read."""
    for group in range(len(xcs.index_rows)):
        xcs.index_rows[group] = group * GROUP_VALUES + group_value(xcs, situation, group)
    for block in range(_used_blocks(xcs)):
        rows = xcs.index[block]
        accepting = load_block(rows[xcs.task.live_row])
        for row in xcs.index_rows:
            accepting = block_without(accepting, load_block(rows[row]))
        store_block(xcs.matched[block], accepting)
    if xcs.task.is_interval:
        _drop_near_misses(xcs, situation)


@compiled
def _drop_near_misses(xcs: Learner, situation: Words) -> None:
    """Check the bounds of the rules that have one in the same bin as the input."""
    for block in range(_used_blocks(xcs)):
        rows, matched = xcs.index[block], load_block(xcs.matched[block])
        certain = matched
        for row in xcs.index_rows:
            certain = block_without(certain, load_block(rows[np.uint32(row - 1)]))
            certain = block_without(certain, load_block(rows[np.uint32(row + 1)]))
        store_block(xcs.doubted[block], block_without(matched, certain))
    for slot in xcs.match_set[: _list_slots(xcs, xcs.doubted, xcs.task.live_row, xcs.match_set)]:
        missed = int(not interval.matches(xcs, slot, situation))
        xcs.matched.flat[slot // WORD_SLOTS] ^= missed << slot % WORD_SLOTS


@inlined
def _any_in_block(xcs: Learner, block: int, action: int) -> bool:
    advocates = xcs.index[block, np.uintp(action_row(xcs, action))]
    return bool(blocks_overlap(load_block(xcs.matched[block]), load_block(advocates)))


@compiled
def is_offered(xcs: Learner, action: int) -> bool:
    """Whether any rule of [M] advocates the action."""
    for block in range(_used_blocks(xcs)):  # noqa: SIM110 (a generator would not compile)
        if _any_in_block(xcs, block, action):
            return True
    return False


@inlined
def list_offered_actions(xcs: Learner) -> int:
    """The first block nearly always settles it, and looking there first needs no loop."""
    count = 0
    for action in range(xcs.task.actions):
        xcs.offered_actions[np.uintp(count)] = action
        count += _any_in_block(xcs, 0, action) or is_offered(xcs, action)
    return count


@inlined
def list_match_set(xcs: Learner) -> int:
    """Write [M] to `xcs.match_set` and return its length."""
    return _list_slots(xcs, xcs.matched, xcs.task.live_row, xcs.match_set)


@inlined
def list_action_set(xcs: Learner, action: int, slots: Slots) -> int:
    """Write [A] to `slots` and return its length."""
    return _list_slots(xcs, xcs.matched, action_row(xcs, action), slots)


@compiled
def _list_slots(xcs: Learner, marked: NDArray[np.int64], row: int, slots: Slots) -> int:
    """Those that are both marked and in a row of the index."""
    count, words = 0, (xcs.census.used_slots + WORD_SLOTS - 1) // WORD_SLOTS
    for block in range(_used_blocks(xcs)):
        marks, members = marked[block], xcs.index[block, np.uintp(row)]
        for word in range(min(BLOCK_WORDS, words - block * BLOCK_WORDS)):
            first_slot = block * BLOCK_SLOTS + word * WORD_SLOTS
            bits, at = marks[word] & members[word], count
            count += count_bits(bits)
            # Writing a few too many is cheaper than a mispredicted branch after each one.
            while True:
                bits = take_places(slots, at, bits, first_slot)
                if not bits:
                    break
                at += PLACES_AT_ONCE
    return count
