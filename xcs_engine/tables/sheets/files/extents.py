"""How far a zipped workbook's filled cells reach, found without laying them out.

Calamine gives 32 bytes to each cell up to the last filled one, so a stray cell costs gigabytes.
"""

import re
from collections.abc import Iterator
from html import unescape
from zipfile import ZipFile

from xcs_engine.tables.sheets.files.units import column_number, xlsx_part
from xcs_engine.tables.sheets.limits import TableError

_CHUNK, _LONGEST_TAG, _LONGEST_ROW = 2**20, 2**10, 2**24

_DECLARED = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_FILLED = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"[^<>]{0,200}(?<!/)>\s{0,200}<[^/]')
_ODS_NAME = re.compile(rb'<table:table [^<>]{0,200}?table:name="([^"]{0,400})"')
_ODS_ROWS = re.compile(rb'number-rows-repeated="(\d{1,9})"')
_ODS_COLUMNS = re.compile(rb'number-columns-repeated="(\d{1,9})"')


def check_extent(name: str, height: int, width: int, most_cells: int) -> None:
    if height * width > most_cells:
        raise TableError(
            f"The sheet {name!r} reaches row {height:,} and column {width:,}. That is "
            f"more than {most_cells:,} cells, which is the limit."
        )


def check_xlsx_sheet(archive: ZipFile, name: str, most_cells: int) -> None:
    try:
        stream = archive.open(xlsx_part(archive, name))
    except (LookupError, SyntaxError):
        return  # The workbook is of another kind, or Calamine will name its fault.
    with stream:
        text = stream.read(_CHUNK)
        # The declared size takes in cells that are only formatted, so it cannot refuse a sheet.
        size = _DECLARED.search(text)
        if size and int(size[2]) * column_number(size[1].decode()) <= most_cells:
            return
        height = width = 0
        while True:
            if cells := _FILLED.findall(text):
                height = max(height, int(cells[-1][1]))
                columns = {letters for letters, _ in cells}
                width = max(width, *(column_number(each.decode()) for each in columns))
                check_extent(name, height, width, most_cells)
            if not (more := stream.read(_CHUNK)):
                return
            text = text[-_LONGEST_TAG:] + more


def check_ods_sheets(archive: ZipFile, most_cells: int) -> None:
    """All of them, since Calamine lays them all out as it opens the file."""
    name, line, width = "", 0, 0
    for row in _ods_rows(archive):
        if table := _ODS_NAME.search(row):
            name, line, width = unescape(table[1].decode(errors="replace")), 0, 0
        line += 1 + _repeats(_ODS_ROWS, row)
        if (last := row.rfind(b"office:value-type=")) >= 0:
            cells = row[row.find(b"<table:table-row") : row.find(b">", last)]
            count = cells.count(b"<table:table-cell") + cells.count(b"<table:covered-table-cell")
            width = max(width, count + _repeats(_ODS_COLUMNS, cells))
            check_extent(name, line, width, most_cells)


def _ods_rows(archive: ZipFile) -> Iterator[bytes]:
    with archive.open("content.xml") as stream:
        rest = b""
        while len(rest) < _LONGEST_ROW and (more := stream.read(_CHUNK)):
            *rows, rest = (rest + more).split(b"</table:table-row>")
            yield from rows


def _repeats(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(int(count) - 1 for count in pattern.findall(text))
