"""Conditions as a few terms, each a pair of numbers that the search can shift and compare.

An edge lies between two slots of a column, or at one of its ends. The edges of all columns are
numbered in one sequence. A term is a lower and an upper edge of one column.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.tables.sheets.columns import Column, slots_taken

Terms = NDArray[np.intp]
"""[..., term, (lower, upper)]. A term from one end of a column to the other says nothing."""

MOST_TERMS = 4


class Edges:
    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self.slots = np.array([len(column.all_slots()) for column in columns])
        self.first = np.cumsum(self.slots + 1) - self.slots - 1
        self.last = self.first + self.slots
        self.column = np.repeat(np.arange(len(columns)), self.slots + 1)
        self.ends = np.stack([self.first, self.last], axis=1)
        self.no_term = self.ends[0]

        self.is_bound = np.ones(len(self.column), np.bool_)
        self.is_bound[self.ends] = False
        self.ends_gap = np.zeros(len(self.column), np.bool_)
        """Whether only the slot of missing values lies below."""
        self.ends_gap[self.first + 1] = [column.gaps for column in columns]

        self._words = np.concatenate([column.cuts() for column in columns])

    def above(self, column: int, words: Words) -> NDArray[np.intp]:
        """For each of a column's inputs, the first edge above it."""
        own = self._words[self.first[column] : self.last[column]]
        return np.asarray(self.first[column] + np.searchsorted(own, words, "right"))

    def terms_of(self, conditions: Words) -> Terms:
        """A term for every column of packed conditions, which takes the same slots."""
        return np.asarray(slots_taken(self._columns, conditions) + self.first[:, None])

    def says_something(self, terms: Terms) -> NDArray[np.bool_]:
        return np.asarray(self.is_bound[terms[..., 0]] | self.is_bound[terms[..., 1]])

    def pack(self, rules: Terms) -> Words:
        conditions = np.zeros((len(rules), len(self.slots), 2), np.uint32)
        conditions[..., 1] = GRID_STEPS - 1
        says = self.says_something(rules)
        terms = rules[says]
        conditions[says.nonzero()[0], self.column[terms[:, 0]]] = self._words[terms] - [0, 1]
        return conditions
