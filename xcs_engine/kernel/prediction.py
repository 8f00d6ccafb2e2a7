"""The prediction array, and the choice of an action from it."""

import numpy as np

from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.state.learner import Learner, Slots
from xcs_engine.kernel.state.random import below, uniform

UNOFFERED = -np.inf


@compiled
def predict(xcs: Learner, match_set: Slots) -> float:
    """Fill `xcs.predictions` with each action's fitness-weighted mean. Returns the highest."""
    predictions, fitness_sums = xcs.predictions, xcs.fitness_sums
    for action in range(len(predictions)):
        predictions[action] = fitness_sums[action] = 0.0
    for slot in match_set:
        rule = xcs.rules[slot]
        action, fitness = rule.action, rule.fitness
        predictions[action] += rule.prediction * fitness
        fitness_sums[action] += fitness
    best = UNOFFERED
    for action in range(len(predictions)):
        weight = fitness_sums[action]
        predictions[action] = predictions[action] / weight if weight else UNOFFERED
        best = max(best, predictions[action])
    return best


@inlined
def acts_at_random(xcs: Learner) -> bool:
    return bool(xcs.params.p_explore == 1 or uniform(xcs.rng) < xcs.params.p_explore)


@inlined
def random_action(xcs: Learner, offered: int) -> int:
    return int(xcs.offered_actions[below(xcs.rng, offered)])


@inlined
def best_action(xcs: Learner, best: float) -> int:
    """Ties are broken at random. This overwrites `xcs.offered_actions`."""
    ties = 0
    for action in range(len(xcs.predictions)):
        xcs.offered_actions[ties] = action
        ties += xcs.predictions[action] == best
    return random_action(xcs, ties)
