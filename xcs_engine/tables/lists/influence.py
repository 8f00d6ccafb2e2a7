"""Which columns a model's answers depend on, alone and in pairs.

A column is shuffled among the training rows, and the squared change in the class shares is its
influence. A pair's is the part of the change from shuffling both that the two single changes do
not add up to. These are Sobol's total and total interaction indices.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.tables.scores import table_of, training_weights
from xcs_engine.tables.sheets.columns import Reals

if TYPE_CHECKING:
    from xcs_engine import Run

_ROWS = 2000


class Influence:
    def __init__(self, run: Run, class_shares: Callable[[Words], Reals]) -> None:
        self._class_shares = class_shares
        weights = training_weights(run)
        picks = np.random.default_rng(0).choice(len(weights), _ROWS, p=weights / weights.sum())
        self._inputs = table_of(run).training_inputs(run.data)[picks]
        self._answers = class_shares(self._inputs)

    def of_columns(self, columns: Iterable[int]) -> Reals:
        """Shares that sum to 1, or all 0 if the answer never changes. Other columns get 0."""
        changes = np.zeros(self._inputs.shape[1])
        for column in columns:
            changes[column] = np.square(self._change(column)).sum()
        return changes / (changes.sum() or 1)

    def of_pair(self, one: int, other: int) -> float:
        """The share of the answers' variance that takes both to explain: about 1 for an XOR."""
        joint = self._change(one, other) - self._change(one) - self._change(other)
        variance = _ROWS * self._answers.var(axis=0).sum()
        return min(1.0, float(np.square(joint).sum() / 4 / (variance or 1)))

    def _change(self, *columns: int) -> Reals:
        shuffled = self._inputs.copy()
        for column in columns:
            # The rows are in random order, so a turn of its own shuffles each column.
            shuffled[:, column] = np.roll(shuffled[:, column], column + 1)
        return self._class_shares(shuffled) - self._answers
