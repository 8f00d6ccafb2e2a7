"""A file as people really save it gives the same table as a clean one, or names the cause."""

import csv
import io
import unicodedata

import numpy as np
import pytest

from tests.engine.tables.files import learned, shown, text_of, with_class
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets import sheet
from xcs_engine.tables.sheets.cells.numbers import parse_plain_numbers
from xcs_engine.tables.sheets.cells.text import MISSING_NUMBER, Cells
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import TableOptions

HEADER = ["length", "weight", "colour", "ripe", "variety"]
_rng = np.random.default_rng(1)
ROWS = [
    [
        round(_rng.uniform(1, 8), 1),
        round(_rng.uniform(500, 3000), 2),
        str(_rng.choice(["red", "grün", "blue, dark", ""])),
        int(_rng.integers(2)),
        str(_rng.choice(["Café", "Gala", "Fuji"])),
    ]
    for _ in range(40)
]


def saved(number=str, rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    cells = [[number(cell) if isinstance(cell, float) else cell for cell in row] for row in rows]
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(cells)
    return text.getvalue()


def prepared(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return prepare_table(content, TableOptions(**{"class_column": "variety"} | options))


def meaning(table):
    return table.data, table.environment.columns, table.environment.classes


def european(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


CLEAN = saved()
MESSY = {
    "tabs": saved(delimiter="\t"),
    "semicolons": saved(delimiter=";"),
    "decimal commas": saved(lambda number: str(number).replace(".", ","), delimiter=";"),
    "quoted decimal commas": saved(lambda number: str(number).replace(".", ",")),
    "thousands points": saved(european, delimiter=";"),
    "thousands commas": saved("{:,}".format),
    "exponents": saved("{:e}".format),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": saved(lineterminator="\r\n"),
    "CR": saved(lineterminator="\r"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "empty rows": CLEAN.replace("\n", "\n\n", 3) + ",,,,\n  \n",
    "title": "Fruit, 2024\n\n" + CLEAN,
    "padded title": "Fruit,,,,\n,,,,\n" + CLEAN,
    "title with a comma": "Trial 3, June\n" + CLEAN,
    "title block": "Fruit,,,,\nExported:,01/02/2024,by,Ann,\n,,,,\n" + CLEAN,
    "units": CLEAN.replace("\n", "\ncm,g,,yes or no,\n", 1),
    "footnote": CLEAN + "Weighed on arrival\n",
    "padded footnote": CLEAN + "Source: our lab,,,,\n",
    "header again": saved(rows=[HEADER, *ROWS[:9], HEADER, *ROWS[9:]]),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "split accents": unicodedata.normalize("NFD", CLEAN),
    "padded cells": saved(rows=[[f" {cell} " for cell in row] for row in (HEADER, *ROWS)]),
    "row numbers": saved(rows=[["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))]),
    "NA": saved(rows=[["NA" if cell == "" else cell for cell in row] for row in (HEADER, *ROWS)]),
    "all at once": "\ufeffFruit;;;;\r\n;;;;\r\n"
    + saved(european, delimiter=";", lineterminator="\r\n")
    + ";;;;\r\n",
}


@pytest.mark.parametrize("form", MESSY)
def test_a_messy_file_reads_as_the_clean_one(form):
    assert meaning(prepared(MESSY[form])) == meaning(prepared(CLEAN))


def test_the_clean_file_is_read_rightly():
    table = prepared(CLEAN, test_share=0).environment
    length, weight, colour, ripe = table.columns
    assert table.classes == ("Café", "Fuji", "Gala")
    assert (length.quantiles[0], ripe.quantiles) == (min(row[0] for row in ROWS), (0, 1))
    assert weight.quantiles[-1] == max(row[1] for row in ROWS)
    assert colour.gaps
    assert sorted(colour.categories) == ["blue, dark", "grün", "red"]


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_another_encoding_is_named_and_then_read(encoding):
    with pytest.raises(TableError, match="not utf-8 text"):
        prepared(CLEAN.encode(encoding))
    assert meaning(prepared(CLEAN.encode(encoding), encoding=encoding)) == meaning(prepared(CLEAN))


def with_line(number, text):
    lines = CLEAN.splitlines()
    lines[number - 1] = text
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (",,\n,,\n", "no values"),
        ("a,variety\n", "no rows"),
        (b"PK\x03\x04\x14\xa7\xf1", "workbook"),
        (with_line(3, "1.5,\0"), "holds NUL characters"),
        (with_line(4, "1.5,600,red"), "Line 4 has 3 values for the table's 5 columns"),
        ('a,variety\n1,x\n2,"y\n3,x\n', "Line 3 cannot be read.*quote left open"),
        ('a,b,variety\n1,",x\n2,u,y\n3,",x\n', "quote on line 2 takes in the rows down to line 4"),
        (with_line(4, "oops"), "Line 4 has 1 value for"),
        (with_line(5, "1.5,600,red,pale,1,Gala"), "Line 5 has 6 values"),
        (with_line(6, "long,600,red,1,Gala"), "Line 6 has 'long' in the column 'length'"),
        (with_line(6, "inf,600,red,1,Gala"), "Line 6 has 'inf'"),
        (with_line(1, "length,weight,colour,ripe,varieties"), "Did you mean 'varieties'"),
        (saved(rows=ROWS), "Line 1 looks like a row of values. Set Header line"),
        ("a;variety\n1,250;x\n2,500;y\n", "may be a fraction or a number of thousands"),
        ("a,variety\n1,x\n2,x\n", "needs two classes"),
        ("a,variety\n" + "".join(f"1,c{i}\n" for i in range(30)), "30 different values"),
        ("a,variety\n" + "1,x\n1,y\n" * 4, "same value in every row"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_refusal_names_the_cause(content, message):
    with pytest.raises(TableError, match=message):
        prepared(content)


def test_options_settle_what_the_file_leaves_open():
    content = "a;variety\n" + "1,250;x\n2,500;y\n" * 4
    assert prepared(content, decimal=",").environment.columns[0].quantiles == (1.25, 2.5)
    assert prepared(content, decimal=".").environment.columns[0].quantiles == (1250, 2500)
    assert prepared(saved(rows=ROWS), header_line=0, class_column="column 5").data == (
        prepared(CLEAN).data
    )
    table = prepared(CLEAN, ignore=["length"], categorical=["ripe"]).environment
    assert [column.type for column in table.columns] == ["numeric", "categorical", "categorical"]


def test_what_is_left_out_or_looks_wrong_is_noted():
    rows = [[f"fruit {i}", *row] for i, row in enumerate(ROWS)]
    rows[0][-1], rows[1][-1] = "", "gala"
    notes = " ".join(prepared(saved(rows=[["id", *HEADER], *rows])).notes)
    assert "Rows without a class are left out: 1, the first on line 2" in notes
    assert "counts 'gala' as 'Gala'" in notes
    assert "'id' is left out: it looks like an ID" in notes


def test_numbers_as_classes_are_one_class_each_in_their_order():
    content = "a,variety\n" + "1,2\n2,2.0\n3,10\n" * 4
    assert prepared(content).environment.classes == ("2", "10")


def test_classes_keep_their_spelling():
    labels = ["01", "1", "1.1", "1.10", "9007199254740992", "9007199254740993"]
    content = "a,variety\n" + "".join(f"{i},{label}\n" for i, label in enumerate(labels * 4))
    assert prepared(content).environment.classes == tuple(labels)


def test_a_class_of_one_row_is_noted():
    assert "'Total' has only one row, on line 42" in prepared(CLEAN + "1,2,,1,Total\n").notes[0]


def test_one_cell_among_many_decides_the_decimal_mark_or_raises_the_doubt():
    def doses(cell):
        return f"dose;variety\n0;x\n{cell};y\n" + "1;x\n2;y\n" * 400

    assert prepared(doses("1,5"), test_share=0).environment.columns[0].quantiles == (0, 1, 1.5, 2)
    with pytest.raises(TableError, match="'1,125' may be a fraction"):
        prepared(doses("1,125"))


@pytest.mark.parametrize("ignore", [[], ["section"]])
def test_section_numbers_do_not_turn_decimal_commas_into_thousands(ignore):
    with pytest.raises(TableError, match="may be a fraction"):
        prepared("section;kg;variety\n" + "1.1;2,126;x\n1.2;3,500;y\n" * 4, ignore=ignore)


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(sheet, "MAX_CELLS", 100)
    with pytest.raises(TableError, match="more than 100 cells"):
        prepared(CLEAN)


def test_held_out_rows_have_no_say_in_the_scales():
    def table_with(changed):
        rows = [
            [1e6, -5.0, "new", 7, row[4]] if i == changed else row for i, row in enumerate(ROWS)
        ]
        return prepared(saved(rows=[HEADER, *rows])).environment

    clean = prepared(CLEAN).environment
    harmless = sum(table_with(row).columns == clean.columns for row in range(len(ROWS)))
    assert harmless == clean.held_out_rows > 0


@pytest.mark.parametrize("decimal", ".,")
def test_plain_numbers_are_read_to_the_last_digit_and_nothing_else_is(decimal):
    rng = np.random.default_rng(0)
    numbers = (rng.normal(size=600) * 10.0 ** rng.integers(-30, 30, 600)).tolist()
    texts = [text.replace(".", decimal) for text in [*map(repr, numbers), ".5", "+7.", "007"]]
    gaps = sorted(MISSING_NUMBER - {"."})
    read = parse_plain_numbers(Cells([*gaps, *texts, ""]), decimal)
    np.testing.assert_array_equal(read, [*[np.nan] * len(gaps), *numbers, 0.5, 7, 7, np.nan])
    for stray in ("True", "1_2", "1e999", "1 2", "1\n2", "1-2", "e", "NAN", "1.2,3", "1\0002"):
        with pytest.raises(ValueError):  # noqa: PT011
            parse_plain_numbers(Cells([stray]), decimal)


def test_cells_far_down_a_long_file_are_found_on_their_own_lines():
    price = [""] * 6000
    price[5000:5003] = "$5", "#REF!", "$7.50"
    columns = with_class(price=price, size=[*range(5700), "big", *range(299)])
    with pytest.raises(TableError, match="Line 5702 has 'big'"):
        learned(columns)
    table = learned(columns, numeric=["size"])
    assert shown(table.environment.columns[0]) == ["missing", "$5", "$7.50"]
    assert "the first #REF! on line 5003" in table.notes[0]


@pytest.mark.parametrize(("most", "odd"), [".,", ",."])
def test_a_column_with_the_other_decimal_mark_is_named_and_not_dropped(most, odd):
    def column(mark):
        return [f"{row * 7 % 41}{mark}{row % 90 + 10}" for row in range(60)]

    content = text_of(with_class(a=column(most), b=column(most)[::-1], odd=column(odd)), ";")
    with pytest.raises(TableError, match=f"'odd' has '{odd}' as its decimal mark"):
        learned(content)
    assert len(learned(content, ignore=["odd"]).environment.columns) == 3
    assert len(learned(content, verbatim=["odd"]).environment.columns) == 4
