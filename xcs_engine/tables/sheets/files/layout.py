"""Where the table lies among a file's rows: below a title, and above any footnotes."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from xcs_engine.tables.sheets.cells.dates import shape_of
from xcs_engine.tables.sheets.cells.numbers import split_unit
from xcs_engine.tables.sheets.cells.text import MISSING_NUMBER, is_gap, loosely
from xcs_engine.tables.sheets.files.grid import FEW_ROWS, Row
from xcs_engine.tables.sheets.limits import TableError

_HEADER_LINE = "Header line (`header_line`)"


def find_names(head: list[Row], known: Collection[str]) -> int | None:
    """The first line that has all these column names."""
    wanted = {loosely(name) for name in known}
    return next((line for line, cells in head if wanted <= set(map(loosely, cells))), None)


def split_header(
    head: list[Row], header_line: int | None, notes: list[str]
) -> tuple[list[str], list[Row]]:
    """From a file's first rows, return the column names and the rows below them."""
    if not head:
        raise TableError("The file is empty, or has separators but no values.")
    if header_line == 0:
        width = Counter(len(cells) for _, cells in head).most_common(1)[0][0]
        return [f"column {position + 1}" for position in range(width)], head

    if header_line is None:
        position = _find_header(head)
    else:
        position = next((at for at, row in enumerate(head) if row[0] == header_line), -1)
        if position < 0:
            raise TableError(f"{_HEADER_LINE} is {header_line}, but that line is empty.")
    (line, cells), *below = head[position:]
    if header_line is None and _may_be_data(cells, below):
        raise TableError(
            f"Line {line} looks like a row of values. Set {_HEADER_LINE} to 0 if the file has no "
            f"column names, or else to the line that has them."
        )
    if position:
        notes.append(f"The column names are on line {line}. What is above them is skipped.")
    if below and _is_units(below[0][1], below[1:]):
        notes.append(f"Line {below.pop(0)[0]} holds units or remarks, not values, and is skipped.")
    return cells, below


def _find_header(head: list[Row]) -> int:
    """A title or a note fills few of the table's columns, or stops short of the last."""
    filled = [[at for at, cell in enumerate(cells) if cell.strip()] for _, cells in head]
    usual = Counter((len(row), row[-1]) for row in reversed(filled)).most_common(1)[0][0]
    count, last = usual
    return next(at for at, row in enumerate(filled) if 2 * len(row) > count and row[-1] >= last)


def _is_value(text: str) -> bool:
    return bool(split_unit(text) or shape_of(text))


def _roles(cells: list[str], below: list[Row]) -> list[str]:
    """How each filled cell of a row stands to the column below it."""
    roles = []
    others = [row for _, row in below if row != cells and len(row) >= len(cells)]
    for at, text in enumerate(map(str.strip, cells)):
        column = {row[at].strip() for row in others} - MISSING_NUMBER
        if is_gap(text, MISSING_NUMBER):
            continue
        if _is_value(text):
            roles.append("count" if text.isdecimal() else "value")
        elif text in column:
            roles.append("label")
        else:
            tried = list(islice(sorted(column), 0, None, len(column) // 10 + 1))
            roles.append("heading" if 2 * sum(map(_is_value, tried)) > len(tried) else "other")
    return roles


def _may_be_data(cells: list[str], below: list[Row]) -> bool:
    """Whole numbers tell nothing, as they may be years or the numbers of the columns."""
    roles = Counter(_roles(cells, below))
    return not roles["heading"] and (roles["value"] > 0 or roles["label"] >= max(roles["other"], 1))


def _is_units(cells: list[str], below: list[Row]) -> bool:
    """One stray text above a few rows is more likely a slip in a row of values."""
    roles = Counter(_roles(cells, below))
    is_text = roles.keys() <= {"heading", "other"}
    return is_text and roles["heading"] > (len(below) < FEW_ROWS)


def body_rows(
    rows: Iterator[Row], header: list[str], skip_ragged: bool, notes: list[str]
) -> Iterator[Row]:
    """Skip a header that comes again, and lines of text below the table."""
    width, names = len(header), [name.strip() for name in header]
    footnotes: list[Row] = []
    repeats, ragged = [], []
    for row in rows:
        if width > 1 and not any(map(str.strip, islice(row[1], 1, None))):
            footnotes.append(row)
        elif row[1][0].strip() == names[0] and [cell.strip() for cell in row[1]] == names:
            repeats.append(row[0])
        elif len(row[1]) == width and not footnotes:
            yield row
        else:
            # With a row below them, they were rows too.
            for line, cells in (*footnotes, row):
                if len(cells) >= width and not any(map(str.strip, cells[width:])):
                    yield line, cells[:width]
                elif skip_ragged:
                    ragged.append(line)
                else:
                    raise _ragged_row(line, len(cells), width)
            footnotes.clear()
    if repeats:
        notes.append(f"The column names come again, first on line {repeats[0]}, and are skipped.")
    if ragged:
        notes.append(f"Ragged rows are skipped: {len(ragged):,}, the first on line {ragged[0]}.")
    if footnotes:
        notes.append(f"The table ends above line {footnotes[0][0]}. The text below it is skipped.")


def _ragged_row(line: int, values: int, width: int) -> TableError:
    """Its values may have slid into the wrong columns."""
    return TableError(
        f"Line {line} has {values} value{'s' * (values > 1)} for the table's {width} columns. If "
        f"the columns are misread, set Delimiter (`delimiter`) or {_HEADER_LINE}. Otherwise "
        "correct the row, or set Ragged rows (`skip_ragged`) to be skipped."
    )
