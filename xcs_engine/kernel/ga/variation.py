"""Crossover and mutation, for either kind of condition."""

from xcs_engine.encoding import Words
from xcs_engine.kernel.conditions import (
    adaptive,
    guided,
    informed,
    mutate_at,
    swap_at_random,
    swap_range,
)
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.operators.calling import call_on_pair
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.options import Crossover, Mutation
from xcs_engine.kernel.state.random import below, failures_before_success
from xcs_engine.spec.plugins.hooks import Hook


@inlined
def cross(xcs: Learner, first: int, second: int) -> None:
    if call_on_pair(xcs, Hook.CROSSOVER, first, second, xcs.situation):
        return
    length = xcs.task.input_length
    if xcs.params.crossover == Crossover.UNIFORM:
        swap_at_random(xcs, first, second)
        return
    one_cut = below(xcs.rng, length + 1)
    other_cut = (
        length if xcs.params.crossover == Crossover.ONE_POINT else below(xcs.rng, length + 1)
    )
    swap_range(xcs, first, second, min(one_cut, other_cut), max(one_cut, other_cut))


@inlined
def mutate(xcs: Learner, child: int, situation: Words) -> None:
    """Each input's symbol changes with chance μ, and so does the action, as one place more."""
    if call_on_pair(xcs, Hook.MUTATION, child, child, situation):
        return
    length, actions = xcs.task.input_length, xcs.task.actions
    position = failures_before_success(xcs.rng, xcs.params.log_no_mutation, length + 1)
    if xcs.params.mutation == Mutation.SELF_ADAPTIVE and xcs.params.mu > 0:
        adaptive.mutate(xcs, child)
        position += length  # Only the action is left.
    while position < length:
        if xcs.params.mutation == Mutation.GUIDED:
            guided.mutate_once(xcs, child, situation)
        elif xcs.params.mutation == Mutation.INFORMED:
            informed.mutate_once(xcs, child, situation)
        else:
            mutate_at(xcs, child, position, situation)
        position += 1 + failures_before_success(
            xcs.rng, xcs.params.log_no_mutation, length - position
        )
    if position == length and actions > 1 and not xcs.params.supervised:
        rule = xcs.rules[child]
        rule.action = (rule.action + 1 + below(xcs.rng, actions - 1)) % actions
