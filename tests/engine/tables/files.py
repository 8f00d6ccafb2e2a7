"""Small files, written column by column."""

import csv
import io

from xcs_engine.tables import TableOptions
from xcs_engine.tables.preparing import prepare_table


def text_of(columns, delimiter=","):
    text = io.StringIO()
    rows = zip(*([name, *cells] for name, cells in columns.items()), strict=True)
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def with_class(**columns):
    """Add a plain input, and two classes in the column y."""
    rows = range(len(next(iter(columns.values()))))
    return columns | {"z": [row % 3 for row in rows], "y": ["ab"[row % 2] for row in rows]}


def learned(content, **options):
    """The table in these bytes, text or columns, with nothing held out."""
    content = text_of(content) if isinstance(content, dict) else content
    content = content.encode() if isinstance(content, str) else content
    return prepare_table(content, TableOptions(**{"class_column": "y", "test_share": 0} | options))


def shown(column):
    """Its categories, or where its bands begin, as rules write them."""
    return [column.read_value(slot) for slot in column.all_slots()]
