"""The inverted index that matching reads.

The input is cut into groups of 16 values each. For each group and value there is a row with a bit
for each slot, set if that slot's condition rejects the value. One more row marks the live slots,
and one for each action marks its rules. Rows are stored as [block of 512 slots, row, word].
"""

from xcs_engine.kernel.conditions import rejected_values
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.machine import BLOCK_SLOTS, BLOCK_WORDS, WORD_SLOTS
from xcs_engine.kernel.state.learner import GROUP_VALUES, Learner


@inlined
def action_row(xcs: Learner, action: int) -> int:
    row: int = xcs.task.live_row + 1 + action
    return row


@inlined
def toggle_membership(xcs: Learner, slot: int) -> None:
    """Enter a slot in the live row and its action's, or take it out."""
    rows, word = xcs.index[slot // BLOCK_SLOTS], slot // WORD_SLOTS % BLOCK_WORDS
    bit = 1 << slot % WORD_SLOTS
    rows[xcs.task.live_row, word] ^= bit
    rows[action_row(xcs, xcs.rules[slot].action), word] ^= bit


@inlined
def index_condition(xcs: Learner, slot: int) -> None:
    """A freed slot keeps its old bits, so only those that differ from them need writing."""
    rows, word = xcs.index[slot // BLOCK_SLOTS], slot // WORD_SLOTS % BLOCK_WORDS
    place = slot % WORD_SLOTS
    for group in range(xcs.task.groups):
        rejected = rejected_values(xcs, slot, group)
        changed = rejected ^ xcs.indexed[slot, group]
        if changed:
            xcs.indexed[slot, group] = rejected
            group_rows = rows[group * GROUP_VALUES :]
            for value in range(GROUP_VALUES):
                group_rows[value, word] ^= (changed >> value & 1) << place
