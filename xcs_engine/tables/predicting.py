"""Apply a run's rules to a table's held-out rows, or to new ones. The run is never changed."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.encoding import Words
from xcs_engine.tables.environment import Table
from xcs_engine.tables.explaining import formulas, reasons
from xcs_engine.tables.explaining.doubts import Doubts, read_inputs
from xcs_engine.tables.explaining.reasons import DecidingRule
from xcs_engine.tables.lists.decision_list import DecisionList
from xcs_engine.tables.lists.drawing import choices_of
from xcs_engine.tables.scores import (
    Accuracies,
    ask_population,
    count_pairs,
    predict_numbers,
    scoring_rows,
    shares,
    table_of,
)
from xcs_engine.tables.sheets.cells.text import loosely
from xcs_engine.tables.sheets.columns import Indices
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.new_rows import read_new_rows
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.sheet import Sheet

if TYPE_CHECKING:
    from xcs_engine import Run

Decider = Literal["population", "list"]


class _Decided(BaseModel):
    problems_done: int
    size: int | None = Field(description="That of the list, or null if the population decided.")


class Confusion(Accuracies, _Decided):
    classes: list[str]
    counts: list[list[int]] = Field(description="[true class][predicted class]")
    precision: list[float | None] = Field(description="Null for a class that is never predicted.")
    recall: list[float | None] = Field(description="Null for a class that has no rows.")
    baseline: float = Field(description="The accuracy of always naming the commonest class.")
    unmatched: int = Field(description="Rows that no rule matches, which get the commonest class.")
    held_out: bool = Field(description="False if none were held out, so these are training rows.")
    weighs_classes_evenly: bool


# There may be 100,000 of these, and Pydantic's models would take several times the memory.
@dataclass(slots=True)
class Prediction:
    line: int
    predicted: str
    rules: Annotated[list[DecidingRule], Field(description="The weightiest first, if any match.")]
    doubts: Annotated[list[str], Field(description="Its values that are blank or were never seen.")]
    id: Annotated[str | None, Field(description="Its value in the `id_column`.")]
    value: Annotated[float | None, Field(description="In a regression, the exact number.")] = None


class Predictions(_Decided):
    total: int
    id_column: str | None = Field(
        description="The table's ID, or else an unused column in which no value repeats."
    )
    notes: list[str]
    rows: list[Prediction]


class Answers(NamedTuple):
    """The same by column, for a file that is written without an object for each row."""

    predicted: list[str]
    values: list[float] | None
    rules: list[tuple[DecidingRule, ...]]
    doubts: Doubts
    size: int | None


def _list_of(run: Run, by: Decider, size: int | None) -> DecisionList | None:
    if by == "list":
        return choices_of(run).of_size(size)
    if by != "population" or size is not None:
        raise TableError("by should be 'population' or 'list', and only a list has a size.")
    return None


def confusion(run: Run, by: Decider = "population", size: int | None = None) -> Confusion:
    """Count the held-out rows by true and predicted class. `size` is as in `rule_list`."""
    table, rows, short = table_of(run), scoring_rows(run), _list_of(run, by, size)
    if short is None:
        predicted, unmatched = ask_population(run, rows.inputs)
    else:
        predicted, unmatched = short.classes[short.deciding(rows.inputs)], np.zeros(0, np.bool_)
    counts = count_pairs(rows.labels, predicted, (len(table.classes), len(table.classes)))
    return Confusion(
        **dict(rows.score(predicted)),
        problems_done=run.problems_done,
        size=None if short is None else len(short),
        classes=list(table.classes),
        counts=counts.tolist(),
        precision=shares(counts.diagonal(), counts.sum(axis=0)),
        recall=shares(counts.diagonal(), counts.sum(axis=1)),
        baseline=rows.score(table.commonest_class).accuracy,
        unmatched=int(unmatched.sum()),
        held_out=table.held_out_rows > 0,
        weighs_classes_evenly=table.class_weight == "balanced",
    )


def predict_file(
    run: Run,
    file: str | Path,
    *,
    by: Decider = "population",
    size: int | None = None,
    **file_format: Any,
) -> Predictions:
    """Predict each row of a file that has the columns that the run learned from."""
    sheet = read_rows(run, Path(file).read_bytes(), FileFormat(**file_format))
    return predict_sheet(run, sheet, by=by, size=size)


def read_rows(run: Run, content: bytes, file_format: FileFormat) -> Sheet:
    table = table_of(run)
    return read_new_rows(content, file_format, table.source, table.columns)


def predict_sheet(
    run: Run,
    sheet: Sheet,
    limit: int | None = None,
    by: Decider = "population",
    size: int | None = None,
) -> Predictions:
    found, id_column = answer_sheet(run, sheet, limit, by, size), _id_column(table_of(run), sheet)
    ids = sheet.columns[id_column] if id_column else repeat(None)
    columns = sheet.lines.tolist(), found.predicted, found.rules, ids, found.values or repeat(None)
    return Predictions(
        problems_done=run.problems_done,
        size=found.size,
        total=len(sheet.lines),
        id_column=id_column,
        notes=[*sheet.notes, *found.doubts.notes],
        rows=[
            Prediction(line, text, list(rules), found.doubts.of_row(at), id_, value)
            for at, (line, text, rules, id_, value) in enumerate(zip(*columns, strict=False))
        ],
    )


def answer_sheet(
    run: Run, sheet: Sheet, limit: int | None, by: Decider, size: int | None, brief: bool = False
) -> Answers:
    """If `brief`, each row gets only its weightiest rule, without that rule's share."""
    table, short = table_of(run), _list_of(run, by, size)
    inputs, doubts = read_inputs(table, sheet, limit)
    values = None
    if table.target:
        values = predict_numbers(run, inputs).tolist()
        texts = list(map(table.target.write, values))
        found = reasons.from_population(run, inputs, np.zeros(len(inputs), np.intp), brief)
        formulas.add_formulas(found, run, table.target, inputs)
        formulas.add_held_values(doubts, table, table.target, sheet, len(inputs))
    else:
        predicted, found = _classify(run, inputs, short, brief)
        texts = [table.classes[label] for label in predicted.tolist()]
    reasons.own_up(found, table, doubts.stand_ins)
    return Answers(texts, values, found.rules, doubts, None if short is None else len(short))


def _classify(
    run: Run, inputs: Words, short: DecisionList | None, brief: bool
) -> tuple[Indices, reasons.Reasons]:
    if short is None:
        predicted, _ = ask_population(run, inputs)
        return predicted, reasons.from_population(run, inputs, predicted, brief)
    deciding = short.deciding(inputs)
    return short.classes[deciding], reasons.from_list(short, table_of(run), deciding)


def _id_column(table: Table, sheet: Sheet) -> str | None:
    ids = set(map(loosely, table.id_columns))
    if named := [name for name in sheet.columns if loosely(name) in ids]:
        return named[0]
    roles = (table.source.class_column, table.source.weight_column or "")
    used = {loosely(name) for name in (*roles, *(column.name for column in table.columns))}
    unused = (name for name in sheet.columns if loosely(name) not in used)
    return next((n for n in unused if len(set(sheet.columns[n])) == len(sheet.lines)), None)
