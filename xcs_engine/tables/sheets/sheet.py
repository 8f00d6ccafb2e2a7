"""A file as named columns of text. What the text means is decided elsewhere."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, compress, count, islice

import numpy as np
from numpy.typing import NDArray

from xcs_engine.errors import suggest
from xcs_engine.tables.sheets.cells.dates import find_date_order
from xcs_engine.tables.sheets.cells.numbers import find_decimal_mark
from xcs_engine.tables.sheets.cells.text import BLOCK_ROWS, FORMULA_ERROR, Cells, loosely
from xcs_engine.tables.sheets.files import layout
from xcs_engine.tables.sheets.files.arff import is_arff, read_arff
from xcs_engine.tables.sheets.files.delimited import read_delimited
from xcs_engine.tables.sheets.files.grid import Grid, Row
from xcs_engine.tables.sheets.files.workbooks import is_workbook, read_workbook
from xcs_engine.tables.sheets.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_NAME_LENGTH,
    TableError,
    check_size,
)
from xcs_engine.tables.sheets.options import DateOrder, DecimalMark, Encoding, FileFormat

_HEAD_ROWS = 200


class EncodingError(TableError):
    """The file is not text in the encoding that was tried."""


@dataclass(frozen=True)
class Sheet:
    columns: dict[str, Cells]
    lines: NDArray[np.int64]
    """The line of the file that each row came from."""
    decimal: DecimalMark | None
    """None until it is given or settled, and after that if no number has a fraction."""
    notes: list[str]
    """What was skipped, in sentences for the user."""
    date_order: DateOrder | None = None
    delimiter: str = ""
    labelled: frozenset[str] = frozenset()
    """The columns that the file declares to hold labels."""
    unnamed: frozenset[str] = frozenset()
    """The columns whose names are made up, as the header has none for them."""

    def settle(self, names: Iterable[str], usual: FileFormat | None = None) -> "Sheet":
        """Find the decimal mark and the date order from these columns. `usual` settles a doubt."""
        usual, columns = usual or FileFormat(), [self.columns[name] for name in names]
        return replace(
            self,
            decimal=self.decimal or find_decimal_mark(columns, self.delimiter, usual.decimal),
            date_order=self.date_order or find_date_order(columns, usual.date_order),
        )

    def take(self, rows: NDArray[np.bool_]) -> "Sheet":
        if rows.all():
            return self
        kept = rows.tolist()
        columns = {name: Cells(compress(cells, kept)) for name, cells in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[rows])

    def find(self, name: str) -> str:
        """Return the file's spelling of a column's name, or say which columns there are."""
        if name in self.columns:
            return name
        for candidate in self.columns:
            if loosely(candidate) == loosely(name):
                return candidate
        raise TableError(
            f"The file has no column {name!r:.60}. {suggest(name, self.columns, 'It has'):.400} "
            "If its names are misread, set Delimiter (`delimiter`) or Header line (`header_line`)."
        )


def read_sheet(content: bytes, file_format: FileFormat | None = None) -> Sheet:
    file_format = file_format or FileFormat()
    return lay_out(read_grid(content, file_format), file_format)


def read_grid(content: bytes, file_format: FileFormat) -> Grid:
    """The kind of file is told by its content, since an upload has no name."""
    if is_workbook(content):
        return read_workbook(content, file_format, MAX_CELLS)
    text = _decode(content, file_format.encoding)
    return read_arff(text) if is_arff(text) else read_delimited(text, file_format, MAX_CELLS)


def _decode(content: bytes, encoding: Encoding) -> str:
    try:
        text = content.decode("utf-8-sig" if encoding == "utf-8" else encoding)
    except UnicodeError as error:
        raise EncodingError(
            f"The file is not {encoding} text, nor a workbook. Choose its Encoding (`encoding`)."
        ) from error
    # macOS stores an accent apart from its letter, which would make two classes of one.
    return unicodedata.normalize("NFC", text)


def lay_out(
    grid: Grid, file_format: FileFormat, most_cells: int | None = None, may_be_empty: bool = False
) -> Sheet:
    notes, rows, header = list(grid.notes), grid.rows, grid.names
    if header is None:
        head = list(islice(rows, _HEAD_ROWS))
        header, head = layout.split_header(head, file_format.header_line, notes)
        rows = layout.body_rows(chain(head, rows), header, file_format.skip_ragged, notes)
    lines, cells = _read_body(rows, len(header), most_cells or MAX_CELLS, file_format.missing)
    if not len(lines) and not may_be_empty:
        raise TableError("The file has column names but no rows below them.")
    names = _name_columns(header, cells, notes)
    _note_errors(lines, cells, notes)
    return Sheet(
        {name: cells[at] for at, name in names.items()},
        lines,
        grid.decimal or file_format.decimal,
        notes,
        file_format.date_order or grid.date_order,
        grid.delimiter if len(header) > 1 else "",
        labelled=frozenset(name for at, name in names.items() if at in grid.labelled),
        unnamed=frozenset(name for at, name in names.items() if not header[at].strip()),
    )


def _read_body(
    rows: Iterator[Row], width: int, most_cells: int, missing: list[str]
) -> tuple[NDArray[np.int64], list[Cells]]:
    if width > MAX_COLUMNS:
        raise TableError(f"The table has {width:,} columns. The limit is {MAX_COLUMNS:,}.")
    lines: list[int] = []
    columns, gaps = [Cells() for _ in range(width)], set(map(str.strip, missing))
    while block := list(islice(rows, BLOCK_ROWS)):
        lines += [line for line, _ in block]
        check_size(len(lines) * width, most_cells)
        texts = list(map(str.strip, chain.from_iterable(cells for _, cells in block)))
        if gaps:
            texts = ["" if text in gaps else text for text in texts]
        for at, column in enumerate(columns):
            column.add_block(texts[at::width])
    return np.array(lines, np.int64), columns


def _name_columns(header: list[str], cells: list[Cells], notes: list[str]) -> dict[int, str]:
    """By position, a different name for each column that has a name or a value."""
    names: dict[int, str] = {}
    for at, text in enumerate(header):
        given = " ".join(text.split())[:MAX_NAME_LENGTH]
        if not given and not any(cells[at]):
            continue
        name = first = given or f"column {at + 1}"
        numbers = count(2)
        while name in names.values():
            name = f"{first[: MAX_NAME_LENGTH - len(' (1000)')]} ({next(numbers)})"
        if name != first:
            notes.append(f"Two columns are named {first!r}. Column {at + 1} is called {name!r}.")
        names[at] = name
    return names


def _note_errors(lines: NDArray[np.int64], columns: list[Cells], notes: list[str]) -> None:
    suspects = (found for cells in columns for found in cells.holding("#", ":"))
    if errors := [(lines[row], text) for row, text in suspects if FORMULA_ERROR.fullmatch(text)]:
        line, text = min(errors, key=lambda error: error[0])
        notes.append(
            f"Cells with a formula's error count as missing: {len(errors):,}, the first {text} on "
            f"line {line}."
        )
