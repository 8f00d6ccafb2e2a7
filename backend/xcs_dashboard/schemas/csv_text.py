"""How users' text travels in a CSV file."""

import re
from collections.abc import Iterable
from functools import lru_cache

# One after a space, or one that begins a cell which is no number.
_ODD_MINUS = re.compile(r"-(?:(?![0-9]++\.?[0-9]*+(?![^\0]))(?<![^\0]-)|(?<=\s-))")
_KEPT_FIELDS = 1024


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a user's text as a formula."""
    starts_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    is_number = text.removeprefix("-").replace(".", "", 1).isdecimal()
    return f"'{text}" if starts_formula and not is_number else text


def as_fields(texts: Iterable[str]) -> Iterable[str]:
    """`as_text` cells, quoted. For a wide table, `csv.writer` takes five times as long."""
    return map(lru_cache(_KEPT_FIELDS)(_as_field), texts)


def split_into_fields(joined: str) -> Iterable[str]:
    """The same for texts with NUL between them, which nearly always need no change."""
    if any(map(joined.__contains__, '",\r\n=+@')) or _ODD_MINUS.search(joined):
        return map(_as_field, joined.split("\0"))
    return joined.split("\0")


def _as_field(text: str) -> str:
    text = as_text(text)
    needs_quotes = '"' in text or "," in text or "\n" in text or "\r" in text
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def from_text(cell: str) -> str:
    """Undo `as_text`, for a reader that is not a spreadsheet."""
    return cell[1:] if cell == as_text(cell[1:]) else cell
