"""The choice of an action: at random to explore, or the best of the prediction array."""

import numpy as np

from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_on_pair, has_operator
from xcs_engine.kernel.prediction import UNOFFERED
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.random import below, uniform
from xcs_engine.kernel.step import highest_prediction
from xcs_engine.spec.plugins.hooks import Hook


@inlined
def select_action(xcs: Learner, explored_moves: int) -> int:
    if xcs.step.explores and has_operator(xcs, Hook.ACTION_CHOICE):
        highest_prediction(xcs)
        if call_on_pair(xcs, Hook.ACTION_CHOICE, 0, 0, xcs.situation):
            return int(xcs.call.first)
    chance = xcs.params.p_explore
    if xcs.step.explores and (chance == 1 or uniform(xcs.rng) < chance):
        candidates = xcs.step.offered_actions
        if explored_moves:
            candidates = _list_moves_with_best_write(xcs, explored_moves)
    else:
        candidates = _list_best_actions(xcs)
    return int(xcs.offered_actions[np.uintp(below(xcs.rng, candidates))])


@inlined
def _list_best_actions(xcs: Learner) -> int:
    """Write the actions that tie for the best over `xcs.offered_actions`, and count them."""
    highest, ties = highest_prediction(xcs), 0
    for action in range(xcs.task.actions):
        xcs.offered_actions[np.uintp(ties)] = action
        ties += xcs.predictions[action] == highest
    return ties


@compiled
def _list_moves_with_best_write(xcs: Learner, moves: int) -> int:
    """XCSMH's exploration. A register that was written at random would mean nothing."""
    best = int(xcs.offered_actions[below(xcs.rng, _list_best_actions(xcs))])
    first, count = best - best % moves, 0
    for action in range(first, first + moves):
        xcs.offered_actions[count] = action
        count += xcs.predictions[action] != UNOFFERED
    return count
