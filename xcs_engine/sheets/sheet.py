"""A CSV or TSV file as named columns of text. What the text means is decided elsewhere."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from xcs_engine.errors import suggest
from xcs_engine.sheets.limits import MAX_CELLS, MAX_COLUMNS, MAX_NAME_LENGTH, TableError
from xcs_engine.sheets.numbers import find_decimal_mark
from xcs_engine.sheets.options import DecimalMark, Delimiter, FileFormat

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
    decimal: DecimalMark
    notes: list[str]
    """What was skipped, in sentences for the user."""

    def find(self, name: str) -> str:
        """Return the file's spelling of a column's name, or say which columns there are."""
        if name in self.columns:
            return name
        for candidate in self.columns:
            if loosely(candidate) == loosely(name):
                return candidate
        raise TableError(f"The file has no column {name!r:.60}. {suggest(name, self.columns):.400}")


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
    return parse_sheet(text, file_format)


def parse_sheet(text: str, file_format: FileFormat) -> Sheet:
    # macOS stores an accent apart from its letter, which would make two classes of one.
    text = unicodedata.normalize("NFC", text)
    delimiter = file_format.delimiter or _find_delimiter(text)
    _check_size(text.count(delimiter))  # at once, for a file that is far too large
    rows = _filled_rows(text, delimiter)
    sample = list(islice(rows, _SAMPLE_ROWS))
    notes: list[str] = []

    header, sample = _split_header(sample, file_format.header_line, notes)
    lines, cells = _read_body(chain(sample, rows), len(header), notes)
    decimal = file_format.decimal or find_decimal_mark(
        cells[:: -(-len(cells) // _SAMPLE_ROWS)].ravel().tolist(), delimiter
    )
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
    return Sheet(columns, lines, decimal, notes)


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise TableError(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")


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
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(f"Line {line} cannot be read: {error}. Is a quote left open?") from error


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


def _read_body(
    rows: Iterator[Row], width: int, notes: list[str]
) -> tuple[NDArray[np.int64], Cells]:
    if width > MAX_COLUMNS:
        raise TableError(f"The table has {width:,} columns. The limit is {MAX_COLUMNS:,}.")
    lines: list[int] = []
    batches = []
    rows = _fit_width(rows, width, notes)
    while batch := list(islice(rows, _CELLS_PER_BATCH // width)):
        lines += [line for line, _ in batch]
        _check_size(len(lines) * width)
        text = np.array([cells for _, cells in batch], np.dtypes.StringDType())
        batches.append(np.strings.strip(text))
    if not batches:
        raise TableError("The file has column names but no rows below them.")
    return np.array(lines), np.concatenate(batches)


def _fit_width(rows: Iterator[Row], width: int, notes: list[str]) -> Iterator[Row]:
    """Refuse ragged rows, whose values may have slid into the wrong columns."""
    footnote: Row | None = None
    for line, cells in rows:
        if len(cells) == 1 < width:
            footnote = footnote or (line, cells)
            continue
        if footnote:  # it had rows below it, so it was a broken row
            line, cells = footnote
        if len(cells) < width or any(map(str.strip, cells[width:])):
            raise TableError(
                f"Line {line} has {len(cells)} of the table's {width} columns. "
                "Look for a stray quote or separator there."
                if len(cells) < width
                else f"Line {line} has {len(cells)} values for the table's {width} columns. "
                "A value that holds the separator needs quotes round it."
            )
        yield line, cells[:width]
    if footnote:
        notes.append(f"The table ends above line {footnote[0]}. The text below it is skipped.")
