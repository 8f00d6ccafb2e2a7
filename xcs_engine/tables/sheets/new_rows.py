"""A file of rows to predict, read as the file that was learned from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from xcs_engine.tables.sheets.cells.text import Cells, loosely
from xcs_engine.tables.sheets.columns import Column, NumericColumn
from xcs_engine.tables.sheets.files.grid import Grid, Row
from xcs_engine.tables.sheets.files.layout import find_names
from xcs_engine.tables.sheets.files.workbooks import sheet_names
from xcs_engine.tables.sheets.limits import MAX_HEADER_LINE
from xcs_engine.tables.sheets.options import FileFormat, TableOptions
from xcs_engine.tables.sheets.sheet import EncodingError, Sheet, lay_out, read_grid
from xcs_engine.tables.sheets.values import read_numbers, stray_message


def read_new_rows(
    content: bytes, given: FileFormat, source: TableOptions, columns: Sequence[Column]
) -> Sheet:
    """What is `given` comes first, then what the file shows, and then what training's was like."""
    names = [column.name for column in columns]
    grid, head = _open(content, given, source)
    is_split = source.header_line == 0 and any(len(cells) > 1 for _, cells in head)
    if given.delimiter is None and source.delimiter and not (is_split or find_names(head, names)):
        as_before = given.model_copy(update={"delimiter": source.delimiter})
        grid, head = _open(content, as_before, source)
    header_line = given.header_line
    if header_line is None:
        header_line = find_names(head, names) or (0 if source.header_line == 0 else None)
    settled = {"header_line": header_line, "missing": given.missing + source.missing}
    sheet = lay_out(replace(grid, rows=chain(head, grid.rows)), given.model_copy(update=settled))

    ordered = {sheet.find(each.name): each for each in columns if isinstance(each, NumericColumn)}
    sheet = sheet.settle(ordered, source)
    if source.date_order and sheet.date_order not in (None, source.date_order, given.date_order):
        sheet.notes.append("This file's dates have day and month in another order than training's.")
    forgiven = set(map(loosely, source.numeric))
    for name, column in ordered.items():
        if loosely(name) in forgiven:
            _blank_strays(sheet, name, column)
    return sheet


def _blank_strays(sheet: Sheet, name: str, column: NumericColumn) -> None:
    numbers = read_numbers(sheet, name, column.form)
    if len(numbers.strays):
        sheet.notes.append(f"{stray_message(sheet, name, numbers)} Such cells count as missing.")
        strays, texts = set(numbers.strays.tolist()), enumerate(sheet.columns[name])
        sheet.columns[name] = Cells("" if row in strays else text for row, text in texts)


def _open(content: bytes, given: FileFormat, source: TableOptions) -> tuple[Grid, list[Row]]:
    """Return the file, and the first rows, which are taken from it."""
    if given.sheet is None and source.sheet and source.sheet in sheet_names(content):
        given = given.model_copy(update={"sheet": source.sheet})
    try:
        grid = read_grid(content, given)
    except EncodingError:
        if given.encoding != "utf-8":
            raise
        grid = read_grid(content, given.model_copy(update={"encoding": source.encoding}))
    return grid, list(islice(grid.rows, MAX_HEADER_LINE))
