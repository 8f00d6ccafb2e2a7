"""[P]: adding and removing rules, with the index, hash table, votes and totals kept in step."""

import numpy as np

from xcs_engine.kernel.conditions import breadth, copy_condition
from xcs_engine.kernel.numba_support.compiler import compiled, entry_point, inlined
from xcs_engine.kernel.numba_support.machine import BLOCK_SLOTS, WORD_SLOTS
from xcs_engine.kernel.population.duplicates import find_rule, forget, remember
from xcs_engine.kernel.population.index import index_condition, toggle_membership
from xcs_engine.kernel.population.votes import refresh_vote
from xcs_engine.kernel.state.learner import NO_SLOT, Learner, Slots, copy_into


@inlined
def draft(xcs: Learner) -> int:
    """Take a slot in which to write a new rule, which `insert` or `release` must then settle."""
    census = xcs.census
    if census.free_slots:
        census.free_slots -= 1
        slot = int(xcs.free[census.free_slots])
    else:
        slot = census.used_slots
        census.used_slots += 1
    rule = xcs.rules[slot]
    rule.id = xcs.counters.next_id
    rule.experience = 0
    rule.time_stamp = xcs.counters.clock
    xcs.counters.next_id += 1
    return slot


@inlined
def release(xcs: Learner, slot: int) -> None:
    xcs.free[xcs.census.free_slots] = slot
    xcs.census.free_slots += 1


@compiled
def insert(xcs: Learner, drafted: int) -> int:
    """Add a drafted rule, or one to the numerosity of its twin. Returns where it went."""
    slot = find_rule(xcs, xcs.conditions[drafted], xcs.rules[drafted].action)
    if slot == NO_SLOT:
        slot = drafted
        xcs.counters.fitness_sum += xcs.rules[slot].fitness
        _link(xcs, slot)
    else:
        release(xcs, drafted)
    change_numerosity(xcs, slot, 1)
    return slot


@compiled
def change_numerosity(xcs: Learner, slot: int, change: int) -> None:
    """A rule whose numerosity falls to 0 leaves the population."""
    rule = xcs.rules[slot]
    rule.numerosity += change
    _count_copies(xcs, slot, change)
    if rule.numerosity == 0:
        xcs.counters.fitness_sum -= rule.fitness
        _unlink(xcs, slot)
        release(xcs, slot)


@inlined
def _count_copies(xcs: Learner, slot: int, copies: int) -> None:
    xcs.census.microclassifiers += copies
    xcs.census.breadth_sum += copies * xcs.breadths[slot]
    refresh_vote(xcs, slot)


@compiled
def _link(xcs: Learner, slot: int) -> None:
    xcs.census.macroclassifiers += 1
    xcs.breadths[slot] = breadth(xcs, slot)
    index_condition(xcs, slot)
    toggle_membership(xcs, slot)
    remember(xcs, slot)


@inlined
def _unlink(xcs: Learner, slot: int) -> None:
    xcs.census.macroclassifiers -= 1
    toggle_membership(xcs, slot)
    forget(xcs, slot)


@entry_point
def link_loaded_rules(xcs: Learner) -> None:
    """Build all that follows from the rules of a learner that has only just been given them."""
    for slot in range(xcs.census.used_slots):
        if xcs.rules[slot].numerosity:
            _link(xcs, slot)
            _count_copies(xcs, slot, xcs.rules[slot].numerosity)


@inlined
def drop_departed(xcs: Learner, slots: Slots, next_id_then: int) -> int:
    """Close the gaps that deletion left in a set, and return its new length.

    A slot may have been reused since, but then its rule is younger than the set.
    """
    count = 0
    for slot in slots:
        rule = xcs.rules[slot]
        slots[np.uintp(count)] = slot
        count += (rule.numerosity > 0) & (rule.id < next_id_then)
    return count


@inlined
def is_fragmented(xcs: Learner) -> bool:
    census = xcs.census
    return bool(
        census.used_slots > BLOCK_SLOTS and census.free_slots > census.used_slots // 8 + WORD_SLOTS
    )


@compiled
def defragment(xcs: Learner) -> None:
    """Move rules down into the free slots, so that matching a shrunken population reads less."""
    rules, size = xcs.rules, xcs.census.macroclassifiers
    hole = 0
    for slot in range(size, xcs.census.used_slots):
        if rules[slot].numerosity:
            while rules[hole].numerosity:
                hole += 1
            _unlink(xcs, slot)
            rules[hole] = rules[slot]
            rules[slot].numerosity = 0
            copy_condition(xcs, slot, hole)
            copy_into(xcs.extras[slot], xcs.extras[hole])
            for row in range(xcs.models.shape[1]):
                copy_into(xcs.models[slot, row], xcs.models[hole, row])
            _link(xcs, hole)
            refresh_vote(xcs, slot)
            refresh_vote(xcs, hole)
    xcs.census.used_slots = size
    xcs.census.free_slots = 0


@compiled
def mean_error(xcs: Learner) -> float:
    """Only Wilson's 1995 offspring need it, so no running sum is kept."""
    total = 0.0
    for rule in xcs.rules[: xcs.census.used_slots]:
        total += rule.error * rule.numerosity
    mean: float = total / xcs.census.microclassifiers
    return mean


@inlined
def mean_fitness(xcs: Learner) -> float:
    mean: float = xcs.counters.fitness_sum / xcs.census.microclassifiers
    return mean


@inlined
def count_copies_in(xcs: Learner, slots: Slots) -> int:
    copies = 0
    for slot in slots:
        copies += xcs.rules[slot].numerosity
    return copies
