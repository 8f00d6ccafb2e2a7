"""Which columns tell most about the class, alone or together, for guided covering and mutation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.environments.info import Guide
from xcs_engine.tables.sheets.columns import Column, Reals

_MOST_ROWS = 1000
_NEAR_SHARE = 1 / 6
# The rest is shared out evenly, so that a column which the scores misjudge is still tried.
_GUIDED_SHARE = 0.6


class Neighbourhood(NamedTuple):
    relevance: tuple[float, ...]
    """For each column. The highest is 1."""
    clustering: float
    """The share of a class's rows whose nearest row is of that class too, on average."""


def compare_neighbours(rows: Words) -> Neighbourhood:
    """Relief's idea: a telling column differs more between near rows whose classes differ.

    Each row ends in its class.
    """
    rows = _sample_classes_evenly(rows)
    inputs, labels = rows[:, :-1].astype(np.float64), rows[:, -1]
    # Sums of small whole numbers are exact in any order, so threads cannot change the result.
    inputs = np.round(4 * (inputs - inputs.mean(axis=0)) / np.maximum(inputs.std(axis=0), 1))
    distances = (inputs**2).sum(axis=1) - 2 * inputs @ inputs.T
    np.fill_diagonal(distances, np.inf)
    count = int(len(rows) * _NEAR_SHARE)
    is_near = distances <= np.partition(distances, count, axis=1)[:, count, None]
    hits = is_near & (labels[:, None] == labels)
    misses = is_near & ~hits
    # Each row's weights sum to 0, so its own square drops out of the squared differences.
    weights = misses * hits.sum(axis=1, keepdims=True, dtype=float)
    weights -= hits * misses.sum(axis=1, keepdims=True, dtype=float)
    scores = weights.sum(axis=0) @ inputs**2 - 2 * (inputs * (weights @ inputs)).sum(axis=0)
    relevance = np.maximum(scores, 0) / max(scores.max(), 1)
    sizes, alike = np.bincount(labels), labels[distances.argmin(axis=1)] == labels
    clustering = float((alike / sizes[labels]).sum() / np.count_nonzero(sizes))
    return Neighbourhood(tuple(relevance.round(3).tolist()), round(clustering, 3))


def _sample_classes_evenly(rows: Words) -> Words:
    if len(rows) <= _MOST_ROWS:
        return rows
    shuffled = np.random.Generator(np.random.SFC64(0)).permutation(len(rows))
    by_class = shuffled[np.argsort(rows[shuffled, -1], kind="stable")]
    labels = rows[by_class, -1]
    place_in_class = np.arange(len(rows)) - np.searchsorted(labels, labels)
    return rows[by_class[np.argsort(place_in_class, kind="stable")[:_MOST_ROWS]]]


def guide_for(columns: Sequence[Column], relevance: Sequence[float]) -> Guide:
    squares: Reals = np.square(relevance) if any(relevance) else np.ones(len(columns))
    appeal = _GUIDED_SHARE * squares / squares.sum() + (1 - _GUIDED_SHARE) / len(columns)
    return Guide([column.cuts()[1:-1] for column in columns], appeal)
