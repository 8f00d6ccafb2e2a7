"""Weka's ARFF files, which declare each column's name and type."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import arff

from xcs_engine.tables.sheets.files.grid import Grid, Row
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import DateOrder

_START = re.compile(r"\s*+(%[^\r\n]*+\s*+)*+@relation\s", re.IGNORECASE)
_DATE = re.compile(r"""(@attribute ('[^']*'|"[^"]*"|\S+)\s+)date\b\W*(.?).*""", re.IGNORECASE)
_ORDERS: dict[str, DateOrder] = {"d": "dmy", "M": "mdy", "y": "ymd"}
_FAULTS = {
    arff.BadNominalValue: "has a value that its @attribute line does not list",
    arff.BadNumericalValue: "has text where its @attribute line declares a number",
    arff.BadDataFormat: "does not have one value for each @attribute line",
}


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str) -> Grid:
    lines = _Lines(text)
    with lines.blamed():
        relation = arff.load(lines, return_type=arff.DENSE_GEN)
    names, types = zip(*relation["attributes"], strict=True)
    return Grid(
        _rows(relation["data"], lines),
        names=list(names),
        decimal=".",
        date_order=lines.date_order,
        labelled=frozenset(at for at, each in enumerate(types) if isinstance(each, list)),
    )


class _Lines:
    """Counts the lines that the library takes. It has no dates, so it gets them as strings."""

    def __init__(self, text: str) -> None:
        self._stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
        self.number = 0
        self.date_order: DateOrder | None = None

    def __iter__(self) -> Iterator[str]:
        for line in self._stream:
            self.number += 1
            text = re.sub(r"^(@\w+)\s+", r"\1 ", line.strip())
            if date := _DATE.match(text):
                self.date_order = self.date_order or _ORDERS.get(date[3])
                text = f"{date[1]}string"
            yield text

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (arff.ArffException, ValueError, OverflowError, csv.Error) as error:
            fault = _FAULTS.get(type(error), "does not follow the ARFF format")
            raise TableError(f"Line {self.number} {fault}. Correct it in the file.") from error


def _rows(data: Iterator[list[Any]], lines: _Lines) -> Iterator[Row]:
    with lines.blamed():
        for values in data:
            yield lines.number, [_as_text(value) for value in values]


def _as_text(value: str | float | None) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value).replace("\0", "\ufffd")
