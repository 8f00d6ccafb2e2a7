"""The rows that greedy play meets from all starts. With memory, that is a small share of a deck."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xcs_engine.environments.deck import ENDED, Deck
from xcs_engine.environments.evaluation import Predict, greedy_actions


@dataclass(frozen=True)
class Walks:
    """The arrays run over the rows that are met, in the deck's order."""

    rows: NDArray[np.intp]
    predictions: NDArray[np.float64]
    actions: NDArray[np.intp]
    following: NDArray[np.intp]
    """A position in these arrays, or `ENDED`."""

    def steps_left(self) -> NDArray[np.float64]:
        """Infinite where the walk goes round for ever."""
        # `ENDED` is -1, and so finds the 0 after the last row.
        steps = np.append(np.full(len(self.rows), np.inf), 0)
        while not np.array_equal(further := 1 + steps[self.following], steps[:-1]):
            steps[:-1] = further
        return steps[:-1]

    def onward_from(self, starts: NDArray[np.intp]) -> NDArray[np.bool_]:
        """What lies on the walks from these positions."""
        is_met = np.append(np.zeros(len(self.rows), np.bool_), True)
        while len(starts):
            is_met[starts] = True
            starts = np.unique(self.following[starts])
            starts = starts[~is_met[starts]]
        return is_met[:-1]


def greedy_walks(deck: Deck, predict: Predict) -> Walks:
    assert deck.successors is not None
    predictions = np.empty(deck.payoffs.shape)
    is_met = np.append(np.zeros(len(predictions), np.bool_), True)
    fresh = np.unique(deck.starts)
    while len(fresh):
        is_met[fresh], predictions[fresh] = True, predict(deck.inputs[fresh])
        fresh = np.unique(deck.successors[fresh, greedy_actions(predictions[fresh])])
        fresh = fresh[~is_met[fresh]]
    rows = np.flatnonzero(is_met[:-1])
    actions = greedy_actions(predictions[rows])
    after = deck.successors[rows, actions]
    following = np.where(after == ENDED, ENDED, np.searchsorted(rows, after))
    return Walks(rows, predictions[rows], actions, following)
