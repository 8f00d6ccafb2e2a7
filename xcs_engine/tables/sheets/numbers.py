"""Numbers as spreadsheets write them: 1234.5, 1234,5, 1,234.5, 1.234,5 or 1 234,5."""

import math
import re
from collections.abc import Iterable

from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import DecimalMark


class AmbiguousNumberError(TableError):
    def __init__(self, cell: str) -> None:
        self.doubt = f"{cell!r:.60} may be a fraction or a number of thousands."
        super().__init__(f"{self.doubt} Set decimal to the file's decimal mark, '.' or ','.")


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


def find_decimal_mark(columns: Iterable[Iterable[str]], delimiter: str) -> DecimalMark | None:
    """Pick the mark that more columns need, if any does. Refuses to guess what 1,234 means."""
    lead_of_points, doubtful = 0, None
    for cells in columns:
        unsure = None
        for cell in cells:
            with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
            if with_point == with_comma:
                continue
            # Only where semicolons part the values is a point likely to group thousands.
            if with_point is None or with_comma is None or (delimiter != ";" and "," not in cell):
                lead_of_points += -1 if with_point is None else 1
                break
            unsure = cell
        else:
            doubtful = unsure or doubtful
    # Semicolons suggest decimal commas, whatever another column says.
    if doubtful and (
        not lead_of_points or (lead_of_points > 0 and delimiter == ";" and "," in doubtful)
    ):
        raise AmbiguousNumberError(doubtful)
    if not lead_of_points:
        return None
    return "." if lead_of_points > 0 else ","
