"""Subsumption: an accurate, experienced rule stands in for more specific ones."""

from xcs_engine.kernel.conditions import contains
from xcs_engine.kernel.io.trace import trace_pair
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.population.slots import change_numerosity
from xcs_engine.kernel.state.learner import NO_SLOT, Learner, Slots
from xcs_engine.kernel.state.options import GaSubsumption
from xcs_engine.kernel.state.random import below
from xcs_engine.state.events import Happening


@inlined
def _could_subsume(xcs: Learner, slot: int) -> bool:
    rule = xcs.rules[slot]
    return bool((rule.experience > xcs.params.theta_sub) & (rule.error < xcs.params.epsilon_0))


@inlined
def subsumes(xcs: Learner, general: int, specific: int) -> bool:
    return bool(
        _could_subsume(xcs, general) & (xcs.rules[general].action == xcs.rules[specific].action)
        and contains(xcs, general, specific)
        and not contains(xcs, specific, general)
    )


@compiled
def find_subsumer(xcs: Learner, child: int, parents: tuple[int, int], niche: Slots) -> int:
    """Return a rule that may absorb the offspring, or `NO_SLOT`."""
    if xcs.params.ga_subsumption == GaSubsumption.OFF:
        return NO_SLOT
    for parent in parents:
        if subsumes(xcs, parent, child):
            return parent
    chosen, candidates = NO_SLOT, 0
    if xcs.params.ga_subsumption == GaSubsumption.ACTION_SET:
        for slot in niche:
            if subsumes(xcs, slot, child):
                # This leaves each candidate equally likely.
                candidates += 1
                chosen = slot if below(xcs.rng, candidates) == 0 else chosen
    return chosen


@compiled
def subsume_within(xcs: Learner, action_set: Slots) -> None:
    """Let the most general subsumer absorb each rule that it covers. The set then has gaps."""
    subsumer, widest = NO_SLOT, -1
    for slot in action_set:
        if _could_subsume(xcs, slot) and xcs.breadths[slot] > widest:
            subsumer, widest = slot, xcs.breadths[slot]
    if subsumer == NO_SLOT:
        return
    for slot in action_set:
        if subsumes(xcs, subsumer, slot):
            trace_pair(xcs, Happening.SET_SUBSUMPTION, subsumer, slot)
            copies = xcs.rules[slot].numerosity
            change_numerosity(xcs, slot, -copies)
            change_numerosity(xcs, subsumer, copies)
            xcs.counters.subsumptions += 1
