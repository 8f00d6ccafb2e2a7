"""How well a table's rows are classified, whatever it is that classifies them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from xcs_engine.encoding import Words
from xcs_engine.environments.evaluation import balanced_accuracy, classify
from xcs_engine.tables.environment import Table
from xcs_engine.tables.sheets.columns import Indices, Reals
from xcs_engine.tables.sheets.limits import TableError

if TYPE_CHECKING:
    from xcs_engine import Run


class Accuracies(BaseModel):
    accuracy: float
    balanced_accuracy: float = Field(description="The mean recall of the classes that have rows.")


class LabelledRows(NamedTuple):
    inputs: Words
    labels: Indices

    def score(self, predicted: Indices | int) -> Accuracies:
        right = self.labels == predicted
        balanced = balanced_accuracy(self.labels, right)
        return Accuracies(accuracy=right.mean(), balanced_accuracy=balanced)


def table_of(run: Run) -> Table:
    if not isinstance(run.spec.environment, Table):
        raise TableError("This run does not learn from a table.")
    return run.spec.environment


def table_of_classes(run: Run) -> Table:
    if (table := table_of(run)).target:
        raise TableError("This run predicts a number, so it has no classes and no rule list.")
    return table


def training_rows(run: Run) -> LabelledRows:
    table = table_of_classes(run)
    return _labelled(table.rows(run.data)[: table.training_rows])


def training_weights(run: Run) -> Reals:
    return table_of(run).weights(run.data)


def scoring_rows(run: Run) -> LabelledRows:
    """The held-out rows, or the training rows if there are none."""
    table = table_of_classes(run)
    return _labelled(table.rows(run.data)[-table.held_out_rows :])


def _labelled(rows: Words) -> LabelledRows:
    return LabelledRows(rows[:, :-1], rows[:, -1].astype(np.intp))


def ask_population(run: Run, inputs: Words) -> tuple[Indices, NDArray[np.bool_]]:
    """Each row's class, and whether no rule matches it."""
    classes, best = classify(run.predict_packed, inputs, table_of(run).commonest_class)
    return classes, np.isnan(best)


def predict_numbers(run: Run, inputs: Words) -> Reals:
    """Each row's target, or the training rows' mean where no rule matches."""
    target = table_of(run).target
    assert target
    return np.nan_to_num(run.predict_packed(inputs)[:, 0], nan=target.mean)


def shares(parts: Indices, wholes: Indices) -> list[float | None]:
    """None where the whole is 0."""
    pairs = zip(parts.tolist(), wholes.tolist(), strict=True)
    return [part / whole if whole else None for part, whole in pairs]


def count_pairs(first: Indices, second: Indices, shape: tuple[int, int]) -> Indices:
    return np.bincount(first * shape[1] + second, minlength=shape[0] * shape[1]).reshape(shape)
