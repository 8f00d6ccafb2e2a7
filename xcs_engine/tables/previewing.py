"""How a file reads with the choices made so far, before anything is stored."""

import re
from itertools import chain, islice
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.tables.sheets.cells.forms import FormKind, guess_form
from xcs_engine.tables.sheets.cells.labels import Categories
from xcs_engine.tables.sheets.cells.text import MISSING
from xcs_engine.tables.sheets.meanings import can_be_class
from xcs_engine.tables.sheets.options import ColumnChoices, DateOrder, DecimalMark
from xcs_engine.tables.sheets.sheet import Sheet, read_sheet
from xcs_engine.tables.sheets.survey import Survey, Use, holds_measurements, survey_sheet
from xcs_engine.tables.sheets.values import Numbers, read_numbers

PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 80

_CLASS_NAME = re.compile(r"class|target|label|outcome", re.IGNORECASE)
_TARGET_NAME = re.compile(r"target|outcome|response", re.IGNORECASE)
_MOST_NUMBERED_CLASSES = 10


class ColumnPreview(BaseModel):
    name: str
    use: Use
    kind: Literal["numeric", "categorical"]
    form: FormKind = Field(description="What its values are, if they are read as ordered.")
    span: list[str] | None = Field(description="The least and the greatest ordered value.")
    distinct: int
    missing: int
    useless: str | None = Field(description="Why the column will be left out.")
    problem: str | None = Field(description="What must be settled before it can be used.")
    can_be_class: bool
    values: list[str] = Field(description="The first rows.")


class Preview(BaseModel):
    rows: int
    decimal: DecimalMark | None
    date_order: DateOrder | None
    notes: list[str]
    columns: list[ColumnPreview]


def preview(content: bytes, choices: ColumnChoices) -> Preview:
    """Without a class column, the likeliest is taken."""
    sheet = read_sheet(content, choices)
    sheet, surveys = survey_sheet(sheet, _fitted(choices, sheet))
    return Preview(
        rows=len(sheet.lines),
        decimal=sheet.decimal,
        date_order=sheet.date_order,
        notes=[*sheet.notes, *(note for survey in surveys for note in survey.notes)],
        columns=[_describe(sheet, survey) for survey in surveys],
    )


def _fitted(choices: ColumnChoices, sheet: Sheet) -> ColumnChoices:
    """Pass over columns that are not there, as another header line or sheet has other names."""
    kept: dict[str, object] = {
        option: [name for name in getattr(choices, option) if name in sheet.columns]
        for option in ("ignore", "ids", "numeric", "categorical", "verbatim")
    }
    class_column = choices.class_column
    if class_column not in sheet.columns:
        kept["class_column"] = class_column = _likely_class(sheet)
    if choices.weight_column not in sheet.columns.keys() - {class_column}:
        kept["weight_column"] = None
    return choices.model_copy(update=kept)


def _likely_class(sheet: Sheet) -> str | None:
    """By its name, or else the last column, the last of text, or the last whose values repeat.

    A last column of measurements is taken only if no text and no first column could be the class.
    """

    def repeats(name: str, most: float = np.inf) -> bool:
        count = len(set(sheet.columns[name]) - MISSING)
        return count <= most and can_be_class(count, len(sheet.lines))

    names = list(reversed(sheet.columns))
    candidates = chain(
        (name for name in names if _CLASS_NAME.fullmatch(name) and repeats(name)),
        (
            name
            for name in names
            if _TARGET_NAME.fullmatch(name) and holds_measurements(sheet, name)
        ),
        (name for name in names[:1] if repeats(name, _MOST_NUMBERED_CLASSES)),
        (
            name
            for name in names
            if repeats(name) and np.isnan(read_numbers(sheet, name).values).all()
        ),
        (name for name in names[-1:] if repeats(name, _MOST_NUMBERED_CLASSES)),
        (name for name in names[:1] if holds_measurements(sheet, name)),
        filter(repeats, names),
    )
    return next(candidates, None)


def _describe(sheet: Sheet, survey: Survey) -> ColumnPreview:
    cells, content, span = sheet.columns[survey.name], survey.content, None
    if isinstance(content, Categories):
        form = guess_form(cells.sample(), sheet.decimal or ".", sheet.date_order)
    else:
        form = content.form
        if survey.distinct:
            least, greatest = float(np.nanmin(content.values)), float(np.nanmax(content.values))
            span = [form.write(least), form.write(greatest)]
    return ColumnPreview(
        name=survey.name,
        use=survey.use,
        kind="numeric" if isinstance(content, Numbers) else "categorical",
        form=form.kind,
        span=span,
        distinct=survey.distinct,
        missing=survey.missing,
        useless=survey.useless,
        problem=survey.problem,
        can_be_class=survey.can_be_class,
        values=[text[:PREVIEW_CHARACTERS] for text in islice(cells, PREVIEW_ROWS)],
    )
