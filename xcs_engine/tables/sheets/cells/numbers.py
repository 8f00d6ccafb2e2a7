"""Numbers as spreadsheets write them: 1,234.5, 1.234,5 or 1 234,5, and 12%, $5 or (5 €)."""

import io
import math
import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcs_engine.tables.sheets.cells.text import BETWEEN, MISSING_NUMBER, Cells
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import DecimalMark

CURRENCY = re.compile(
    r"[A-Z]{0,3}[$¢£¥\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|CZK"
    r"|kr\.?|zł|Kč"
)
_WITH_UNIT = re.compile(
    rf"(?P<debit>\()?(?P<sign>[-+−]?)(?P<prefix>(?:{CURRENCY.pattern})\s{{0,20}})?"
    r"(?P<digits>[-+−]?[\d.,](?:[\d.,'’\s]*[\d.,])?(?:[eE][-+]?\d+)?)"
    rf"(?P<suffix>\s?(?:%|°[CF]?|{CURRENCY.pattern})|\s[^\W\d_]{{1,10}})?(?(debit)\))"
)
_MARKS: tuple[DecimalMark, ...] = (".", ",")
_PLAIN_BYTES = "".join([BETWEEN, "+-0123456789eE", *MISSING_NUMBER - {"."}]).encode()
_CELLS_TRIED = 1000
_LAST_GROUP = re.compile(r"[.,][^.,]{3}$")


class AmbiguousNumberError(TableError):
    def __init__(self, cell: str) -> None:
        self.doubt = f"{cell!r:.60} may be a fraction or a number of thousands."
        super().__init__(f"{self.doubt} Set Decimal mark (`decimal`) to a point or a comma.")


class Amount(NamedTuple):
    """A cell's text in parts."""

    digits: str
    prefix: str
    suffix: str

    @property
    def unit(self) -> str:
        return (self.prefix + self.suffix).strip()


def split_unit(text: str) -> Amount | None:
    parts = _WITH_UNIT.fullmatch(text)
    if not parts or not any(each.fullmatch(parts["digits"]) for each in _PATTERNS.values()):
        return None
    sign = "-" if parts["debit"] else parts["sign"]
    prefix, suffix = (re.sub(r"\s+", " ", parts[side] or "") for side in ("prefix", "suffix"))
    return Amount(sign + parts["digits"], prefix, suffix)


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # In India, the groups before the last have two digits.
    groups = rf"([{thousands}\s'’]\d{{3}})+|([{thousands}]\d\d)+[{thousands}]\d{{3}}"
    whole = rf"(\d+|[1-9]\d{{0,2}}({groups}))"
    return re.compile(rf"[-+−]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse_number(text: str, decimal: DecimalMark) -> float | None:
    """Return the finite number that `text` spells, if any."""
    if not _PATTERNS[decimal].fullmatch(text):
        return None
    plain = re.sub(rf"[^-+\deE{decimal}]", "", text.replace("−", "-"))
    number = float(plain.replace(",", "."))
    return number if math.isfinite(number) else None


def parse_plain_numbers(cells: Cells, decimal: DecimalMark) -> NDArray[np.float64]:
    """Bare numbers and gaps, a column at once. Raises ValueError for anything else."""
    text = cells.joined().encode()
    # The library would also read True, or 1.234 as a fraction where it means thousands.
    if text.translate(None, _PLAIN_BYTES + decimal.encode()):
        raise ValueError
    import pandas as pd  # Slow to import, and the server loads this module before its first page.

    values = pd.read_csv(
        io.BytesIO(text.replace(BETWEEN.encode(), b"\n") + b"\n"),
        sep=";",
        names=["values"],
        dtype=np.float64,
        decimal=decimal,
        na_values=list(MISSING_NUMBER),
        keep_default_na=False,
        skip_blank_lines=False,
    ).to_numpy(copy=True)[:, 0]
    if len(values) != len(cells) or np.isinf(values).any():
        raise ValueError
    return values


def find_decimal_mark(
    columns: Iterable[Cells], delimiter: str, usual: DecimalMark | None
) -> DecimalMark | None:
    """Pick the mark that more columns need, if any does. `usual` settles what 1,234 means."""
    lead_of_points, doubts = 0, []
    for cells in columns:
        unsure = None
        for amount in filter(None, map(split_unit, _with_marks(cells))):
            with_point, with_comma = (parse_number(amount.digits, mark) for mark in _MARKS)
            if (with_point is None) != (with_comma is None):
                lead_of_points += -1 if with_point is None else 1
                break
            unsure = unsure or (amount if with_point != with_comma else None)
        else:
            doubts += [(unsure, cells)] if unsure else []
    # Semicolons suggest decimal commas, whatever another column says.
    disputed = delimiter == ";" and any("," in amount.digits for amount, _ in doubts)
    if lead_of_points < 0 or (lead_of_points and not disputed):
        return "." if lead_of_points > 0 else ","
    for amount, cells in doubts:
        if mark := _customary_mark(amount, cells, delimiter):
            return mark
    if doubts and not usual:
        raise AmbiguousNumberError(doubts[0][0].digits)
    return usual if doubts else None


def _with_marks(cells: Cells) -> Iterator[str]:
    """The first cells nearly always decide. Of the rest, try those that no thousand can end."""
    marked = (text for _, text in cells.holding(*_MARKS))
    yield from islice(marked, _CELLS_TRIED)
    rest = list(marked)
    yield from islice(filterfalse(_LAST_GROUP.search, rest), _CELLS_TRIED)
    yield from islice(filter(_LAST_GROUP.search, rest), _CELLS_TRIED)


def _customary_mark(amount: Amount, cells: Cells, delimiter: str) -> DecimalMark | None:
    if delimiter == "," and "." in amount.digits:
        has_hundreds = any(len(text) == 3 and text.isdecimal() for text in cells)
        return None if has_hundreds else "."
    if CURRENCY.fullmatch(amount.unit):  # which has two decimals, not three
        return "," if "." in amount.digits else "."
    return None
