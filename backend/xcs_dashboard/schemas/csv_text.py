"""How users' text travels in a CSV file."""

import re
from collections.abc import Iterable, Sequence

_MINUS_BUT_NO_NUMBER = re.compile(r"-(?![0-9]++\.?[0-9]*+\0)(?<![^\0\s]-)")


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a user's text as a formula."""
    starts_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    is_number = text.removeprefix("-").replace(".", "", 1).isdecimal()
    return f"'{text}" if starts_formula and not is_number else text


def columns_as_csv(columns: Iterable[Sequence[str]]) -> str:
    """Lines of `as_text` cells. For a wide table, `csv.writer` takes five times as long."""
    return "\r\n".join([*map(",".join, zip(*map(_as_fields, columns), strict=True)), ""])


def _as_fields(texts: Sequence[str]) -> Iterable[str]:
    joined = "\0".join(texts) + "\0"
    if not (any(mark in joined for mark in '",\r\n=+@') or _MINUS_BUT_NO_NUMBER.search(joined)):
        return texts
    fields = {text: _quoted(as_text(text)) for text in set(texts)}
    return map(fields.__getitem__, texts)


def _quoted(text: str) -> str:
    needs_quotes = '"' in text or "," in text or "\n" in text or "\r" in text
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def from_text(cell: str) -> str:
    """Undo `as_text`, for a reader that is not a spreadsheet."""
    return cell[1:] if cell == as_text(cell[1:]) else cell
