"""Cut a search into terms. It may hold a table's names and values just as rules show them."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any

from xcs_engine.analysis.conditions import Mask

OPERATORS: dict[str, Callable[[Any, Any], Mask]] = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SIGN = re.compile(r"[<>=!]=|[<>=]")

_QUOTED = r'"[^"]*"'
_SPACED_SIGN = re.compile(rf"({_QUOTED})|\s*([<>=!≤≥≠]+)\s*")
_TERM = re.compile(rf"(?:{_QUOTED}|\S)+")
_ASCII_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!="})


def split_terms(query: str, names: Iterable[str]) -> list[str]:
    """Spaces part terms, except in quotes, around a sign, and within one of the names."""
    query = " ".join(query.replace("†", "").split())
    present = [name for name in names if " " in name and name.casefold() in query.casefold()]
    for name in sorted(present, key=len, reverse=True):
        whole = rf"(?<!\w){re.escape(name)}(?!\w)"
        query = re.sub(whole, lambda found: found[0].replace(" ", "_"), query, flags=re.IGNORECASE)
    query = _SPACED_SIGN.sub(lambda found: found[1] or found[2].translate(_ASCII_SIGNS), query)
    return _TERM.findall(query)


def plain(text: str) -> str:
    """A name or a value, less what only holds a term together."""
    return " ".join(text.replace('"', "").replace("_", " ").split()).translate(_ASCII_SIGNS)
