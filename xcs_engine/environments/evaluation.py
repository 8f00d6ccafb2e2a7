"""The exact performance of a population's greedy policy over every problem of a task."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.environments.deck import ENDED, Deck
from xcs_engine.environments.written import PAYOFF
from xcs_engine.metrics import Measure

Predict = Callable[[Words], NDArray[np.float64]]

_ROWS_AT_ONCE = 8192


@dataclass(frozen=True)
class Evaluation:
    performance: float
    """The share correct, the mean error, or the mean steps or payoff up to the step limit."""
    problems: int
    failures: int
    """Inputs answered wrongly, or starts from which the problem does not come to its end."""
    unmatched: int
    """Inputs or cells that no rule matches, where the deck's default action is taken."""


def greedy_actions(predictions: NDArray[np.float64], default_action: int = 0) -> NDArray[np.intp]:
    """The first best action of each row of predictions, or the default where nothing matches."""
    offered = ~np.isnan(predictions)
    best = np.where(offered, predictions, -np.inf).argmax(axis=1)
    return np.where(offered.any(axis=1), best, default_action)


def class_shares(predictions: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each class's part of the payoff, where one class is right. NaN where nothing matches.

    A class that no matching rule names gets what the others leave, so one that the rules rule
    out never wins for want of a rival.
    """
    unnamed, shares = np.isnan(predictions), np.maximum(predictions / PAYOFF, 0)
    left = np.maximum(1 - np.nansum(shares, axis=1), 0) / np.maximum(unnamed.sum(axis=1), 1)
    left[unnamed.all(axis=1)] = np.nan
    # The small extra keeps a row whose rules all predict 0 from dividing by it.
    shares = np.where(unnamed, left[:, None], shares) + 1e-12
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def balanced_accuracy(labels: NDArray[np.integer], is_right: NDArray[np.bool_]) -> float:
    """The mean recall of the classes that have rows."""
    sizes = np.bincount(labels)
    return float(np.mean(np.bincount(labels, is_right)[sizes > 0] / sizes[sizes > 0]))


def decide(
    predict: Predict, inputs: Words, default_action: int
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each row's greedy action and its prediction, which is NaN if no rule matches the row."""
    actions, best = np.empty(len(inputs), np.intp), np.empty(len(inputs))
    for start in range(0, len(inputs), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        predictions = predict(inputs[block])
        actions[block] = greedy_actions(predictions, default_action)
        best[block] = predictions[np.arange(len(predictions)), actions[block]]
    return actions, best


def classify(
    predict: Predict, inputs: Words, default_class: int
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """As `decide`, by the classes' shares."""
    return decide(lambda block: class_shares(predict(block)), inputs, default_class)


def evaluate(deck: Deck, predict: Predict, measure: Measure = "accuracy") -> Evaluation:
    if measure == "error":
        return _evaluate_fit(deck, predict)
    choose = classify if deck.held_out else decide
    actions, best = choose(predict, deck.inputs, deck.default_action)
    unmatched = int(np.isnan(best[deck.starts]).sum())
    problems = len(deck.starts)
    if deck.successors is None:
        wrong = int((actions != deck.answers)[deck.starts].sum())
        return Evaluation(1 - wrong / problems, problems, wrong, unmatched)

    played = play(deck, actions)
    performance = played.payoff if measure == "return" else played.steps
    return Evaluation(performance, problems, played.timed_out, unmatched)


def _evaluate_fit(deck: Deck, predict: Predict) -> Evaluation:
    predicted = predict(deck.inputs)[:, 0]
    unmatched = np.isnan(predicted)
    misses = np.abs(np.where(unmatched, deck.default_prediction, predicted) - deck.payoffs[:, 0])
    return Evaluation(float(misses.mean()), len(misses), 0, int(unmatched.sum()))


class Played(NamedTuple):
    steps: float
    """The mean over the starts, as is the next."""
    payoff: float
    timed_out: int
    longest_ended: int
    """The most steps of a problem that came to its end."""


def play(deck: Deck, actions: NDArray[np.intp]) -> Played:
    """Take each row's action, from every start of a multi-step deck."""
    assert deck.successors is not None
    rows = np.arange(len(actions))
    following, payoffs = deck.successors[rows, actions], deck.payoffs[rows, actions]
    walkers, steps, payoff, longest = deck.starts, 0, 0.0, 0
    for number in range(1, deck.max_steps + 1):
        steps, payoff = steps + len(walkers), payoff + float(payoffs[walkers].sum())
        walkers = following[walkers]
        if ENDED in walkers:
            walkers, longest = walkers[walkers != ENDED], number
        if not len(walkers):
            break
    return Played(steps / len(deck.starts), payoff / len(deck.starts), len(walkers), longest)
