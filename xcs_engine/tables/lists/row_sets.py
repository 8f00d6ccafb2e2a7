"""Sets of training rows as bits, so that thousands of conditions can be tried in a millisecond."""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.tables.lists.edges import Edges, Terms
from xcs_engine.tables.sheets.columns import Indices, Reals

Bits = NDArray[np.uint64]
"""[word, ...], with a bit for each row."""

# A larger table is sampled, which bounds time and memory.
MOST_ROWS, MOST_CELLS = 8192, 2_000_000
_WEIGHTS_A_CLASS = 16
_ROWS_A_WORD = 64


class RowSets:
    """The rows in one word share a class and a weight, so that counting bits weighs them."""

    def __init__(
        self, edges: Edges, inputs: Words, labels: Indices, weights: Reals, classes: int
    ) -> None:
        self.edges, self.classes = edges, classes
        groups = _groups(labels, weights, min(MOST_ROWS, MOST_CELLS // inputs.shape[1]))
        sizes = np.array([len(rows) for _, _, rows in groups])
        ends = np.cumsum(-(-sizes // _ROWS_A_WORD))
        starts = np.concatenate([[0], ends[:-1]])
        self._groups = [
            (label, share * sizes.sum(), slice(start, end))
            for (label, share, _), start, end in zip(groups, starts, ends, strict=True)
        ]

        places = np.concatenate(
            [_ROWS_A_WORD * at + np.arange(size) for at, size in zip(starts, sizes, strict=True)]
        )
        self._word, bit = np.divmod(places, _ROWS_A_WORD)
        self._bit = np.uint64(1) << bit.astype(np.uint64)
        self.words = int(ends[-1])
        (self.everything,) = self.folds(1)

        sample = inputs[np.concatenate([rows for _, _, rows in groups])]
        crossing = np.zeros((self.words, len(edges.column)), np.uint64)
        for column, words in enumerate(sample.T):
            np.add.at(crossing, (self._word, edges.above(column, words)), self._bit)
        # Two edges of a column then differ in just the rows that lie between them.
        self._passed = np.bitwise_xor.accumulate(crossing, axis=1)

    def folds(self, count: int) -> list[Bits]:
        """Deal the rows round, so that each fold has its share of each class."""
        folds = np.zeros((count, self.words), np.uint64)
        np.add.at(folds, (np.arange(len(self._word)) % count, self._word), self._bit)
        return list(folds)

    def inside(self, terms: Terms) -> Bits:
        """[word, ...]: the rows of each term by itself."""
        lower, upper = (self._passed.take(terms[..., end], axis=1) for end in (0, 1))
        return np.asarray(lower ^ upper)

    def matching(self, rules: Terms) -> Bits:
        """[word, rule]"""
        return np.asarray(np.bitwise_and.reduce(self.inside(rules.swapaxes(0, 1)), axis=1))

    def matching_but_one(self, rules: Terms) -> Bits:
        """[word, term, rule]: the rows that a rule would match without that term."""
        inside = self.inside(rules.swapaxes(0, 1))
        failed, failed_twice = np.zeros((2, self.words, 1, len(rules)), np.uint64)
        for term in range(rules.shape[1]):
            outside = ~inside[:, term, None]
            failed_twice |= failed & outside
            failed |= outside
        return np.asarray(~(failed_twice | failed & inside))

    def weigh(self, sets: Bits) -> Reals:
        """[class, ...]: the weight of each class in each set. The mean row weighs 1."""
        ones = np.bitwise_count(sets)
        totals = np.zeros((self.classes, *sets.shape[1:]))
        for label, weight, words in self._groups:
            totals[label] += weight * np.add.reduce(ones[words], axis=0, dtype=np.uint16)
        return totals


def _groups(labels: Indices, weights: Reals, most: int) -> list[tuple[int, float, Indices]]:
    """Shuffled rows of one class and about one weight, and each one's share of all weight."""
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(weights > 0))
    groups = []
    for label in np.unique(labels[shuffled]).tolist():
        rows = shuffled[labels[shuffled] == label]
        sizes = np.log(weights[rows])
        levels = np.rint((_WEIGHTS_A_CLASS - 1) * (sizes - sizes.min()) / (np.ptp(sizes) or 1))
        groups += [(label, rows[levels == level]) for level in np.unique(levels)]

    # Each group is sampled by its weight, so a rare class that counts for much keeps its rows.
    totals = np.array([weights[rows].sum() for _, rows in groups])
    counts = np.ceil(most * totals / totals.sum()).astype(int)
    if len(shuffled) > most:
        groups = [(label, rows[:n]) for (label, rows), n in zip(groups, counts, strict=True)]
    return [
        (label, total / len(rows), rows)
        for (label, rows), total in zip(groups, totals / totals.sum(), strict=True)
    ]


def impurity(weights: Reals) -> Reals:
    """How mixed the classes along the first axis are, as Gini's index times the weight."""
    total = weights.sum(axis=0)
    return np.asarray(total - (weights * weights).sum(axis=0) / (total + 1e-9))
