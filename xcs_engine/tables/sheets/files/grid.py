"""What every kind of file is read into."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from xcs_engine.tables.sheets.options import DateOrder, DecimalMark

FEW_ROWS = 10

Row = tuple[int, list[str]]
"""A line number and its cells, which hold no NUL."""


@dataclass(frozen=True)
class Grid:
    rows: Iterator[Row]
    """Those that are not empty."""
    notes: list[str] = field(default_factory=list)
    delimiter: str = ""

    # What the file itself declares.
    names: list[str] | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    labelled: frozenset[int] = frozenset()
    """The positions of columns that hold labels, even if these look like numbers."""
