"""The exact performance of a population's greedy policy over every problem of a task."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xcs_engine.deck import ENDED, Deck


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


def evaluate(deck: Deck, predictions: NDArray[np.float64]) -> Evaluation:
    actions = greedy_actions(predictions, deck.default_action)
    unmatched = int(np.isnan(predictions[deck.starts]).all(axis=1).sum())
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
