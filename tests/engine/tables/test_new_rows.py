"""A file to predict is read as the file that was learned from."""

import numpy as np
import pytest

from tests.engine.tables.files import learned, text_of, with_class
from tests.samples.spreadsheets import FOLDER
from xcs_engine import Run
from xcs_engine.tables import TableError, load_table, predict_file
from xcs_engine.tables.environment import Table
from xcs_engine.tables.sheets.new_rows import read_new_rows
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.values import encode_column


def first_column(table, content, **given):
    """The new rows' values, as rules would write them."""
    content = content.encode() if isinstance(content, str) else content
    sheet = read_new_rows(content, FileFormat(**given), table.source, table.columns)
    column = table.columns[0]
    return [column.read_value(position) for position in encode_column(sheet, column)]


@pytest.mark.parametrize(
    ("trained", "options", "new", "read"),
    [
        (
            ["13/01/2024", "01/02/2024"],
            {},
            ["01/02/2024", "2024-01-13"],
            ["2024-02-01", "2024-01-13"],
        ),
        (["13/01/2024", "01/02/2024"], {}, ["01/13/2024"], ["2024-01-13"]),
        (["950", "3.121"], {"decimal": ","}, ["3.121", "950"], ["3121", "950"]),
        (["$5", "$2,500.00"], {}, ["2500", "$5"], ["$2,500", "$5"]),
        (["red", "dark blue"], {}, ["Dark  Blue.", "RED"], ["dark blue", "red"]),
        (["AA", "Aa", "aa"], {}, ["aa", "Aa"], ["aa", "Aa"]),
        (["NA", "EU", ""], {}, ["NA", ""], ["NA", "missing"]),
        (["1", "2", "-999"], {"missing": ["-999"]}, ["-999"], ["missing"]),
        (["1", "2", "<1"], {"numeric": ["x"]}, ["<2"], ["missing"]),
    ],
    ids=range(9),
)
def test_new_values_mean_what_trainings_did(trained, options, new, read):
    table = learned(with_class(x=trained), **options).environment
    assert first_column(table, text_of(with_class(x=new))) == read


def test_the_format_is_not_asked_for_again():
    text = "grün 1 a\nblau 2 b\n"
    saved = {"encoding": "windows-1252", "delimiter": " ", "header_line": 0}
    table = learned(text.encode("cp1252"), class_column="column 3", **saved).environment
    for content in ("grün 1\n".encode("cp1252"), "grün,1\n", "Title\ncolumn 2;column 1\n1;grün\n"):
        assert first_column(table, content) == ["grün"]


@pytest.mark.parametrize(("day", "notes"), [("01/13/2024", 1), ("01/12/2024", 0), ("", 0)])
def test_dates_in_another_order_than_trainings_are_noted(day, notes):
    table = learned(with_class(x=["13/01/2024", "01/02/2024"])).environment
    sheet = read_new_rows(f"x,z\n{day},1\n".encode(), FileFormat(), table.source, table.columns)
    assert sum("another order" in note for note in sheet.notes) == notes


def test_a_fraction_is_not_taken_for_a_percentage():
    table = learned(with_class(x=["5%", "40%"])).environment
    with pytest.raises(TableError, match=r"'0\.4' in the column 'x'.* Write it as in 5%"):
        first_column(table, "x,z\n0.4,1\n")


def test_a_table_that_merged_no_labels_still_tells_them_apart():
    fields = learned(with_class(x=["red", "red", "blue"])).environment.model_dump()
    del fields["columns"][0]["loose"], fields["id_columns"]
    assert first_column(Table(**fields), "x,z\nBLUE,1\nblue,1\n") == ["red", "blue"]


def test_one_kind_of_file_predicts_another_and_carries_its_ids():
    table = load_table(FOLDER / "orders-us.csv", "Status", ignore=["Rush"])
    run = Run({"environment": table.environment, "seed": 1}, table.data)
    run.advance(2000)
    expected = predict_file(run, FOLDER / "orders-us.csv")

    assert [row.id for row in expected.rows] == list(map(str, np.arange(1001, 1031)))
    for kind in ("xlsx", "xls", "ods"):
        assert predict_file(run, FOLDER / f"orders-us.{kind}").rows == expected.rows
    assert predict_file(run, FOLDER / "orders-us.ods", sheet="New").total == 3
    with pytest.raises(TableError, match="holds money in \\$"):
        predict_file(run, FOLDER / "orders-de.ods")
