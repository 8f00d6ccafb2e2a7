"""Which of a sheet's columns show percentages or money. Calamine gives only the bare values."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import NamedTuple
from xml.etree.ElementTree import XML, Element, iterparse
from zipfile import ZipFile

import xlrd

from xcs_engine.tables.sheets.cells.numbers import CURRENCY
from xcs_engine.tables.sheets.limits import MAX_COLUMNS

ZIP = b"PK\x03\x04"
HEAD_ROWS = 200

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LARGEST_STYLES = 2**25

Look = tuple[int, int, str]
"""A numeric cell's line and position, and its number format or the text that it shows."""


class Unit(NamedTuple):
    first_line: int
    prefix: str
    suffix: str


def find_units(content: bytes, sheet: str) -> dict[int, Unit]:
    """By position, the unit that most of a column's first numbers show, if they show one."""
    counts: defaultdict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    first_lines: dict[tuple[int, tuple[str, str]], int] = {}
    # The values are right even if their formats cannot be read, and xlrd fails in many ways.
    with suppress(Exception):
        for line, at, look in takewhile(lambda cell: cell[0] <= HEAD_ROWS, _looks(content, sheet)):
            affixes = _affixes(look)
            counts[at][affixes] += 1
            first_lines.setdefault((at, affixes), line)
    usual = {at: found.most_common(1)[0][0] for at, found in counts.items()}
    return {at: Unit(first_lines[at, each], *each) for at, each in usual.items() if any(each)}


def _affixes(look: str) -> tuple[str, str]:
    """From a format such as `#,##0.00\\ [$€-407];...`, or from a text such as `12.5%`."""
    look = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].", r"\1", look.partition(";")[0])
    # A percent sign in quotes is only shown, and does not multiply by 100.
    if "%" in re.sub(r'"[^"]*"|\\.', "", look):
        return "", "%"
    sign = CURRENCY.search(look)
    if not sign:
        return "", ""
    if re.search(r"[\d#]", look[: sign.start()]):
        return "", f" {sign[0]}"
    return sign[0] + " " * sign[0].isalpha(), ""


def _looks(content: bytes, sheet: str) -> Iterator[Look]:
    if not content.startswith(ZIP):
        return _xls_looks(content, sheet)
    archive = ZipFile(io.BytesIO(content))
    return (_ods_looks if "content.xml" in archive.namelist() else _xlsx_looks)(archive, sheet)


def _xls_looks(content: bytes, name: str) -> Iterator[Look]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    for line, row in enumerate(book.sheet_by_name(name), 1):
        for at, cell in enumerate(row):
            if cell.ctype == xlrd.XL_CELL_NUMBER:
                yield line, at, book.format_map[book.xf_list[cell.xf_index].format_key].format_str


def column_number(letters: str) -> int:
    """A is 1."""
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1]))


def xlsx_part(archive: ZipFile, name: str) -> str:
    """Where the sheet's cells are in the archive."""
    found = partial(_elements, archive)
    link = {each["name"]: each["id"] for each in found("workbook.xml", "{*}sheets/*")}[name]
    part = {each["Id"]: each["Target"] for each in found("_rels/workbook.xml.rels", "*")}[link]
    return f"xl/{part.removeprefix('/xl/')}"


def _elements(archive: ZipFile, part: str, path: str) -> list[dict[str, str]]:
    with archive.open(f"xl/{part}") as stream:
        return list(map(_attributes, XML(stream.read(_LARGEST_STYLES)).iterfind(path)))


def _xlsx_looks(archive: ZipFile, name: str) -> Iterator[Look]:
    found = partial(_elements, archive)
    codes = _BUILT_IN_FORMATS | {
        each["numFmtId"]: each["formatCode"] for each in found("styles.xml", "{*}numFmts/*")
    }
    styles = [
        codes.get(each.get("numFmtId", ""), "") for each in found("styles.xml", "{*}cellXfs/*")
    ]
    for _, element in iterparse(archive.open(xlsx_part(archive, name))):
        if _local(element.tag) == "c" and element.get("t", "n") == "n" and len(element):
            place = element.attrib["r"]
            letters = place.rstrip("0123456789")
            at = column_number(letters) - 1
            yield int(place[len(letters) :]), at, styles[int(element.get("s", 0))]
        elif _local(element.tag) == "row":
            if int(element.get("r", 0)) > HEAD_ROWS:
                return
            element.clear()


def _ods_looks(archive: ZipFile, name: str) -> Iterator[Look]:
    table, line = None, 1
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if (event, _local(element.tag)) == ("start", "table"):
            table = _attributes(element).get("name")
        elif (event, _local(element.tag)) == ("end", "table-row"):
            if table == name:
                yield from _ods_row(element, line)
                line += int(_attributes(element).get("number-rows-repeated", 1))
            if line > HEAD_ROWS:
                return
            element.clear()


def _ods_row(row: Element, line: int) -> Iterator[Look]:
    start = 0
    for cell in row:
        attributes = _attributes(cell)
        end = start + int(attributes.get("number-columns-repeated", 1))
        if "value" in attributes:
            shown = "".join(text for each in cell.iterfind("{*}p") for text in each.itertext())
            look = shown if attributes.get("value-type") in ("percentage", "currency") else ""
            yield from ((line, at, look) for at in range(start, min(end, MAX_COLUMNS)))
        start = end


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}
