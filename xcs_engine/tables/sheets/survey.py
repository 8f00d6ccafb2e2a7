"""What each column of a sheet is for: the class, a weight, an input, an ID, or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from typing import Literal

import numpy as np

from xcs_engine.limits import MAX_ACTIONS, MAX_TARGET
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.cells.labels import (
    FEW_CATEGORIES,
    OTHER,
    Categories,
    read_labels,
    too_many_categories,
)
from xcs_engine.tables.sheets.cells.text import Cells
from xcs_engine.tables.sheets.columns import Reals
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.meanings import can_be_class, is_id, is_measured
from xcs_engine.tables.sheets.options import ColumnChoices, DecimalMark
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.values import Numbers, read_numbers, stray_message

Use = Literal["class", "weight", "numeric", "categorical", "verbatim", "id", "ignored"]
INPUTS = ("numeric", "categorical", "verbatim")

_ORDERED = ("numeric", "weight")
# A target with more different numbers than this needs no word on why they are not classes.
_PLAINLY_MEASURED = 100
_COLUMNS_CONSULTED = 30
_AS_SPELT = "choose the type As spelt (`verbatim`)"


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
        return can_be_class(self.distinct, self.content.rows)


def survey_sheet(sheet: Sheet, choices: ColumnChoices) -> tuple[Sheet, list[Survey]]:
    """Return the rows that count, with their format settled, and each column's survey."""
    named: dict[Use, list[str]] = {
        "numeric": choices.numeric,
        "categorical": choices.categorical,
        "verbatim": choices.verbatim,
        "id": choices.ids,
        "ignored": choices.ignore,
    }
    uses = {sheet.find(name): use for use, names in named.items() for name in names}
    weights, classes = (
        None if name is None else sheet.find(name)
        for name in (choices.weight_column, choices.class_column)
    )
    if weights and weights == classes:
        raise TableError("The class column cannot also hold Row weights (`weight_column`).")
    read_as = uses.get(classes or "")
    is_number = bool(classes) and holds_measurements(sheet, classes or "", read_as)
    uses |= {classes: "class"} if classes else {}
    uses |= {weights: "weight"} if weights else {}
    sheet = sheet.settle(
        name
        for name in sheet.columns
        if _may_be_ordered(sheet, name, uses.get(name)) or (is_number and name == classes)
    )

    surveys = {}
    if weights:
        sheet = _weighty_rows(sheet, weights)
    if classes and is_number:
        sheet, surveys[classes] = _survey_target(sheet, classes, read_as == "numeric")
    elif classes:
        sheet, surveys[classes] = _survey_class(sheet, classes, read_as == "verbatim")
    others = [name for name in sheet.columns if name not in surveys]
    is_alone = sum(uses.get(name) in (None, *INPUTS) for name in others) == 1
    surveys |= {name: _survey_input(sheet, name, uses.get(name), is_alone) for name in others}
    return sheet, [surveys[name] for name in sheet.columns]


def holds_measurements(sheet: Sheet, name: str, use: Use | None = None) -> bool:
    """Whether predicting this column is a regression. Its file's format need not be settled."""
    if use in INPUTS:
        return use == "numeric"
    return any(
        is_measured(name, numbers, _other_numbers(sheet, name))
        for numbers in _readings_as_numbers(sheet, name)
    )


def _readings_as_numbers(sheet: Sheet, name: str) -> Iterator[Numbers]:
    """One for each format that the file may turn out to have, and in which it holds numbers."""
    for decimal, order in ((sheet.decimal or ".", "dmy"), (sheet.decimal or ",", "mdy")):
        trial = replace(sheet, decimal=decimal, date_order=sheet.date_order or order)  # type: ignore[arg-type]
        if isinstance(content := read_content(trial, name), Numbers):
            yield content


def _other_numbers(sheet: Sheet, target: str) -> Iterator[Reals]:
    """From columns that are spread over the table, since an image's first are often blank."""
    names = [name for name in sheet.columns if name != target]
    for name in names[:: 1 + len(names) // _COLUMNS_CONSULTED]:
        yield from (numbers.values for numbers in islice(_readings_as_numbers(sheet, name), 1))


def _may_be_ordered(sheet: Sheet, name: str, use: Use | None) -> bool:
    return use in _ORDERED or (use is None and name not in sheet.labelled)


def read_content(sheet: Sheet, name: str, use: Use | None = None) -> Numbers | Categories:
    """Unless `use` says otherwise, a column is ordered if most of its cells are."""
    cells = sheet.columns[name]
    if use in _ORDERED:
        return read_numbers(sheet, name)
    if use in (None, "id", "ignored") and name not in sheet.labelled:
        numbers = read_numbers(sheet, name)
        strays = len(numbers.strays)
        # A few texts such as "1 year" and "2 years" are categories, and not values with typos.
        is_worded = strays and numbers.form != PLAIN and len(cells.distinct()[0]) <= FEW_CATEGORIES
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


def _weighty_rows(sheet: Sheet, name: str) -> Sheet:
    """A weight that is wrong is left for the column's survey to find."""
    numbers = read_numbers(sheet, name)
    weightless = np.isnan(numbers.values) | (numbers.values == 0)
    weightless[numbers.strays] = False
    if not weightless.any() or weightless.all():
        return sheet
    note = (
        f"Rows whose weight is 0 or missing are left out: {weightless.sum():,}, the first on line "
        f"{sheet.lines[weightless.argmax()]}."
    )
    return replace(sheet.take(~weightless), notes=[*sheet.notes, note])


def _weight_problem(sheet: Sheet, name: str, weights: Numbers) -> str | None:
    wrong = ~(weights.values > 0) | (weights.form.kind == "date")
    if not wrong.any():
        return None
    row = wrong.argmax()
    return (
        f"Line {sheet.lines[row]} has the weight {sheet.columns[name][row]!r:.60}, which is "
        "not a number above 0. Add it to Also missing (`missing`), or change Row weights "
        "(`weight_column`)."
    )


def _survey_class(sheet: Sheet, name: str, is_verbatim: bool) -> tuple[Sheet, Survey]:
    survey = replace(_survey(sheet, name, "verbatim" if is_verbatim else "class"), use="class")
    classes = survey.content
    assert isinstance(classes, Categories)
    if not survey.can_be_class:
        problem = f"The class column {name!r} needs two classes or more, and has {survey.distinct}."
        if survey.distinct > 1:
            problem = (
                f"The class column {name!r} holds {survey.distinct:,} different values in "
                f"{classes.rows:,} rows. Choose one of classes that repeat, {MAX_ACTIONS} at most."
            )
        return sheet, replace(survey, problem=problem)
    labelled = classes.codes >= 0
    if survey.missing:
        first = np.flatnonzero(~labelled)[0]
        written = next(filter(None, compress(sheet.columns[name], ~labelled)), None)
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


def _survey_target(sheet: Sheet, name: str, is_chosen: bool) -> tuple[Sheet, Survey]:
    survey = replace(_survey(sheet, name, "numeric"), use="class")
    numbers = survey.content
    assert isinstance(numbers, Numbers)
    known, problem = ~np.isnan(numbers.values), None
    if not known.any():
        problem = f"The column {name!r} holds no numbers. Read it as a Class (`categorical`)."
    elif len(numbers.strays) and not is_chosen:
        problem = (
            f"{stray_message(sheet, name, numbers)} Read it as a Number (`numeric`), and such rows "
            "are left out."
        )
    elif np.nanmax(np.abs(numbers.values)) > MAX_TARGET / 2:
        problem = f"The column {name!r} goes beyond ±{MAX_TARGET / 2:g}. Use a larger unit."
    if problem:
        return sheet, replace(survey, problem=problem)
    if survey.missing:
        survey.notes.append(
            f"Rows without a value of {name!r} are left out: {survey.missing:,}, the first on line "
            f"{sheet.lines[known.argmin()]}."
        )
    if survey.can_be_class and survey.distinct <= _PLAINLY_MEASURED and not is_chosen:
        survey.notes.append(
            f"The column {name!r} is predicted as a number. If its {survey.distinct} values are "
            "only labels, read it as a Class (`categorical`)."
        )
    return sheet.take(known), replace(survey, content=Numbers(numbers.values[known], numbers.form))


def _survey_input(sheet: Sheet, name: str, use: Use | None, is_alone: bool) -> Survey:
    survey = _survey(sheet, name, use)
    content = survey.content
    if use is None and (problem := _other_decimal_mark(sheet, survey)):
        return replace(survey, problem=problem)
    if use is None and is_id(name, content, survey.distinct, is_alone):
        return _left_out(survey, "id", "it looks like an ID")
    if use is None and (reason := _why_useless(sheet, survey)):
        return _left_out(survey, "ignored", reason)
    if use == "weight" and isinstance(content, Numbers):
        return replace(survey, problem=_weight_problem(sheet, name, content))
    if survey.use not in INPUTS:
        return replace(survey, notes=[])
    if isinstance(content, Categories):
        if too_many_categories(survey.distinct, survey.content.rows):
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


def _other_decimal_mark(sheet: Sheet, survey: Survey) -> str | None:
    """Such numbers would be left out as texts. A few different ones may well be labels."""
    if isinstance(survey.content, Numbers) or survey.distinct <= FEW_CATEGORIES:
        return None
    other: DecimalMark = "." if sheet.decimal == "," else ","
    sample = {survey.name: Cells(sheet.columns[survey.name].sample())}
    trial = replace(sheet, columns=sample, decimal=other)
    if not isinstance(read_content(trial, survey.name), Numbers):
        return None
    return (
        f"The column {survey.name!r:.60} has {other!r} as its decimal mark, but the file is read "
        f"with {sheet.decimal or '.'!r}. Give all its columns the same Decimal mark (`decimal`), "
        f"or choose Left out (`ignore`). If these are labels, {_AS_SPELT}."
    )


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
    if isinstance(survey.content, Categories) and too_many_categories(
        survey.distinct, survey.content.rows
    ):
        return f"it holds {survey.distinct:,} different texts, too many for categories"
    return "it has no name" if survey.name in sheet.unnamed else None
