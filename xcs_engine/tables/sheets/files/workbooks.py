"""Excel and OpenDocument workbooks. Their typed cells become text that can be read only one way."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain, islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from xcs_engine.errors import suggest
from xcs_engine.tables.sheets import limits
from xcs_engine.tables.sheets.cells.forms import Form
from xcs_engine.tables.sheets.cells.labels import FEW_CATEGORIES
from xcs_engine.tables.sheets.files.extents import check_extent, check_ods_sheets, check_xlsx_sheet
from xcs_engine.tables.sheets.files.grid import FEW_ROWS, Grid, Row
from xcs_engine.tables.sheets.files.units import HEAD_ROWS, ZIP, Unit, find_units
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import DecimalMark, FileFormat

_XLS = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, _XLS))


def sheet_names(content: bytes) -> list[str]:
    """Empty for a file that is no workbook."""
    if not is_workbook(content):
        return []
    with _opened(content) as workbook:
        return _worksheets(workbook)


def read_workbook(content: bytes, file_format: FileFormat, most_cells: int) -> Grid:
    with _opened(content) as workbook:
        names = _worksheets(workbook)

        def load(name: str) -> CalamineSheet:
            if content.startswith(ZIP):
                check_xlsx_sheet(zipfile.ZipFile(io.BytesIO(content)), name, limits.MAX_CELLS)
            return workbook.get_sheet_by_name(name, load_merged_cells=False)

        sheet = _choose_sheet(load, names, file_format.sheet)
        if not sheet.end:
            raise TableError(f"The sheet {sheet.name!r} is empty. Choose a Sheet (`sheet`).")
        height, width = (last + 1 for last in sheet.end)
        check_extent(sheet.name, height, width, most_cells)
        units = find_units(content, sheet.name)
    # The library gives the empty rows above a table, but not the empty columns beside it.
    margin = [""] * (width - sheet.width)
    rows = (margin + row for row in sheet.iter_rows(preserve_errors=True))
    head = list(islice(rows, HEAD_ROWS))
    notes = []
    if len(names) > 1 and file_format.sheet is None:
        notes.append(f"The workbook has {len(names)} sheets. This is {sheet.name!r}.")
    decimal = file_format.decimal or "."
    # Otherwise any fractions were stored as text, and may have either mark.
    has_fractions = any(isinstance(cell, float) and cell % 1 for row in head for cell in row)
    return Grid(
        _filled_rows(chain(head, rows), units, decimal),
        notes,
        decimal=decimal if has_fractions else None,
        labelled=frozenset(at for at, cells in enumerate(zip(*head, strict=True)) if _codes(cells)),
    )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise TableError("The workbook has a password. Save a copy without one.") from None
    except TableError:
        raise
    except _DAMAGE as error:
        raise TableError(
            f"The file is damaged, or is not an Excel or OpenDocument workbook: {error!s:.200}."
        ) from error


@contextmanager
def _opened(content: bytes) -> Iterator[CalamineWorkbook]:
    with _refusing_damage():
        if content.startswith(ZIP):
            _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            yield workbook


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        most = limits.MAX_UNPACKED_BYTES // 2**20
        raise TableError(f"Unpacked, the workbook is over {most:,} MB, which is the limit.")
    # This also finds a part that is larger than it says.
    if part := archive.testzip():
        raise zipfile.BadZipFile(f"{part} fails its checksum")
    if "content.xml" in archive.namelist():
        check_ods_sheets(archive, limits.MAX_CELLS)


def _worksheets(workbook: CalamineWorkbook) -> list[str]:
    """Hidden ones come last."""
    sheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
    return [each.name for each in sheets]


def _choose_sheet(
    load: Callable[[str], CalamineSheet], names: list[str], name: str | None
) -> CalamineSheet:
    """Without a name, the first sheet that is more than a few notes, or else the longest."""
    if name is not None and name not in names:
        raise TableError(f"The workbook has no sheet {name!r}. {suggest(name, names):.400}")
    if not names:
        raise TableError("The workbook has no sheet of cells.")
    heights = {}
    for each in names if name is None else [name]:
        sheet = load(each)
        if name or (sheet.height >= FEW_ROWS and sheet.width > 1):
            return sheet
        heights[each] = sheet.height
    return load(max(names, key=heights.__getitem__))


def _codes(cells: tuple[Any, ...]) -> bool:
    """Digits that were stored as text are codes, unless they are as varied as measurements."""
    digits = {cell for cell in cells if isinstance(cell, str) and cell.isdecimal()}
    if not digits or any(isinstance(cell, int | float) for cell in cells):
        return False
    return len(digits) <= FEW_CATEGORIES or any(text != "0" == text[0] for text in digits)


def _filled_rows(
    rows: Iterator[list[Any]], units: dict[int, Unit], decimal: DecimalMark
) -> Iterator[Row]:
    characters = 0
    for line, values in enumerate(rows, 1):
        cells = [_as_text(value, decimal) for value in values]
        for at, (first_line, prefix, suffix) in units.items():
            if line >= first_line and at < len(values) and type(values[at]) in (int, float):
                sign, amount = "-" * (values[at] < 0), _as_amount(abs(values[at]), suffix, decimal)
                cells[at] = f"{sign}{prefix}{amount}{suffix}"
        characters += sum(map(len, cells))
        if characters > limits.MAX_WORKBOOK_CHARACTERS:
            most = limits.MAX_WORKBOOK_CHARACTERS
            raise TableError(f"The sheet has more than {most:,} characters, which is the limit.")
        if any(map(str.strip, cells)):
            yield line, cells


def _as_amount(number: float, suffix: str, decimal: DecimalMark) -> str:
    if "%" in suffix:
        return _as_text(number * 100, decimal)
    whole, mark, cents = _as_text(number, decimal).partition(decimal)
    return f"{whole}{mark}{cents:0<2}" if mark else whole


def _as_text(value: Any, decimal: DecimalMark) -> str:
    if isinstance(value, float):
        return f"{value:.15g}".replace(".", decimal)  # as many digits as a spreadsheet keeps
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).replace("\0", "\ufffd")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        return Form(kind="time").write(value.total_seconds())
    return value.value if isinstance(value, CellError) else str(value)
