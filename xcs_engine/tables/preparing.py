"""From a sheet to an environment: choose columns, hold rows out, and scale from the rest."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import pack_reals
from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.tables.environment import Table
from xcs_engine.tables.sheets import values
from xcs_engine.tables.sheets.columns import CategoricalColumn, Column, NumericColumn, Reals
from xcs_engine.tables.sheets.limits import MAX_NAME_LENGTH, TableError
from xcs_engine.tables.sheets.options import TableOptions
from xcs_engine.tables.sheets.sheet import Sheet, loosely, read_sheet
from xcs_engine.tables.sheets.values import Categories, Numbers
from xcs_engine.tables.splitting import split_rows

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class PreparedTable:
    """What a run needs: `Run({"environment": table.environment}, data=table.data)`."""

    environment: Table
    data: bytes = field(repr=False)
    notes: list[str]
    """What was left out or looks wrong, in sentences for the user."""


def load_table(file: str | Path, class_column: str, **options: Any) -> PreparedTable:
    """Read a CSV or TSV file. The options are those of `TableOptions`."""
    path = Path(file)
    named = {"file": path.name[-MAX_NAME_LENGTH:], "class_column": class_column}
    return prepare_table(path.read_bytes(), TableOptions.model_validate(named | options))


def prepare_table(content: bytes, options: TableOptions) -> PreparedTable:
    sheet = read_sheet(content, options)
    notes = list(sheet.notes)
    class_column = sheet.find(options.class_column)
    classes = _read_classes(sheet, class_column, notes)
    ignored = {class_column, *map(sheet.find, options.ignore)}
    categorical = set(map(sheet.find, options.categorical))
    sheet = sheet.settle_decimal(n for n in sheet.columns if n not in ignored | categorical)
    training, held_out = split_rows(classes.codes, options)
    rows = np.concatenate([training, held_out])

    fitted = []
    for name in sheet.columns:
        if name in ignored:
            continue
        survey = values.survey(sheet, name, categorical=name in categorical)
        if survey.problem:
            raise TableError(survey.problem)
        if survey.useless:
            notes.append(f"The column {name!r} is left out: {survey.useless}.")
            continue
        column, positions = _fit_column(name, survey.content, training, classes.codes)
        fitted.append((column, positions[rows]))
        if isinstance(survey.content, Categories):
            notes += _note_lookalikes(name, survey.content.names)
    if not fitted:
        raise TableError(" ".join(["No column is left to learn from.", *notes]))
    return assemble(
        fitted,
        classes.codes[rows],
        notes,
        source=options.model_copy(update={"decimal": sheet.decimal}),
        classes=classes.names,
        training_rows=len(training),
    )


def assemble(
    fitted: Iterable[tuple[Column, Reals]], labels: Indices, notes: list[str], **fields: Any
) -> PreparedTable:
    """Pack each column's positions and the labels, training rows first, and describe them."""
    columns, words = zip(*((column, pack_reals(reals)) for column, reals in fitted), strict=True)
    data = np.stack([*words, labels.astype(np.uint32)], axis=1, dtype="<u4").tobytes()
    training_rows = fields["training_rows"]
    environment = Table(
        data=hashlib.sha256(data).hexdigest(),
        columns=columns,
        commonest_class=int(np.bincount(labels[:training_rows]).argmax()),
        held_out_rows=len(labels) - training_rows,
        **fields,
    )
    return PreparedTable(environment, data, notes)


def _fit_column(
    name: str, content: Numbers | Categories, training: Indices, labels: Indices
) -> tuple[Column, Reals]:
    """Make a scale from the training rows alone, and put every row on it."""
    if isinstance(content, Numbers):
        numeric = NumericColumn.fit(name, content.values[training])
        return numeric, numeric.encode(content.values)
    column = CategoricalColumn.fit(name, content.names, content.codes[training], labels[training])
    return column, column.encode(content.names, content.codes)


def _read_classes(sheet: Sheet, name: str, notes: list[str]) -> Categories:
    classes = values.read_categories(sheet, name)
    count, unlabelled = len(classes.names), np.flatnonzero(classes.codes < 0)
    if count < 2:
        raise TableError(f"The class column {name!r} needs two classes or more, and has {count}.")
    if count > MAX_ACTIONS or values.too_many_categories(count, len(classes.codes)):
        raise TableError(
            f"The class column {name!r} holds {count:,} different values in {len(sheet.lines):,} "
            f"rows. Choose a column of classes that repeat, {MAX_ACTIONS} at most."
        )
    if max(map(len, classes.names)) > MAX_NAME_LENGTH:
        raise TableError(f"The class column holds text longer than {MAX_NAME_LENGTH} characters.")
    if len(unlabelled):
        notes.append(
            f"Rows without a class are left out: {len(unlabelled):,}, "
            f"the first on line {sheet.lines[unlabelled[0]]}."
        )
    sizes = np.bincount(classes.codes[classes.codes >= 0])
    if (sizes == 1).any():
        code = sizes.argmin()
        (line,) = sheet.lines[classes.codes == code]
        notes.append(f"The class {classes.names[code]!r} has only one row, on line {line}.")
    notes += _note_lookalikes(name, classes.names)
    return classes


def _note_lookalikes(column: str, names: list[str]) -> list[str]:
    """Point out what may be a typing slip. Merging would be wrong where case matters."""
    first_spelling: dict[str, str] = {}
    for name in names:
        twin = first_spelling.setdefault(loosely(name).rstrip("."), name)
        if twin != name:
            return [f"The column {column!r} has both {twin!r} and {name!r}. They count as two."]
    return []
