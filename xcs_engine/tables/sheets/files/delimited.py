"""CSV, TSV and the like."""

import csv
import io
from collections.abc import Iterable, Iterator

from xcs_engine.tables.sheets.files.grid import Grid, Row
from xcs_engine.tables.sheets.limits import TableError, check_size
from xcs_engine.tables.sheets.options import FileFormat

_DETECTED = ",;\t|"
_SAMPLE_CHARACTERS = 20_000
_QUOTE_CURE = "If quotes enclose nothing in this file, set Quotes (`quotes`) to plain text."

# The usual limit is below the size of a wide table's spec, which an exported population holds.
csv.field_size_limit(2**24)


def read_delimited(text: str, file_format: FileFormat, most_cells: int) -> Grid:
    if "\0" in text:
        raise TableError(
            "The file holds NUL characters, so it is not text, or Encoding (`encoding`) should be "
            "UTF-16."
        )
    delimiter = file_format.delimiter or _find_delimiter(text)
    if delimiter != " ":
        check_size(text.count(delimiter), most_cells)  # at once, for a file that is far too large
    return Grid(_filled_rows(text, delimiter, file_format.quotes), delimiter=delimiter)


def _find_delimiter(text: str) -> str:
    sample = text[:_SAMPLE_CHARACTERS]
    if len(text) > len(sample):
        sample = sample.rpartition("\n")[0] or sample
    lines = sample.splitlines()
    seen = {mark: {at for at, line in enumerate(lines) if mark in line} for mark in _DETECTED}
    # A mark that is only on some of another's lines, say not on the header, is part of the values.
    marks = [mark for mark, own in seen.items() if own and not any(own < s for s in seen.values())]
    if len(marks) < 2:
        return marks[0] if marks else ","
    import clevercsv  # Slow to import, and the server loads this module before its first page.

    try:
        dialect = clevercsv.Detector().detect(sample, delimiters=marks)
    except clevercsv.Error as error:
        raise TableError(
            f"The file cannot be read: {error}. Set Delimiter (`delimiter`)."
        ) from None
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def _filled_rows(text: str, delimiter: str, quotes: bool) -> Iterator[Row]:
    # StringIO would hold four bytes a character.
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    if delimiter == " " or (quotes and '"' in text):
        rows = _parsed_rows(stream, delimiter, quotes)
    else:  # twice as fast
        rows = enumerate((line.rstrip("\r\n").split(delimiter) for line in stream), 1)
    return (row for row in rows if any(map(str.strip, row[1])))


def _parsed_rows(stream: Iterable[str], delimiter: str, quotes: bool) -> Iterator[Row]:
    reader = csv.reader(
        stream,
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and any(_is_ditto(cell, delimiter) for cell in cells):
                raise TableError(
                    f"A quote on line {line} takes in the rows down to line {reader.line_num}. "
                    + _QUOTE_CURE
                )
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"Line {line} cannot be read: {error}. Is a quote left open? {_QUOTE_CURE}"
        ) from error


def _is_ditto(cell: str, delimiter: str) -> bool:
    """Two quotes that each stand alone in a cell make one cell of all that lies between them."""
    ends = (delimiter, "\n", "\r")
    return delimiter in cell and cell.startswith(ends) and cell.endswith(ends)
