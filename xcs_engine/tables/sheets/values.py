"""What a column's text means: numbers, categories, or nothing that can be learned from."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xcs_engine.tables.sheets.columns import Column, NumericColumn, Reals
from xcs_engine.tables.sheets.limits import MAX_CATEGORIES, MAX_NAME_LENGTH, TableError
from xcs_engine.tables.sheets.numbers import parse_number
from xcs_engine.tables.sheets.sheet import Cells, Sheet

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"})
# A dash is a gap among numbers, but among categories it is often the opposite of "+".
_MISSING_NUMBER = MISSING | {"-", "–", "—", "."}
_LONGEST_MISSING = max(map(len, _MISSING_NUMBER))
_FEW_CATEGORIES = 20


@dataclass(frozen=True)
class Numbers:
    values: NDArray[np.float64]
    """NaN where a value is missing or is not a number."""
    strays: NDArray[np.intp]
    """The rows that hold something other than a number or a gap."""


@dataclass(frozen=True)
class Categories:
    names: list[str]
    """In sorted order."""
    codes: NDArray[np.intp]
    """Each row's index into `names`, or -1 where the value is missing."""


def read_numbers(sheet: Sheet, name: str) -> Numbers:
    cells, decimal = sheet.columns[name], sheet.decimal or "."
    with suppress(ValueError):
        return _read_plain_numbers(cells, decimal)
    texts = cells.tolist()
    meanings = {
        text: np.nan if text in _MISSING_NUMBER else parse_number(text, decimal)
        for text in set(texts)
    }
    numbers = [meanings[text] for text in texts]
    strays = np.flatnonzero([number is None for number in numbers])
    return Numbers(np.array(numbers, np.float64), strays)


def _read_plain_numbers(cells: Cells, decimal: str) -> Numbers:
    """The common case, ten times as fast. Raises ValueError for anything else."""
    # Python would read 1_2 as 12, and 1.234 as a fraction even where it means thousands.
    if (np.strings.find(cells, "_" if decimal == "." else ".") >= 0).any():
        raise ValueError
    if decimal == ",":
        cells = np.strings.replace(cells, ",", ".")
    values = np.full(len(cells), np.nan)
    filled = np.strings.str_len(cells) > _LONGEST_MISSING
    filled[~filled] = [text not in _MISSING_NUMBER for text in cells[~filled].tolist()]
    values[filled] = cells[filled].astype(np.float64)
    if not np.isfinite(values[filled]).all():
        raise ValueError
    return Numbers(values, np.empty(0, np.intp))


def read_categories(sheet: Sheet, name: str) -> Categories:
    texts = sheet.columns[name].tolist()
    # One gap in a column of codes is enough for many programs to write 2 as 2.0.
    name_of = {text: re.sub(r"^(-?\d+)[.,]0$", r"\1", text) for text in set(texts) - MISSING}
    names = sorted(set(name_of.values()), key=_numbers_first)
    places = {each: code for code, each in enumerate(names)}
    code_of = {text: places[each] for text, each in name_of.items()}
    return Categories(names, np.array([code_of.get(text, -1) for text in texts], np.intp))


def _numbers_first(text: str) -> tuple[float, str]:
    """Put 2 before 10."""
    number = parse_number(text, ".")
    return np.inf if number is None else number, text


def too_many_categories(count: int, rows: int) -> bool:
    """Whether values repeat so seldom that they must be names, IDs or measurements."""
    return count > min(MAX_CATEGORIES, max(_FEW_CATEGORIES, rows // 2))


def stray_message(sheet: Sheet, name: str, numbers: Numbers) -> str:
    row = numbers.strays[0]
    return (
        f"Line {sheet.lines[row]} has {str(sheet.columns[name][row])!r:.60} in the column "
        f"{name!r:.60}, which holds numbers."
    )


def require_numbers(sheet: Sheet, name: str) -> NDArray[np.float64]:
    numbers = read_numbers(sheet, name)
    if len(numbers.strays):
        raise TableError(f"{stray_message(sheet, name, numbers)} Correct or empty that cell.")
    return numbers.values


def encode_column(sheet: Sheet, column: Column) -> Reals:
    """Find the sheet's column of that name, and put its values on the column's scale."""
    name = sheet.find(column.name)
    if isinstance(column, NumericColumn):
        return column.encode(require_numbers(sheet, name))
    categories = read_categories(sheet, name)
    return column.encode(categories.names, categories.codes)


@dataclass(frozen=True)
class Survey:
    """What one column holds."""

    content: Numbers | Categories
    distinct: int
    missing: int
    useless: str | None = None
    """Why nothing can be learned from it."""
    problem: str | None = None
    """What the user must settle before it can be used."""


def survey(sheet: Sheet, name: str, *, categorical: bool = False) -> Survey:
    if not categorical:
        numbers = read_numbers(sheet, name)
        present = numbers.values[~np.isnan(numbers.values)]
        if len(present) > len(numbers.strays):
            distinct = len(np.unique(present))
            missing = len(sheet.lines) - len(present) - len(numbers.strays)
            problem = None
            if len(numbers.strays):
                problem = (
                    f"{stray_message(sheet, name, numbers)} Correct the cell, leave the column "
                    "out, or read it as categories."
                )
            return Survey(numbers, distinct, missing, _never_varies(distinct, missing), problem)

    categories = read_categories(sheet, name)
    distinct, missing = len(categories.names), int((categories.codes < 0).sum())
    useless = _never_varies(distinct, missing)
    if too_many_categories(distinct, len(sheet.lines)):
        useless = f"it holds {distinct:,} different texts, too many for categories"
    elif any(len(text) > MAX_NAME_LENGTH for text in categories.names):
        useless = f"it holds text longer than {MAX_NAME_LENGTH} characters"
    return Survey(categories, distinct, missing, useless)


def _never_varies(distinct: int, missing: int) -> str | None:
    if not distinct:
        return "it is empty"
    return "it has the same value in every row" if distinct == 1 and not missing else None
