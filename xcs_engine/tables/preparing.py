"""From a sheet to an environment: choose columns, hold rows out, and scale from the rest."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np

from xcs_engine.encoding import Words, pack_reals
from xcs_engine.tables.environment import Table
from xcs_engine.tables.learning.guiding import compare_neighbours
from xcs_engine.tables.learning.inputs import fit_input
from xcs_engine.tables.learning.sizing_up import size_up
from xcs_engine.tables.learning.weighing import rare_classes
from xcs_engine.tables.sheets.columns import Column, Indices, NumericColumn, Reals
from xcs_engine.tables.sheets.limits import MAX_NAME_LENGTH, TableError
from xcs_engine.tables.sheets.options import TableOptions
from xcs_engine.tables.sheets.sheet import read_sheet
from xcs_engine.tables.sheets.survey import INPUTS, Survey, survey_sheet
from xcs_engine.tables.sheets.values import Numbers, fit_column
from xcs_engine.tables.splitting import split_rows

Fitted = Iterable[tuple[Column, Reals]]
"""Each column, with its rows' positions on it."""

_LEAST_WEIGHT = 1e-30  # Far less would round to 0 in 32 bits.


@dataclass(frozen=True)
class PreparedTable:
    """What a run needs: `Run({"environment": table.environment}, data=table.data)`."""

    environment: Table
    data: bytes = field(repr=False)
    notes: list[str]
    """What was left out or looks wrong, in sentences for the user."""


def load_table(file: str | Path, class_column: str, **options: Any) -> PreparedTable:
    """Read a CSV, TSV or ARFF file, or a workbook. The options are those of `TableOptions`."""
    path = Path(file)
    named = {"file": path.name[-MAX_NAME_LENGTH:], "class_column": class_column}
    return prepare_table(path.read_bytes(), TableOptions.model_validate(named | options))


def prepare_table(content: bytes, options: TableOptions) -> PreparedTable:
    sheet, surveys = survey_sheet(read_sheet(content, options), options)
    notes = [*sheet.notes, *(note for survey in surveys for note in survey.notes)]
    if problems := [survey.problem for survey in surveys if survey.problem]:
        raise TableError(problems[0])
    inputs = [survey for survey in surveys if survey.use in INPUTS]
    if not inputs:
        raise TableError(" ".join(["No column is left to learn from.", *notes]))
    (answers,) = (survey.content for survey in surveys if survey.use == "class")
    weights = next((survey.content for survey in surveys if survey.use == "weight"), None)

    labels = np.zeros(answers.rows, np.intp) if isinstance(answers, Numbers) else answers.codes
    if isinstance(answers, Numbers) and options.class_weight == "balanced":
        raise TableError("A number has no classes, so it takes no Class weights (`class_weight`).")
    training, held_out = split_rows(labels, options)
    rows = np.concatenate([training, held_out])
    # A workbook's own numbers and dates say nothing of how its user writes them.
    settled = {"decimal": sheet.decimal, "date_order": sheet.date_order} if sheet.delimiter else {}
    fields: dict[str, Any] = {
        "notes": notes,
        "weights": weights.values[training] if isinstance(weights, Numbers) else None,
        "source": options.model_copy(update=settled),
        "id_columns": [survey.name for survey in surveys if survey.use == "id"],
        "training_rows": len(training),
    }
    if isinstance(answers, Numbers):
        fitted = (fit_input(each.name, each.content, training, answers.values) for each in inputs)
        targets = Numbers(answers.values[rows], answers.form)
        return assemble_regression(in_order(fitted, rows), targets, **fields)
    fitted = (_fit_for_classes(each, training, labels) for each in inputs)
    return assemble(in_order(fitted, rows), labels[rows], classes=answers.names, **fields)


def _fit_for_classes(survey: Survey, training: Indices, labels: Indices) -> tuple[Column, Reals]:
    """Only here may a band read as one number, since a file's predictions mark any other in it."""
    column, places = fit_column(survey.name, survey.content, training, labels)
    if isinstance(column, NumericColumn) and isinstance(survey.content, Numbers):
        column = column.noting_whole(survey.content.values[training])
    return column, places


def in_order(fitted: Fitted, rows: Indices) -> Fitted:
    return ((column, positions[rows]) for column, positions in fitted)


def assemble(
    fitted: Fitted,
    labels: Indices,
    notes: list[str],
    weights: Reals | None = None,
    **fields: Any,
) -> PreparedTable:
    """Pack each column's positions and the labels, training rows first, and describe them.

    `weights` has a number above 0 for each training row.
    """
    columns, inputs = _pack(fitted)
    rows = np.column_stack([inputs, labels.astype(np.uint32)])
    training = rows[: fields["training_rows"]]
    class_weight, said = _weigh_classes(
        TableOptions.model_validate(fields["source"]), fields["classes"], training[:, -1]
    )
    return _prepared(
        rows,
        weights,
        notes + said,
        columns=columns,
        commonest_class=int(np.bincount(training[:, -1], weights).argmax()),
        class_weight=class_weight,
        **compare_neighbours(training)._asdict(),
        **fields,
    )


def assemble_regression(
    fitted: Fitted,
    targets: Numbers,
    notes: list[str],
    weights: Reals | None = None,
    **fields: Any,
) -> PreparedTable:
    """The same where the target is a number."""
    columns, inputs = _pack(fitted)
    training = slice(fields["training_rows"])
    target, relevance = size_up(
        columns, inputs[training], targets.values[training], weights, targets.form
    )
    rows = np.column_stack([inputs, targets.values.astype("<f8")[:, None].view("<u4")])
    return _prepared(
        rows, weights, notes, columns=columns, target=target, relevance=relevance, **fields
    )


def _pack(fitted: Fitted) -> tuple[tuple[Column, ...], Words]:
    columns, words = zip(*((column, pack_reals(reals)) for column, reals in fitted), strict=True)
    return columns, np.stack(words, axis=1)


def _prepared(rows: Words, weights: Reals | None, notes: list[str], **fields: Any) -> PreparedTable:
    data = rows.astype("<u4", copy=False).tobytes()
    if weights is not None:
        data += np.maximum(weights / weights.max(), _LEAST_WEIGHT).astype("<f4").tobytes()
    environment = Table(
        data=hashlib.sha256(data).hexdigest(),
        held_out_rows=len(rows) - fields["training_rows"],
        has_row_weights=weights is not None,
        **fields,
    )
    return PreparedTable(environment, data, notes)


def _weigh_classes(
    options: TableOptions, classes: list[str], labels: Words
) -> tuple[Literal["none", "balanced"], list[str]]:
    if options.class_weight != "auto":
        return options.class_weight, []
    if not len(rare := rare_classes(labels)):
        return "none", []
    share = (labels == rare[0]).mean()
    return "balanced", [
        f"The class {classes[rare[0]]!r} is rare, with {share:.1%} of the training rows, so the "
        "classes are weighed evenly. Judge the run by its balanced accuracy."
    ]
