"""A CSV or TSV file as named columns of text. What the text means is decided elsewhere."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from xcs_engine.errors import suggest
from xcs_engine.tables.sheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_NAME_LENGTH, TableError
from xcs_engine.tables.sheets.numbers import AmbiguousNumberError, find_decimal_mark
from xcs_engine.tables.sheets.options import DecimalMark, Delimiter, FileFormat

Cells = NDArray[Any]
"""Text in NumPy's `StringDType`, which takes a quarter of the memory of Python's strings."""

Row = tuple[int, list[str]]
"""A line number and its cells."""

_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 20_000
_CELLS_PER_BATCH = 200_000

# The usual limit is below the size of a wide table's spec, which an exported population holds.
csv.field_size_limit(2**24)


@dataclass(frozen=True)
class Sheet:
    columns: dict[str, Cells]
    lines: NDArray[np.int64]
    """The line of the file that each row came from."""
    decimal: DecimalMark | None
    """None until it is given or settled, and after that if no number has a fraction."""
    notes: list[str]
    """What was skipped, in sentences for the user."""
    delimiter: str = ","

    def settle_decimal(self, names: Iterable[str], usual: DecimalMark | None = None) -> "Sheet":
        """Find the decimal mark from every cell of these columns. `usual` settles a doubt."""
        if self.decimal:
            return self
        marked = (_with_marks(self.columns[name]) for name in names)
        try:
            return replace(self, decimal=find_decimal_mark(marked, self.delimiter))
        except AmbiguousNumberError:
            if usual is None:
                raise
            return replace(self, decimal=usual)

    def find(self, name: str) -> str:
        """Return the file's spelling of a column's name, or say which columns there are."""
        if name in self.columns:
            return name
        for candidate in self.columns:
            if loosely(candidate) == loosely(name):
                return candidate
        raise TableError(
            f"The file has no column {name!r:.60}. {suggest(name, self.columns):.400} "
            "If its names are misread, set delimiter or header_line."
        )


def _with_marks(cells: Cells) -> Iterator[str]:
    return iter(cells[(np.strings.find(cells, ",") >= 0) | (np.strings.find(cells, ".") >= 0)])


def loosely(text: str) -> str:
    """Drop the differences that a reader overlooks."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def read_sheet(content: bytes, file_format: FileFormat | None = None) -> Sheet:
    file_format = file_format or FileFormat()
    encoding = file_format.encoding
    try:
        text = content.decode("utf-8-sig" if encoding == "utf-8" else encoding)
    except UnicodeError as error:
        raise TableError(
            f"The file is not {encoding} text. Save it as CSV UTF-8, not as a workbook, or choose "
            "its encoding."
        ) from error
    return parse_sheet(text, file_format, MAX_CELLS)


def parse_sheet(
    text: str, file_format: FileFormat, most_cells: int, may_be_empty: bool = False
) -> Sheet:
    # macOS stores an accent apart from its letter, which would make two classes of one.
    text = unicodedata.normalize("NFC", text)
    delimiter = file_format.delimiter or _find_delimiter(text)
    _check_size(text.count(delimiter), most_cells)  # at once, for a file that is far too large
    rows = _filled_rows(text, delimiter)
    sample = list(islice(rows, _SAMPLE_ROWS))
    notes: list[str] = []

    header, sample = _split_header(sample, file_format.header_line, notes)
    body = _body_rows(chain(sample, rows), header, notes)
    lines, cells = _read_body(body, len(header), most_cells)
    if not len(lines) and not may_be_empty:
        raise TableError("The file has column names but no rows below them.")
    columns = {}
    for position, name in enumerate(header):
        if name in columns:
            raise TableError(
                f"Two columns are named {name!r:.60}. Rename one, or, if the file has no column "
                "names, set header_line to 0."
            )
        if len(name) > MAX_NAME_LENGTH:
            raise TableError(
                f"The name of column {position + 1} is over {MAX_NAME_LENGTH} characters."
            )
        if name:
            columns[name] = cells[:, position]
        elif (cells[:, position] != "").any():
            notes.append(f"Column {position + 1} has no name, so it is left out.")
    return Sheet(columns, lines, file_format.decimal, notes, delimiter)


def _check_size(cells: int, most_cells: int) -> None:
    if cells > most_cells:
        raise TableError(f"The table has more than {most_cells:,} cells, which is the limit.")


def _find_delimiter(text: str) -> str:
    import clevercsv  # Slow to import, and the server loads this module before its first page.

    sample = text[:_SAMPLE_CHARACTERS]
    if len(text) > len(sample):
        sample = sample.rpartition("\n")[0] or sample
    try:
        dialect = clevercsv.Detector().detect(sample, delimiters=get_args(Delimiter))
    except clevercsv.Error as error:
        raise TableError(f"The file cannot be read as CSV: {error}.") from error
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def _filled_rows(text: str, delimiter: str) -> Iterator[Row]:
    # StringIO would hold four bytes a character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                _check_line_breaks(line, cells, delimiter)
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(f"Line {line} cannot be read: {error}. Is a quote left open?") from error


def _check_line_breaks(line: int, cells: list[str], delimiter: str) -> None:
    """Two lone quotes, such as ditto marks, make one cell of all the rows between them."""
    for cell in cells:
        breaks = len(f"{cell}.".splitlines()) - 1
        if breaks and cell.count(delimiter) == breaks * (len(cells) - 1) > 0:
            raise TableError(
                f"A quote on line {line} takes in the rows down to line {line + breaks}. Remove it."
            )


def _count_filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _split_header(
    sample: list[Row], header_line: int | None, notes: list[str]
) -> tuple[list[str], list[Row]]:
    """Return the column names and the rows below them."""
    if not sample:
        raise TableError("The file is empty, or has separators but no values.")
    if header_line == 0:
        width = Counter(len(cells) for _, cells in sample).most_common(1)[0][0]
        return [f"column {position + 1}" for position in range(width)], sample

    if header_line is None:
        # A title or a note above the table fills few of the table's columns.
        usual = Counter(_count_filled(cells) for _, cells in reversed(sample)).most_common(1)[0][0]
        position = next(i for i, row in enumerate(sample) if 2 * _count_filled(row[1]) > usual)
    else:
        position = next((i for i, row in enumerate(sample) if row[0] == header_line), -1)
        if position < 0:
            raise TableError(f"header_line is {header_line}, but that line is empty.")
    line, cells = sample[position]
    names = [" ".join(cell.split()) for cell in cells]
    if header_line is None and any(_is_fraction(name) for name in names):
        raise TableError(
            f"Line {line} holds numbers where the column names should be. Set header_line to 0 if "
            f"the file has no names, or to {line} if these are the names."
        )
    if position:
        notes.append(f"The column names are on line {line}. What is above them is skipped.")
    return names, sample[position + 1 :]


def _is_fraction(name: str) -> bool:
    whole, _, fraction = name.replace(",", ".").lstrip("-").partition(".")
    return whole.isdecimal() and fraction.isdecimal()


def _read_body(rows: Iterator[Row], width: int, most_cells: int) -> tuple[NDArray[np.int64], Cells]:
    if width > MAX_COLUMNS:
        raise TableError(f"The table has {width:,} columns. The limit is {MAX_COLUMNS:,}.")
    lines: list[int] = []
    batches = [np.empty((0, width), np.dtypes.StringDType())]
    while batch := list(islice(rows, _CELLS_PER_BATCH // width)):
        lines += [line for line, _ in batch]
        _check_size(len(lines) * width, most_cells)
        text = np.array([cells for _, cells in batch], np.dtypes.StringDType())
        batches.append(np.strings.strip(text))
    return np.array(lines, np.int64), np.concatenate(batches)


def _body_rows(rows: Iterator[Row], header: list[str], notes: list[str]) -> Iterator[Row]:
    """Skip a header that comes again, and lines of text below the table."""
    width = len(header)
    footnotes: list[Row] = []
    repeats = []
    for line, cells in rows:
        if width > 1 and not any(map(str.strip, islice(cells, 1, None))):
            footnotes.append((line, cells))
        elif cells[0].strip() == header[0] and [cell.strip() for cell in cells] == header:
            repeats.append(line)
        else:
            # With a row below them, they were rows too.
            for row in (*footnotes, (line, cells)):
                yield _fit_width(*row, width)
            footnotes.clear()
    if repeats:
        notes.append(f"The column names come again, first on line {repeats[0]}, and are skipped.")
    if footnotes:
        notes.append(f"The table ends above line {footnotes[0][0]}. The text below it is skipped.")


def _fit_width(line: int, cells: list[str], width: int) -> Row:
    """Refuse a ragged row, whose values may have slid into the wrong columns."""
    if len(cells) < width:
        fault = f"{len(cells)} of the table's {width} columns. Look for a stray quote there"
    elif any(map(str.strip, cells[width:])):
        fault = f"{len(cells)} values for {width} columns. Quote a value that holds the separator"
    else:
        return line, cells[:width]
    raise TableError(f"Line {line} has {fault}, or set header_line if the names were misread.")
