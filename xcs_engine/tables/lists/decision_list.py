"""A finished list: the first rule that matches a row decides it, and the default takes the rest."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.tables.scores import LabelledRows
from xcs_engine.tables.sheets.columns import Indices, Reals

DEFAULT_CONDITION = "otherwise"


@dataclass(frozen=True)
class DecisionList:
    conditions: Words
    origins: list[int]
    """The id of the population's rule that each was cut from."""
    shares: Reals
    """[rule, class]: by weight, among the training rows that it decides. The default's are last."""

    @classmethod
    def fit(
        cls,
        conditions: Words,
        origins: list[int],
        rows: LabelledRows,
        weights: Reals,
        classes: int,
    ) -> Self:
        totals = np.zeros((len(conditions) + 1, classes))
        np.add.at(totals, (_first_match(conditions, rows.inputs), rows.labels), weights)
        # One more row, shared evenly, keeps a rule of few rows from being certain.
        totals += weights[weights > 0].mean() / classes
        # Of classes that weigh the same, the commoner wins.
        totals *= 1 + 1e-9 * np.bincount(rows.labels, minlength=classes) / len(weights)
        return cls(conditions, origins, totals / totals.sum(axis=1, keepdims=True))

    def __len__(self) -> int:
        return len(self.conditions)

    @property
    def classes(self) -> Indices:
        return np.asarray(self.shares.argmax(axis=1))

    def deciding(self, inputs: Words) -> Indices:
        """Each row's rule, from 0."""
        return _first_match(self.conditions, inputs)

    def class_shares(self, inputs: Words) -> Reals:
        return self.shares[self.deciding(inputs)]

    def columns(self) -> Indices:
        """Those that any rule reads."""
        return np.flatnonzero(is_bounded(self.conditions).any(axis=0))


def is_bounded(conditions: Words) -> NDArray[np.bool_]:
    return np.asarray(conditions[..., 1] - conditions[..., 0] < GRID_STEPS - 1)


def is_inside(condition: Words, columns: Words) -> NDArray[np.bool_]:
    """Whether each row matches, where `columns` is [column, row]."""
    inside = np.ones(columns.shape[1], np.bool_)
    for position in np.flatnonzero(is_bounded(condition)).tolist():
        lower, upper = condition[position]
        inside &= columns[position] - lower <= upper - lower  # A word below the bound wraps round.
    return inside


def first_matches(conditions: Words, columns: Words, most: int) -> Indices:
    """[row, most]: the places of the first conditions that match, and then their count."""
    rows = np.arange(columns.shape[1])
    places, found = np.full((len(rows), most), len(conditions)), np.zeros(len(rows), np.uint8)
    for place, condition in enumerate(conditions):
        is_open = found < most
        if 2 * np.count_nonzero(is_open) <= len(rows):
            rows, found, columns = rows[is_open], found[is_open], columns.compress(is_open, axis=1)
            if not len(rows):
                break
        inside = np.flatnonzero(is_inside(condition, columns) & (found < most))
        places[rows[inside], found[inside]] = place
        found[inside] += 1
    return places


def _first_match(conditions: Words, inputs: Words) -> Indices:
    read = is_bounded(conditions).any(axis=0)
    return first_matches(conditions[:, read], inputs.T[read], 1)[:, 0]
