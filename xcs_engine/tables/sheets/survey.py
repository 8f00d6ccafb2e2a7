"""What each column of a sheet is for: the class, an input, an ID, or nothing."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.cells.labels import (
    FEW_CATEGORIES,
    OTHER,
    Categories,
    read_labels,
    too_many_categories,
)
from xcs_engine.tables.sheets.cells.text import distinct
from xcs_engine.tables.sheets.options import ColumnChoices
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.values import Numbers, read_numbers, stray_message

Use = Literal["class", "numeric", "categorical", "verbatim", "id", "ignored"]
INPUTS = ("numeric", "categorical", "verbatim")

_ID_NAME = re.compile(r"(?i:^id[\W_]|(^|[\W_])(id|uuid)$)|[a-z](ID|Id)$")
_COUNTER_NAME = re.compile(r"(^|[\W_])(no|nr|number|index|key|row)\.?$|nummer$|#", re.IGNORECASE)
_LONGEST_ID = 64
_AS_SPELT = "choose the type that is “as spelt” (`verbatim`)"


@dataclass(frozen=True)
class Survey:
    """What one column holds, and what is done with it."""

    name: str
    use: Use
    content: Numbers | Categories
    distinct: int
    missing: int
    useless: str | None = None
    """Why it is left out, though the user did not say so."""
    problem: str | None = None
    """What the user must settle before it can be used."""
    notes: list[str] = field(default_factory=list)

    @property
    def can_be_class(self) -> bool:
        return can_be_class(self.distinct, self.rows)

    @property
    def rows(self) -> int:
        content = self.content
        return len(content.values if isinstance(content, Numbers) else content.codes)


def can_be_class(count: int, rows: int) -> bool:
    return 2 <= count <= MAX_ACTIONS and not too_many_categories(count, rows)


def survey_sheet(sheet: Sheet, choices: ColumnChoices) -> tuple[Sheet, list[Survey]]:
    """Return the rows that have a class, with their format settled, and each column's survey."""
    named: dict[Use, list[str]] = {
        "numeric": choices.numeric,
        "categorical": choices.categorical,
        "verbatim": choices.verbatim,
        "id": choices.ids,
        "ignored": choices.ignore,
    }
    uses = {sheet.find(name): use for use, names in named.items() for name in names}
    surveys = {}
    if choices.class_column is not None:
        name = sheet.find(choices.class_column)
        sheet, surveys[name] = _survey_class(sheet, name, uses.get(name))
        uses[name] = "class"
    maybe_ordered = sheet.columns.keys() - sheet.labelled - uses.keys()
    sheet = sheet.settle(n for n in sheet.columns if n in maybe_ordered or uses.get(n) == "numeric")
    others = [name for name in sheet.columns if name not in surveys]
    # A lone column that counts up is what the user means to learn from.
    is_alone = sum(uses.get(name) in (None, *INPUTS) for name in others) == 1
    surveys |= {name: _survey_input(sheet, name, uses.get(name), is_alone) for name in others}
    return sheet, [surveys[name] for name in sheet.columns]


def read_content(sheet: Sheet, name: str, use: Use | None = None) -> Numbers | Categories:
    """Unless `use` says otherwise, a column is ordered if most of its cells are."""
    cells = sheet.columns[name]
    if use == "numeric":
        return read_numbers(sheet, name)
    if use not in ("class", "categorical", "verbatim") and name not in sheet.labelled:
        numbers = read_numbers(sheet, name)
        strays = len(numbers.strays)
        # A few texts such as "1 year" and "2 years" are categories, and not values with typos.
        is_worded = strays and numbers.form != PLAIN and len(distinct(cells)[0]) <= FEW_CATEGORIES
        if np.isfinite(numbers.values).sum() > strays and not is_worded:
            return numbers
    return read_labels(cells, verbatim=use == "verbatim" or name in sheet.labelled)


def _survey(sheet: Sheet, name: str, use: Use | None) -> Survey:
    content = read_content(sheet, name, use)
    if isinstance(content, Numbers):
        gaps = np.isnan(content.values)
        count = len(np.unique(content.values[~gaps]))
        return Survey(name, use or "numeric", content, count, int(gaps.sum()))
    notes = []
    if content.merged:
        merges = ", ".join(f"{a!r} as {b!r}" for a, b in list(content.merged.items())[:4])
        notes.append(f"The column {name!r} counts {merges}. To keep them apart, {_AS_SPELT}.")
    if "NA" in content.names and use != "verbatim" and name not in sheet.labelled:
        notes.append(
            f"The column {name!r} counts 'NA' as a label. If it is a gap, add it to Also missing "
            "(`missing`)."
        )
    missing = int((content.codes < 0).sum())
    return Survey(name, use or "categorical", content, len(content.names), missing, notes=notes)


def _survey_class(sheet: Sheet, name: str, use: Use | None) -> tuple[Sheet, Survey]:
    survey = replace(_survey(sheet, name, use if use == "verbatim" else "class"), use="class")
    classes = survey.content
    assert isinstance(classes, Categories)
    if not survey.can_be_class:
        problem = (
            f"The class column {name!r} holds {survey.distinct:,} different values in "
            f"{survey.rows:,} rows. It needs two classes that repeat, or up to {MAX_ACTIONS}."
        )
        return sheet, replace(survey, problem=problem)
    labelled = classes.codes >= 0
    if survey.missing:
        first = np.flatnonzero(~labelled)[0]
        written = next(filter(None, sheet.columns[name][~labelled].tolist()), None)
        survey.notes.append(
            f"Rows without a class are left out: {survey.missing:,}, the first on line "
            f"{sheet.lines[first]}." + (f" If {written!r} is a class, {_AS_SPELT}." * bool(written))
        )
    sizes = np.bincount(classes.codes[labelled])
    if sizes.min() == 1:
        (line,) = sheet.lines[classes.codes == sizes.argmin()]
        lonely = classes.names[sizes.argmin()]
        survey.notes.append(f"The class {lonely!r} has only one row, on line {line}.")
    content = replace(classes, codes=classes.codes[labelled])
    return sheet.take(labelled), replace(survey, content=content)


def _survey_input(sheet: Sheet, name: str, use: Use | None, is_alone: bool) -> Survey:
    survey = _survey(sheet, name, use)
    content = survey.content
    if use is None and _is_id(survey, is_alone):
        return _left_out(survey, "id", "it looks like an ID")
    if use is None and (reason := _why_useless(sheet, survey)):
        return _left_out(survey, "ignored", reason)
    if survey.use not in INPUTS:
        return replace(survey, notes=[])
    if isinstance(content, Categories):
        if too_many_categories(survey.distinct, survey.rows):
            survey.notes.append(f"The rarer values of the column {name!r} count as {OTHER}.")
    elif len(content.strays) and use:
        count = len(content.strays)
        message = stray_message(sheet, name, content)
        survey.notes.append(f"{message} Such cells count as missing: {count:,}.")
    elif len(content.strays):
        problem = (
            f"{stray_message(sheet, name, content)} Choose that type (`numeric`), and such cells "
            "count as missing. Or choose Categories (`categorical`) or Left out (`ignore`)."
        )
        return replace(survey, problem=problem)
    return survey


def _left_out(survey: Survey, use: Use, reason: str) -> Survey:
    note = f"The column {survey.name!r} is left out: {reason}."
    if survey.distinct > 1:
        option = "numeric" if isinstance(survey.content, Numbers) else "categorical"
        note += f" To learn from it, choose its type (`{option}`)."
    return replace(survey, use=use, useless=reason, notes=[note])


def _why_useless(sheet: Sheet, survey: Survey) -> str | None:
    if not survey.distinct:
        return "it is empty"
    if survey.distinct == 1 and not survey.missing:
        return "it has the same value in every row"
    if isinstance(survey.content, Categories) and too_many_categories(survey.distinct, survey.rows):
        return f"it holds {survey.distinct:,} different texts, too many for categories"
    return "it has no name" if survey.name in sheet.unnamed else None


def _is_id(survey: Survey, is_alone: bool) -> bool:
    """By its name, or by values that never repeat: short texts, or whole numbers that count up."""
    content = survey.content
    is_unique = survey.distinct == survey.rows
    if isinstance(content, Numbers) and (content.form != PLAIN or (content.values % 1 > 0).any()):
        return False
    if _ID_NAME.search(survey.name):
        return is_unique or survey.distinct > FEW_CATEGORIES
    if not is_unique or survey.rows <= FEW_CATEGORIES:
        return False
    if isinstance(content, Categories):
        return max(map(len, content.names)) <= _LONGEST_ID
    counts_up = np.ptp(content.values) < 2 * survey.rows and not is_alone
    return bool(counts_up or _COUNTER_NAME.search(survey.name))
