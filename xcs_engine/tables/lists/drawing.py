"""Draw a run's list at every size, and choose a size. Only training rows are read."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from xcs_engine.state.population import Population
from xcs_engine.tables.lists.decision_list import DecisionList
from xcs_engine.tables.lists.edges import MOST_TERMS, Edges
from xcs_engine.tables.lists.growing import Grower, Rule, taken_by
from xcs_engine.tables.lists.row_sets import RowSets
from xcs_engine.tables.scores import table_of, training_rows, training_weights
from xcs_engine.tables.sheets.columns import Reals
from xcs_engine.tables.sheets.limits import TableError

if TYPE_CHECKING:
    from xcs_engine import Run

_USUAL_RULES, _MOST_RULES = 12, 50
_FOLDS = 3
_SPARE_ERROR = 0.01


@dataclass(frozen=True)
class Choices:
    lists: list[DecisionList]
    """From no rule up, each longer than the one before."""
    estimates: list[float]
    """The cross-validated share of the training rows' weight that each gets right."""

    def suggested(self) -> DecisionList:
        """The shortest that is about as good as the best."""
        best = max(self.estimates)
        enough = best - _SPARE_ERROR * (1 - best) - 1e-9
        return self.lists[next(at for at, each in enumerate(self.estimates) if each >= enough)]

    def of_size(self, size: int | None) -> DecisionList:
        """The longest with at most so many rules before the default, or else the suggested one."""
        if size is None:
            return self.suggested()
        if size < 0:
            raise TableError("A list's size should be 0 or more.")
        return [each for each in self.lists if len(each) <= size][-1]


_latest: WeakKeyDictionary[Run, tuple[int, Choices]] = WeakKeyDictionary()
_drawing: WeakKeyDictionary[Run, Lock] = WeakKeyDictionary()


def choices_of(run: Run) -> Choices:
    """What `draw_lists` gives, which all threads share while the run stands still."""
    with _drawing.setdefault(run, Lock()):
        problems, choices = _latest.get(run, (None, None))
        if choices is None or problems != run.problems_done:
            choices = draw_lists(run, max(_USUAL_RULES, len(table_of(run).classes)))
            _latest[run] = run.problems_done, choices
    return choices


def draw_lists(run: Run, most: int) -> Choices:
    table, training, population = table_of(run), training_rows(run), run.population()
    weights, classes, most = training_weights(run), len(table.classes), min(most, _MOST_RULES)
    edges = Edges(table.columns)
    rows = RowSets(edges, *training, weights, classes)

    def finished(rules: list[Rule]) -> DecisionList:
        terms = np.array([rule.terms for rule in rules], np.intp).reshape(-1, MOST_TERMS, 2)
        origins = [rule.origin for rule in rules]
        return DecisionList.fit(edges.pack(terms), origins, training, weights, classes)

    grown = Grower(population, rows, rows.everything).lists(most)
    sizes = [size for size, rules in enumerate(grown) if len(rules) == size]
    estimates = _cross_validate(population, rows, sizes[-1])[sizes]
    return Choices([finished(grown[size]) for size in sizes], estimates.tolist())


def _cross_validate(population: Population, rows: RowSets, most: int) -> Reals:
    """For each size, draw lists without each fold in turn, and score them on it."""
    right = np.zeros(most + 1)
    for fold in rows.folds(_FOLDS):
        grower = Grower(population, rows, rows.everything & ~fold)
        for size, rules in enumerate(grower.lists(most)):
            weights = rows.weigh(taken_by(rules, fold))
            right[size] += weights[grower.classes(rules), np.arange(len(rules) + 1)].sum()
    return np.asarray(right / rows.weigh(rows.everything).sum())
