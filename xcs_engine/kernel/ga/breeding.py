"""The niche genetic algorithm."""

from xcs_engine.encoding import Words
from xcs_engine.kernel.conditions import copy_condition
from xcs_engine.kernel.ga.selection import select_parents
from xcs_engine.kernel.ga.subsumption import find_subsumer
from xcs_engine.kernel.ga.variation import cross, mutate
from xcs_engine.kernel.io.trace import trace_pair, trace_rule, trace_set
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.population.deletion import delete_excess
from xcs_engine.kernel.population.slots import (
    change_numerosity,
    draft,
    insert,
    mean_error,
    mean_fitness,
    release,
)
from xcs_engine.kernel.prediction import inherit_prediction
from xcs_engine.kernel.state.learner import MIN_FITNESS, NO_SLOT, Learner, Slots, copy_into
from xcs_engine.kernel.state.options import OffspringValues
from xcs_engine.kernel.state.random import uniform
from xcs_engine.state.events import Happening


@inlined
def run_ga_if_due(xcs: Learner, niche: Slots, situation: Words) -> None:
    if is_due(xcs, niche):
        _run_ga(xcs, niche, situation)


@compiled
def _run_ga(xcs: Learner, niche: Slots, situation: Words) -> None:
    trace_set(xcs, Happening.GA, niche, 0.0)
    xcs.counters.ga_runs += 1
    clock = xcs.counters.clock
    for slot in niche:
        xcs.rules[slot].time_stamp = clock

    parents = select_parents(xcs, niche)
    trace_pair(xcs, Happening.PARENTS, parents[0], parents[1])
    varies = xcs.counters.problems < xcs.params.condense_from
    crosses = varies and uniform(xcs.rng) < xcs.params.chi
    children = (
        _conceive(xcs, parents[0], parents[1], crosses),
        _conceive(xcs, parents[1], parents[0], crosses),
    )
    if crosses:
        cross(xcs, children[0], children[1])
        trace_pair(xcs, Happening.CROSSOVER, children[0], children[1])
    if varies:
        for child in children:
            mutate(xcs, child, situation)
    trace_pair(xcs, Happening.MUTATION, children[0], children[1])

    for child in children:
        subsumer = find_subsumer(xcs, child, parents, niche)
        if subsumer == NO_SLOT:
            trace_rule(xcs, Happening.INSERTION, insert(xcs, child))
        else:
            trace_pair(xcs, Happening.SUBSUMPTION, subsumer, child)
            release(xcs, child)
            change_numerosity(xcs, subsumer, 1)
            xcs.counters.subsumptions += 1
    delete_excess(xcs)


@inlined
def is_due(xcs: Learner, niche: Slots) -> bool:
    """Whether the set's copies last met the GA more than θ_GA steps ago, on average."""
    age = copies = 0
    for slot in niche:
        rule = xcs.rules[slot]
        age += (xcs.counters.clock - rule.time_stamp) * rule.numerosity
        copies += rule.numerosity
    return bool(age > xcs.params.theta_ga * copies)


@compiled
def _conceive(xcs: Learner, parent: int, mate: int, crosses: bool) -> int:
    """Draft a copy of `parent`, with the starting estimates that `offspring_values` asks for."""
    slot = draft(xcs)
    copy_condition(xcs, parent, slot)
    copy_into(xcs.extras[parent], xcs.extras[slot])
    source = xcs.params.offspring_values
    if source == OffspringValues.CROSSOVER and not crosses:
        mate = parent
    inherit_prediction(xcs, slot, parent, mate)
    child, one, other = xcs.rules[slot], xcs.rules[parent], xcs.rules[mate]
    error = (one.error + other.error) / 2
    if source == OffspringValues.PARENTS:
        fitness = (one.fitness / one.numerosity + other.fitness / other.numerosity) / 2
    elif source == OffspringValues.CROSSOVER:
        fitness = (one.fitness + other.fitness) / 2
    else:
        error, fitness = mean_error(xcs), mean_fitness(xcs)
    child.action = one.action
    child.set_size = one.set_size
    child.error = xcs.params.offspring_error_factor * error
    child.fitness = max(xcs.params.offspring_fitness_factor * fitness, MIN_FITNESS)
    return slot
