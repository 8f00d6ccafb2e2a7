"""The niche genetic algorithm."""

from xcs_engine.encoding import Words
from xcs_engine.events import Happening
from xcs_engine.kernel.conditions import copy_condition, mutate_at, swap_at_random, swap_range
from xcs_engine.kernel.ga.selection import select_parents
from xcs_engine.kernel.ga.subsumption import find_subsumer
from xcs_engine.kernel.io.trace import trace_pair, trace_rule, trace_set
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.population.deletion import delete_excess
from xcs_engine.kernel.population.slots import (
    change_numerosity,
    draft,
    insert,
    mean_fitness,
    mean_prediction_and_error,
    release,
)
from xcs_engine.kernel.state.learner import MIN_FITNESS, NO_SLOT, Learner, Slots
from xcs_engine.kernel.state.random import below, failures_before_success, uniform


@compiled
def run_ga_if_due(xcs: Learner, niche: Slots, situation: Words) -> None:
    if not is_due(xcs, niche):
        return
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
    child, one, other = xcs.rules[slot], xcs.rules[parent], xcs.rules[mate]
    if xcs.params.offspring_values_crossover:
        other = other if crosses else one
        error, fitness = (one.error + other.error) / 2, (one.fitness + other.fitness) / 2
    elif xcs.params.offspring_values_population:
        error, fitness = mean_prediction_and_error(xcs)[1], mean_fitness(xcs)
    else:
        error = (one.error + other.error) / 2
        fitness = (one.fitness / one.numerosity + other.fitness / other.numerosity) / 2
    child.action = one.action
    child.set_size = one.set_size
    child.prediction = (one.prediction + other.prediction) / 2
    child.error = xcs.params.offspring_error_factor * error
    child.fitness = max(xcs.params.offspring_fitness_factor * fitness, MIN_FITNESS)
    return slot


@inlined
def cross(xcs: Learner, first: int, second: int) -> None:
    length = xcs.task.input_length
    if xcs.params.crossover_uniform:
        swap_at_random(xcs, first, second)
        return
    one_cut = below(xcs.rng, length + 1)
    other_cut = length if xcs.params.crossover_one_point else below(xcs.rng, length + 1)
    swap_range(xcs, first, second, min(one_cut, other_cut), max(one_cut, other_cut))


@inlined
def mutate(xcs: Learner, child: int, situation: Words) -> None:
    """Each input's symbol changes with chance μ, and so does the action, as one place more."""
    length, actions = xcs.task.input_length, xcs.task.actions
    position = failures_before_success(xcs.rng, xcs.params.log_no_mutation)
    while position < length:
        mutate_at(xcs, child, position, situation)
        position += 1 + failures_before_success(xcs.rng, xcs.params.log_no_mutation)
    if position == length and actions > 1:
        rule = xcs.rules[child]
        rule.action = (rule.action + 1 + below(xcs.rng, actions - 1)) % actions
