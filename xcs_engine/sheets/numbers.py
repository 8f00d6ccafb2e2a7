"""Numbers as spreadsheets write them: 1234.5, 1234,5, 1,234.5, 1.234,5 or 1 234,5."""

import math
import re
from collections.abc import Iterable

from xcs_engine.sheets.limits import TableError
from xcs_engine.sheets.options import DecimalMark


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}\s'’]\d{{3}})+)"
    return re.compile(rf"[-+−]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse_number(text: str, decimal: DecimalMark) -> float | None:
    """Return the finite number that `text` spells, if any."""
    if not _PATTERNS[decimal].fullmatch(text):
        return None
    plain = re.sub(rf"[^-+\deE{decimal}]", "", text.replace("−", "-"))
    number = float(plain.replace(",", "."))
    return number if math.isfinite(number) else None


def find_decimal_mark(cells: Iterable[str], delimiter: str) -> DecimalMark:
    """Pick the mark that makes numbers of more cells, and refuse to guess what 1,234 means."""
    lead_of_points, doubtful = 0, None
    for cell in cells:
        with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
        lead_of_points += (with_point is not None) - (with_comma is not None)
        differs = with_point is not None and with_comma is not None and with_point != with_comma
        # Only where semicolons part the values is a point likely to group thousands.
        if differs and ("," in cell or delimiter == ";"):
            doubtful = cell
    if doubtful and not lead_of_points:
        raise TableError(
            f"{doubtful!r:.60} may be a fraction or a number of thousands. "
            "Set decimal to the file's decimal mark, '.' or ','."
        )
    return "," if lead_of_points < 0 else "."
