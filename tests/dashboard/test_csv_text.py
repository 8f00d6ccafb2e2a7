"""Whole columns are written as their cells would be, one by one."""

import csv
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from xcs_dashboard.schemas.csv_text import as_text, split_into_fields

CELLS = st.text('-.1 ae=+@",\n\t', max_size=4) | st.text("-.1", max_size=4)


@settings(max_examples=300, deadline=None, derandomize=True)
@example([("", " -1")])
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=2))
def test_columns_give_what_the_csv_module_writes_of_guarded_cells(rows):
    file = io.StringIO()
    csv.writer(file).writerows([map(as_text, row) for row in rows])
    columns = [split_into_fields("\0".join(texts)) for texts in zip(*rows, strict=True)]
    assert (
        "".join(f"{one},{other}\r\n" for one, other in zip(*columns, strict=True))
        == file.getvalue()
    )
