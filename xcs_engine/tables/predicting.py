"""Apply a run's rules to a table's held-out rows, or to new ones. The run is never changed."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from xcs_engine.encoding import GRID_STEPS, Words, pack_reals
from xcs_engine.environments.evaluation import decide
from xcs_engine.state.population import Population
from xcs_engine.tables.environment import Table
from xcs_engine.tables.sheets import values
from xcs_engine.tables.sheets.columns import CategoricalColumn
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.sheet import Sheet, read_sheet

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


# There may be 100,000 of these, and Pydantic's models would take several times the memory.
@dataclass(frozen=True, slots=True)
class DecidingRule:
    id: int
    condition: str
    prediction: float
    weight: Annotated[float, Field(description="Its share of the class's predicted payoff.")]


@dataclass(frozen=True, slots=True)
class Prediction:
    line: int
    predicted: str
    rules: Annotated[list[DecidingRule], Field(description="The weightiest first, if any match.")]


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
    actions, unmatched = decide(run.predict_packed, deck.inputs, table.commonest_class)
    counts = np.zeros((len(table.classes),) * 2, int)
    np.add.at(counts, (deck.answers, actions), 1)
    return Confusion(
        problems_done=run.problems_done,
        classes=list(table.classes),
        counts=counts.tolist(),
        accuracy=counts.trace() / counts.sum(),
        baseline=counts[table.commonest_class].sum() / counts.sum(),
        unmatched=int(unmatched.sum()),
        held_out=table.held_out_rows > 0,
    )


def predict_file(run: Run, file: str | Path, **file_format: Any) -> Predictions:
    """Predict each row of a CSV or TSV file that has the columns that the run learned from."""
    return predict_sheet(run, read_sheet(Path(file).read_bytes(), FileFormat(**file_format)))


def predict_sheet(run: Run, sheet: Sheet, limit: int | None = None) -> Predictions:
    table = table_of(run)
    numeric = [sheet.find(each.name) for each in table.columns if each.type == "numeric"]
    sheet = sheet.settle_decimal(numeric, table.source.decimal)
    inputs = np.stack(
        [pack_reals(values.encode_column(sheet, each)) for each in table.columns], axis=1
    )
    inputs = inputs[:limit]
    actions, _ = decide(run.predict_packed, inputs, table.commonest_class)
    reasons = _deciding_rules(run.population(), table, inputs, actions)
    rows = [
        Prediction(int(line), table.classes[action], rules)
        for line, action, rules in zip(sheet.lines, actions, reasons, strict=False)
    ]
    notes = [*sheet.notes, *_note_new_categories(table, sheet)]
    return Predictions(total=len(sheet.lines), notes=notes, rows=rows)


def _deciding_rules(
    rules: Population, table: Table, inputs: Words, actions: NDArray[np.intp]
) -> list[list[DecidingRule]]:
    """Go rule by rule, the weightiest first. Asking for each row's match set is far slower."""
    # The small extra gives a rule that predicts 0 a weight where all the others do too.
    votes = rules.fitness * (np.maximum(rules.prediction, 0) + 1e-9)
    totals, found = np.zeros(len(inputs)), np.zeros(len(inputs), np.intp)
    chosen = np.zeros((len(inputs), DECIDING_RULES), np.intp)
    columns = np.ascontiguousarray(inputs.T)
    rows_of = [np.flatnonzero(actions == action) for action in range(len(table.classes))]
    for rule in np.argsort(-votes, kind="stable"):
        rows = _rows_inside(rules.conditions[rule], columns, rows_of[rules.action[rule]])
        totals[rows] += votes[rule]
        rows = rows[found[rows] < DECIDING_RULES]
        chosen[rows, found[rows]] = rule
        found[rows] += 1

    used = np.unique(chosen[found > 0])
    wording = table.read_conditions(rules.conditions[used])
    facts = {
        rule: (int(rules.id[rule]), condition, float(rules.prediction[rule]))
        for rule, condition in zip(used.tolist(), wording, strict=True)
    }
    return [
        [DecidingRule(*facts[rule], float(votes[rule] / total)) for rule in row[:count]]
        for row, count, total in zip(chosen.tolist(), found, totals, strict=True)
    ]


def _rows_inside(condition: Words, columns: Words, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    widths = condition[:, 1] - condition[:, 0]
    for position in np.argsort(widths)[: np.count_nonzero(widths < GRID_STEPS - 1)]:
        if not len(rows):
            break
        words, (lower, upper) = columns[position, rows], condition[position]
        rows = rows[(lower <= words) & (words <= upper)]
    return rows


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
