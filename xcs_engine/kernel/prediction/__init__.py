"""What a rule predicts for an input, how that is learnt, and the prediction array.

No other part of the kernel reads or writes a prediction. A rule always keeps a constant one. With
`is_linear`, that is only its recent mean payoff, and it predicts by its linear model instead.
"""

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import (
    SUMS,
    add_to_sum,
    divide_sums,
    new_sums,
    store_and_find_highest,
)
from xcs_engine.kernel.numba_support.on_demand import on_demand
from xcs_engine.kernel.prediction import linear
from xcs_engine.kernel.state.learner import Learner, Slots
from xcs_engine.state.voting import STARTING_VOTE, votes_of

UNOFFERED = -np.inf
# An estimate that decayed for ever would reach the subnormal floats, which many CPUs are slow on.
_NEGLIGIBLE = 1e-30

inlined(votes_of)


@inlined
def toward(estimate: float, target: float, rate: float) -> float:
    """Widrow and Hoff's rule."""
    moved = estimate + rate * (target - estimate)
    return moved if abs(moved) > _NEGLIGIBLE else 0.0


@inlined
def attend_to(xcs: Learner, situation: Words) -> bool:
    """Call it before `update_lines`, and before `prediction_of`, which takes what it returns."""
    if xcs.task.is_linear:
        linear.read_terms(xcs, situation)
    return bool(xcs.task.is_linear)


@inlined
def prediction_of(xcs: Learner, slot: int, is_linear: bool) -> float:
    prediction: float = linear.evaluate(xcs, slot) if is_linear else xcs.rules[slot].prediction
    return prediction


@inlined
def update_prediction(xcs: Learner, slot: int, target: float, rate: float) -> None:
    """Of the constant. `update_lines` does a whole set's lines."""
    rule = xcs.rules[slot]
    rule.prediction = toward(rule.prediction, target, rate)


@inlined
def update_lines(xcs: Learner, slots: Slots, target: float, misses: linear.Floats) -> None:
    """Leaves in `misses` how far below the target each line was."""
    _note_target(xcs, target)
    linear.fit_set(xcs, slots, target, misses)


@inlined
def _note_target(xcs: Learner, target: float) -> None:
    """Linear predictions are kept among the targets so far, so they cannot feed their growth."""
    counters = xcs.counters
    is_first = counters.lowest_target > counters.highest_target
    counters.lowest_target = target if is_first else min(counters.lowest_target, target)
    counters.highest_target = target if is_first else max(counters.highest_target, target)


@inlined
def start_prediction(xcs: Learner, covered: int) -> None:
    xcs.rules[covered].prediction = xcs.params.initial_prediction
    if xcs.task.is_linear:
        linear.start_model(xcs, covered)


@inlined
def inherit_prediction(xcs: Learner, child: int, parent: int, mate: int) -> None:
    rules = xcs.rules
    rules[child].prediction = (rules[parent].prediction + rules[mate].prediction) / 2
    if xcs.task.is_linear:
        linear.inherit_model(xcs, child, parent, mate)


@compiled
def mean_prediction(xcs: Learner) -> float:
    """Of the constants, over all copies in the population. Only Wilson's 1995 covering needs it."""
    total = 0.0
    for slot in range(xcs.census.used_slots):
        total += prediction_of(xcs, slot, False) * xcs.rules[slot].numerosity
    mean: float = total / xcs.census.microclassifiers
    return mean


@inlined
def fill_prediction_array(xcs: Learner, match_set: Slots, situation: Words) -> float:
    """Fill `xcs.predictions` with each action's fitness-weighted mean. Returns the highest."""
    if xcs.params.supervised:
        return _fill_with_votes(xcs, match_set)
    if attend_to(xcs, situation):
        return _fill_from_lines(xcs, match_set)
    if xcs.task.actions > SUMS:
        return _fill_for_many_actions(xcs, match_set)
    payoffs = weights = new_sums(0.0)
    for slot in match_set:
        rule = xcs.rules[slot]
        payoffs = add_to_sum(payoffs, rule.action, rule.prediction * rule.fitness)
        weights = add_to_sum(weights, rule.action, rule.fitness)
    best: float = store_and_find_highest(xcs.predictions, divide_sums(payoffs, weights, UNOFFERED))
    return best


@linear.for_lines
def _fill_from_lines(xcs: Learner, match_set: Slots) -> float:
    return _fill_with_means(xcs, match_set, True)


@on_demand(lambda xcs: xcs.task.actions > SUMS)
def _fill_for_many_actions(xcs: Learner, match_set: Slots) -> float:
    return _fill_with_means(xcs, match_set, False)


@inlined
def _fill_with_means(xcs: Learner, match_set: Slots, is_linear: bool) -> float:
    predictions, fitness_sums = xcs.predictions, xcs.fitness_sums
    lowest, highest = xcs.counters.lowest_target, xcs.counters.highest_target
    for action in range(xcs.task.actions):
        predictions[action] = fitness_sums[action] = 0.0
    for slot in match_set:
        rule, prediction = xcs.rules[slot], prediction_of(xcs, slot, is_linear)
        if is_linear and lowest <= highest:
            prediction = min(max(prediction, lowest), highest)
        action, fitness = rule.action, rule.fitness
        predictions[action] += prediction * fitness
        fitness_sums[action] += fitness
    best = UNOFFERED
    for action in range(xcs.task.actions):
        weight = fitness_sums[action]
        predictions[action] = predictions[action] / weight if weight else UNOFFERED
        best = max(best, predictions[action])
    return best


@on_demand(lambda xcs: xcs.params.supervised)
def _fill_with_votes(xcs: Learner, match_set: Slots) -> float:
    """Share the payoff out among the classes, by their rules' votes."""
    votes, full = xcs.predictions[: xcs.task.actions], xcs.task.payoff_range
    for action in range(len(votes)):
        votes[action] = 0.0
    for slot in match_set:
        rule = xcs.rules[slot]
        votes[rule.action] += votes_of(rule, full, xcs.params.epsilon_0)
    cast = 0.0
    for action in range(len(votes)):
        cast += votes[action]
    best, total = UNOFFERED, cast + STARTING_VOTE * len(votes)
    for action in range(len(votes)):
        votes[action] = full * (votes[action] + STARTING_VOTE) / total if cast else UNOFFERED
        best = max(best, votes[action])
    return best
