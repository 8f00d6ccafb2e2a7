"""Deletion: keep the population within N by removing copies in proportion to their votes."""

from xcs_engine.kernel.io.trace import trace_rule
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_on_pair
from xcs_engine.kernel.population.slots import change_numerosity, mean_fitness
from xcs_engine.kernel.population.votes import draw_by_bound, refresh_vote, vote
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.random import uniform
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening

# The mean fitness may drift by this factor either way before the bounds are worked out again.
_HEADROOM = 1.1


@compiled
def delete_excess(xcs: Learner) -> None:
    while xcs.census.microclassifiers > xcs.params.population_size:
        slot = choose_victim(xcs)
        trace_rule(xcs, Happening.DELETION, slot)
        change_numerosity(xcs, slot, -1)
        xcs.counters.deletions += 1


@inlined
def choose_victim(xcs: Learner) -> int:
    if call_on_pair(xcs, Hook.DELETION_VOTE, 0, 0, xcs.situation):
        return int(xcs.call.first)
    bound = xcs.counters.mean_fitness_bound
    if not bound / (_HEADROOM * _HEADROOM) < mean_fitness(xcs) <= bound:
        _rebound_votes(xcs)
    mean = mean_fitness(xcs)
    while True:
        slot = draw_by_bound(xcs)
        if uniform(xcs.rng) * xcs.vote_bounds[slot] <= vote(xcs.params, xcs.rules[slot], mean):
            return slot


@compiled
def _rebound_votes(xcs: Learner) -> None:
    # Summing afresh also clears the rounding error of the running sum.
    fitness_sum = 0.0
    for rule in xcs.rules[: xcs.census.used_slots]:
        fitness_sum += rule.fitness if rule.numerosity else 0.0
    xcs.counters.fitness_sum = fitness_sum
    xcs.counters.mean_fitness_bound = _HEADROOM * mean_fitness(xcs)
    for slot in range(xcs.census.used_slots):
        refresh_vote(xcs, slot)
