"""Matching: find the rules whose conditions accept an input, 512 rules at a time."""

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.kernel.conditions import group_value, interval
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import (
    BLOCK_SLOTS,
    BLOCK_WORDS,
    WORD_SLOTS,
    block_without,
    blocks_overlap,
    count_bits,
    load_block,
    lowest_bit,
    store_block,
    without_lowest_bit,
)
from xcs_engine.kernel.population.index import action_row
from xcs_engine.kernel.state.learner import GROUP_VALUES, Learner, Slots

_SLOTS_AT_ONCE = 4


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
    for slot in xcs.match_set[: list_match_set(xcs)]:
        missed = int(not interval.matches(xcs, slot, situation))
        words = xcs.matched[slot // BLOCK_SLOTS]
        words[slot // WORD_SLOTS % BLOCK_WORDS] ^= missed << slot % WORD_SLOTS


@inlined
def is_offered(xcs: Learner, action: int) -> bool:
    """Whether any rule of [M] advocates the action."""
    row = action_row(xcs, action)
    for block in range(_used_blocks(xcs)):
        if blocks_overlap(load_block(xcs.matched[block]), load_block(xcs.index[block, row])):
            return True
    return False


@inlined
def list_offered_actions(xcs: Learner) -> int:
    count = 0
    for action in range(xcs.task.actions):
        xcs.offered_actions[count] = action
        count += is_offered(xcs, action)
    return count


@inlined
def list_match_set(xcs: Learner) -> int:
    """Write [M] to `xcs.match_set` and return its length."""
    return _list_slots(xcs, xcs.task.live_row, xcs.match_set)


@inlined
def list_action_set(xcs: Learner, action: int) -> int:
    """Write [A] to `xcs.action_set` and return its length."""
    return _list_slots(xcs, action_row(xcs, action), xcs.action_set)


@compiled
def _list_slots(xcs: Learner, row: int, slots: Slots) -> int:
    count = 0
    for block in range(_used_blocks(xcs)):
        for word in range(BLOCK_WORDS):
            bits = xcs.matched[block, word] & xcs.index[block, row, word]
            first_slot = block * BLOCK_SLOTS + word * WORD_SLOTS
            end = count + count_bits(bits)
            # Writing a few too many is cheaper than a mispredicted branch after each one.
            while True:
                for _ in range(_SLOTS_AT_ONCE):
                    slots[np.uintp(count)] = first_slot + lowest_bit(bits)
                    bits = without_lowest_bit(bits)
                    count += 1
                if bits == 0:
                    break
            count = end
    return count
