"""Columns of text, and the texts that stand for a missing value."""

import re
import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[Any]
"""Text in NumPy's `StringDType`, which takes a quarter of the memory of Python's strings."""

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "#NV", "NaN", "nan", "NULL", "null"})
# A dash is a gap among numbers, but among categories it is often the opposite of "+".
MISSING_NUMBER = MISSING | {"-", "–", "—", "."}
FORMULA_ERROR = re.compile(r"#[A-Z/0]{3,9}[!?]|(Err|Fehler):\d{3}")


def as_cells(texts: Any) -> Cells:
    return np.array(texts, np.dtypes.StringDType())


def is_gap(text: str, gaps: frozenset[str] = MISSING) -> bool:
    return text in gaps or bool(FORMULA_ERROR.fullmatch(text))


def distinct(cells: Cells) -> tuple[list[str], NDArray[np.intp]]:
    """Each text once, and each cell's index among them."""
    texts = cells.tolist()
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    return list(places), np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))


def sample(cells: Cells, size: int = 200) -> list[str]:
    """Some of the filled cells, from all over the column."""
    filled = np.flatnonzero(cells != "")
    texts = cells[filled[:: len(filled) // size + 1]].tolist()
    return [text for text in texts if not is_gap(text, MISSING_NUMBER)]


def loosely(text: str) -> str:
    """Drop the differences that a reader overlooks."""
    return unicodedata.normalize("NFKC", text).casefold().strip()
