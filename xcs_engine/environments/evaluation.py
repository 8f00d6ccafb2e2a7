"""The exact performance of a population's greedy policy over every problem of a task."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.environments.deck import ENDED, Deck

Predict = Callable[[Words], NDArray[np.float64]]

_ROWS_AT_ONCE = 8192


@dataclass(frozen=True)
class Evaluation:
    performance: float
    """The share correct, or the mean steps to food with each walk cut off at the step limit."""
    problems: int
    failures: int
    """Inputs answered wrongly, or start cells from which the animat does not reach food."""
    unmatched: int
    """Inputs or cells that no rule matches, where the deck's default action is taken."""


def greedy_actions(predictions: NDArray[np.float64], default_action: int = 0) -> NDArray[np.intp]:
    """The first best action of each row of predictions, or the default where nothing matches."""
    offered = ~np.isnan(predictions)
    best = np.where(offered, predictions, -np.inf).argmax(axis=1)
    return np.where(offered.any(axis=1), best, default_action)


def decide(
    predict: Predict, inputs: Words, default_action: int
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Each row's greedy action, and whether no rule matches it, a block of rows at a time."""
    actions, unmatched = np.empty(len(inputs), np.intp), np.empty(len(inputs), np.bool_)
    for start in range(0, len(inputs), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        predictions = predict(inputs[block])
        actions[block] = greedy_actions(predictions, default_action)
        unmatched[block] = np.isnan(predictions).all(axis=1)
    return actions, unmatched


def evaluate(deck: Deck, predict: Predict) -> Evaluation:
    actions, is_unmatched = decide(predict, deck.inputs, deck.default_action)
    unmatched = int(is_unmatched[deck.starts].sum())
    problems = len(deck.starts)
    if deck.successors is None:
        wrong = int((actions != deck.answers)[deck.starts].sum())
        return Evaluation(1 - wrong / problems, problems, wrong, unmatched)

    following = deck.successors[np.arange(len(actions)), actions]
    walkers, steps = deck.starts, 0
    for _ in range(deck.max_steps):
        steps += len(walkers)
        walkers = following[walkers]
        walkers = walkers[walkers != ENDED]
        if not len(walkers):
            break
    return Evaluation(steps / problems, problems, len(walkers), unmatched)
