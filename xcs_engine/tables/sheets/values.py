"""A column's text as ordered values or as categories, and those on the column's scale."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from xcs_engine.tables.sheets.cells.forms import PLAIN, Form, guess_form
from xcs_engine.tables.sheets.cells.labels import Categories, match_labels, pool_rare
from xcs_engine.tables.sheets.cells.numbers import parse_plain_numbers
from xcs_engine.tables.sheets.cells.text import MISSING_NUMBER, is_gap
from xcs_engine.tables.sheets.columns import (
    CategoricalColumn,
    Column,
    Indices,
    NumericColumn,
    Reals,
)
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.sheet import Sheet

_HELD = {"percent": "percentages", "money": "money", "date": "dates", "time": "times"}


@dataclass(frozen=True)
class Numbers:
    values: Reals
    """NaN where a value is missing or is not in the column's form."""
    form: Form = PLAIN
    strays: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    """The rows that hold something other than a value or a gap."""

    @property
    def rows(self) -> int:
        return len(self.values)


def read_numbers(sheet: Sheet, name: str, form: Form | None = None) -> Numbers:
    """Read numbers, amounts, dates or times, in the form that most have if none is given."""
    cells, decimal = sheet.columns[name], sheet.decimal or "."
    if form in (None, PLAIN):
        with suppress(ValueError):
            return Numbers(parse_plain_numbers(cells, decimal))
    form = form or guess_form(cells.sample(), decimal, sheet.date_order)
    texts, codes = cells.distinct()
    values = form.parse(texts, decimal, sheet.date_order)
    is_stray = np.isnan(values)
    is_stray[is_stray] = [not is_gap(texts[at], MISSING_NUMBER) for at in np.flatnonzero(is_stray)]
    return Numbers(values[codes], form, np.flatnonzero(is_stray[codes]))


def stray_message(sheet: Sheet, name: str, numbers: Numbers) -> str:
    row, form = numbers.strays[0], numbers.form
    held = _HELD.get(form.kind, "numbers")
    if form.kind in ("number", "money") and form != PLAIN:
        held += f" in {(form.prefix + form.suffix).strip()}"
    cell = sheet.columns[name][row]
    return (
        f"Line {sheet.lines[row]} has {cell!r:.60} in the column {name!r:.60}, which holds {held}."
    )


def fit_column(
    name: str, content: Numbers | Categories, training: Indices, labels: Indices
) -> tuple[Column, Reals]:
    """Make a scale from the training rows alone, and put every row on it."""
    if isinstance(content, Numbers):
        values = content.values[training]
        numeric = NumericColumn.fit(name, values).in_form(content.form, values)
        return numeric, numeric.encode(content.values)
    content = pool_rare(content, training)
    column = CategoricalColumn.fit(name, content.names, content.codes[training], labels[training])
    column = column.model_copy(update={"loose": content.loose})
    return column, column.encode(content.names, content.codes)


def require_numbers(sheet: Sheet, column: NumericColumn) -> Reals:
    """Find the sheet's column of that name, and read it in the form that training had."""
    name = sheet.find(column.name)
    numbers = read_numbers(sheet, name, column.form)
    if len(numbers.strays):
        example = column.form.write(column.usual)
        raise TableError(
            f"{stray_message(sheet, name, numbers)} Write it as in {example}, or add it to Also "
            "missing (`missing`)."
        )
    return numbers.values


def require_labels(sheet: Sheet, column: CategoricalColumn) -> Categories:
    """Find the sheet's column of that name, and spell its labels as training did."""
    return match_labels(sheet.columns[sheet.find(column.name)], column.categories, column.loose)


def encode_column(sheet: Sheet, column: Column) -> Reals:
    if isinstance(column, NumericColumn):
        return column.encode(require_numbers(sheet, column))
    labels = require_labels(sheet, column)
    return column.encode(labels.names, labels.codes)
