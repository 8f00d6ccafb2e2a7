"""Whole columns are written as their cells would be, one by one."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from xcs_dashboard.schemas.csv_text import as_text, columns_as_csv

CELLS = st.text('-.1 ae=+@",\n\t', max_size=4) | st.text("-.1", max_size=4)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=2))
def test_columns_give_what_the_csv_module_writes_of_guarded_cells(rows):
    file = io.StringIO()
    csv.writer(file).writerows([map(as_text, row) for row in rows])
    assert columns_as_csv(zip(*rows, strict=True)) == file.getvalue()
