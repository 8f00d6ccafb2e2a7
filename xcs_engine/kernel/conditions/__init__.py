"""The seam between the learner and the two kinds of condition.

The kind is a run-time flag whose branches always predict, so one compiled loop serves both.
"""

from xcs_engine.encoding import Words
from xcs_engine.kernel.conditions import interval, ternary
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.state.learner import Learner


@inlined
def group_value(xcs: Learner, situation: Words, group: int) -> int:
    """Which of its 16 values the input has in one group of the index."""
    if xcs.task.is_interval:
        return interval.group_value(situation, group)
    return ternary.group_value(situation, group)


@inlined
def rejected_values(xcs: Learner, slot: int, group: int) -> int:
    """A mask of the group's values that the condition cannot match."""
    if xcs.task.is_interval:
        return interval.rejected_values(xcs, slot, group)
    return ternary.rejected_values(xcs, slot, group)


@inlined
def breadth(xcs: Learner, slot: int) -> int:
    if xcs.task.is_interval:
        return interval.breadth(xcs, slot)
    return ternary.breadth(xcs, slot)


@inlined
def contains(xcs: Learner, general: int, specific: int) -> bool:
    """Whether `general` matches every input that `specific` does."""
    if xcs.task.is_interval:
        return interval.contains(xcs, general, specific)
    return ternary.contains(xcs, general, specific)


@inlined
def cover(xcs: Learner, slot: int, situation: Words) -> None:
    """Write a random condition that matches the input."""
    if xcs.task.is_interval:
        interval.cover(xcs, slot, situation)
    else:
        ternary.cover(xcs, slot, situation)


@inlined
def swap_range(xcs: Learner, first: int, second: int, start: int, stop: int) -> None:
    if xcs.task.is_interval:
        interval.swap_range(xcs, first, second, start, stop)
    else:
        ternary.swap_range(xcs, first, second, start, stop)


@inlined
def swap_at_random(xcs: Learner, first: int, second: int) -> None:
    if xcs.task.is_interval:
        interval.swap_at_random(xcs, first, second)
    else:
        ternary.swap_at_random(xcs, first, second)


@inlined
def mutate_at(xcs: Learner, slot: int, position: int, situation: Words) -> None:
    if xcs.task.is_interval:
        interval.mutate_at(xcs, slot, position, situation)
    else:
        ternary.mutate_at(xcs, slot, position, situation)


@inlined
def copy_condition(xcs: Learner, source: int, target: int) -> None:
    conditions = xcs.conditions
    for word in range(conditions.shape[1]):
        for half in range(2):
            conditions[target, word, half] = conditions[source, word, half]
