"""What a rule predicts for an input, how that is learnt, and the prediction array.

No other file of the kernel reads or writes a prediction. It is a constant, so the input is unused.
"""

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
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
def prediction_of(xcs: Learner, slot: int, situation: Words) -> float:
    prediction: float = xcs.rules[slot].prediction
    return prediction


@inlined
def update_prediction(
    xcs: Learner, slot: int, situation: Words, target: float, rate: float
) -> None:
    rule = xcs.rules[slot]
    rule.prediction = toward(rule.prediction, target, rate)


@inlined
def start_prediction(xcs: Learner, covered: int) -> None:
    xcs.rules[covered].prediction = xcs.params.initial_prediction


@inlined
def inherit_prediction(xcs: Learner, child: int, parent: int, mate: int) -> None:
    rules = xcs.rules
    rules[child].prediction = (rules[parent].prediction + rules[mate].prediction) / 2


@compiled
def mean_prediction(xcs: Learner, situation: Words) -> float:
    """Over all copies in the population. Only Wilson's 1995 covering needs it."""
    total = 0.0
    for slot in range(xcs.census.used_slots):
        total += prediction_of(xcs, slot, situation) * xcs.rules[slot].numerosity
    mean: float = total / xcs.census.microclassifiers
    return mean


@inlined
def fill_prediction_array(xcs: Learner, match_set: Slots, situation: Words) -> float:
    """Fill `xcs.predictions` with each action's fitness-weighted mean. Returns the highest."""
    if xcs.params.supervised:
        return _fill_with_votes(xcs, match_set)
    predictions, fitness_sums = xcs.predictions, xcs.fitness_sums
    for action in range(len(predictions)):
        predictions[action] = fitness_sums[action] = 0.0
    for slot in match_set:
        rule = xcs.rules[slot]
        action, fitness = rule.action, rule.fitness
        predictions[action] += prediction_of(xcs, slot, situation) * fitness
        fitness_sums[action] += fitness
    best = UNOFFERED
    for action in range(len(predictions)):
        weight = fitness_sums[action]
        predictions[action] = predictions[action] / weight if weight else UNOFFERED
        best = max(best, predictions[action])
    return best


@compiled
def _fill_with_votes(xcs: Learner, match_set: Slots) -> float:
    """Share the payoff out among the classes, by their rules' votes."""
    votes, full = xcs.predictions, xcs.task.payoff_range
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
