"""Apply a run's rules to a table's held-out rows, or to new ones. The run is never changed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.probing import offered
from xcs_engine.encoding import Words, pack_reals
from xcs_engine.environments.table import Table
from xcs_engine.evaluation import greedy_actions
from xcs_engine.sheets import values
from xcs_engine.sheets.columns import CategoricalColumn
from xcs_engine.sheets.limits import TableError
from xcs_engine.sheets.options import FileFormat
from xcs_engine.sheets.sheet import Sheet, read_sheet

if TYPE_CHECKING:
    from xcs_engine import Run

DECIDING_RULES = 3


class Confusion(BaseModel):
    problems_done: int
    classes: list[str]
    counts: list[list[int]] = Field(description="[true class][predicted class]")
    accuracy: float
    baseline: float = Field(description="The accuracy of always naming the commonest class.")
    unmatched: int = Field(description="Rows that no rule matches, which get the commonest class.")
    held_out: bool = Field(description="False if none were held out, so these are training rows.")


class DecidingRule(BaseModel):
    id: int
    condition: str
    prediction: float
    weight: float = Field(description="Its share of the payoff predicted for the class.")


class Prediction(BaseModel):
    line: int
    predicted: str
    payoffs: list[float | None] = Field(description="By class, out of 1000. Null with no rule.")
    rules: list[DecidingRule] = Field(description="The weightiest first. Empty if none matches.")


class Predictions(BaseModel):
    total: int
    notes: list[str]
    rows: list[Prediction]


def table_of(run: Run) -> Table:
    if not isinstance(run.spec.environment, Table):
        raise TableError("This run does not learn from a table.")
    return run.spec.environment


def confusion(run: Run) -> Confusion:
    table = table_of(run)
    deck = table.exam(run.data)
    assert deck.answers is not None
    payoffs = run.predict_packed(deck.inputs)
    counts = np.zeros((len(table.classes),) * 2, int)
    np.add.at(counts, (deck.answers, greedy_actions(payoffs, table.commonest_class)), 1)
    return Confusion(
        problems_done=run.problems_done,
        classes=list(table.classes),
        counts=counts.tolist(),
        accuracy=counts.trace() / counts.sum(),
        baseline=counts[table.commonest_class].sum() / counts.sum(),
        unmatched=int(np.isnan(payoffs).all(axis=1).sum()),
        held_out=table.held_out_rows > 0,
    )


def predict_file(run: Run, file: str | Path, **file_format: Any) -> Predictions:
    """Predict each row of a CSV or TSV file that has the columns that the run learned from."""
    return predict_sheet(run, read_sheet(Path(file).read_bytes(), FileFormat(**file_format)))


def predict_sheet(run: Run, sheet: Sheet, limit: int | None = None) -> Predictions:
    table = table_of(run)
    inputs = np.stack(
        [pack_reals(values.encode_column(sheet, each)) for each in table.columns], axis=1
    )
    inputs = inputs[:limit]
    payoffs = run.predict_packed(inputs)
    actions = greedy_actions(payoffs, table.commonest_class).tolist()
    population = run.population()
    wording = dict(
        zip(population.id.tolist(), table.read_conditions(population.conditions), strict=True)
    )
    rows = [
        Prediction(
            line=line,
            predicted=table.classes[action],
            payoffs=offered(row),
            rules=_deciding_rules(run, words, action, wording),
        )
        for line, words, row, action in zip(sheet.lines, inputs, payoffs, actions, strict=False)
    ]
    notes = [*sheet.notes, *_note_new_categories(table, sheet)]
    return Predictions(total=len(sheet.lines), notes=notes, rows=rows)


def _deciding_rules(
    run: Run, words: Words, action: int, wording: dict[int, str]
) -> list[DecidingRule]:
    matched = run.matching_packed(words)
    advocates = np.flatnonzero(matched.action == action)
    # A rule that predicts 0 still has a place in the order when all the others do too.
    votes = matched.fitness[advocates] * (matched.prediction[advocates] + 1e-9)
    return [
        DecidingRule(
            id=(rule_id := int(matched.id[advocates[place]])),
            condition=wording[rule_id],
            prediction=matched.prediction[advocates[place]],
            weight=votes[place] / votes.sum(),
        )
        for place in np.argsort(-votes, kind="stable")[:DECIDING_RULES]
    ]


def _note_new_categories(table: Table, sheet: Sheet) -> list[str]:
    notes = []
    for column in table.columns:
        if isinstance(column, CategoricalColumn):
            names = values.read_categories(sheet, sheet.find(column.name)).names
            if new := sorted(set(names) - set(column.categories)):
                notes.append(
                    f"The column {column.name!r} has values that training never saw, such as "
                    f"{new[0]!r:.60}. They count as {column.categories[column.usual]!r}."
                )
    return notes
