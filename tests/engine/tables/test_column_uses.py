"""Labels, IDs and the class: what is assumed of each column, and how to say otherwise."""

import numpy as np
import pytest

from tests.engine.tables.files import learned, shown, text_of, with_class
from xcs_engine.tables import TableError
from xcs_engine.tables.previewing import preview
from xcs_engine.tables.sheets.options import ColumnChoices

ROWS = np.arange(60)
SCATTERED = np.random.default_rng(0).choice(90_000, 60, replace=False)


def classes_of(labels, **options):
    return set(
        learned({"z": range(4 * len(labels)), "y": labels * 4}, **options).environment.classes
    )


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["yes", "yes", "Yes", "YES", "no.", "No", "No"], {"yes", "No"}),
        (["New York", "New York", "new  york", "NewYork", "Ulm"], {"New York", "Ulm"}),
        (["Y", "Y", "y", "N"], {"Y", "N"}),
        (["AA", "Aa", "aa"], {"AA", "Aa", "aa"}),
        (["AaBb", "AABB", "aabb", "CC"], {"AaBb", "AABB", "aabb", "CC"}),
        (["AA", "Aa", "aa", "unknown"], {"AA", "Aa", "aa", "unknown"}),
        (["A", "a"], {"A", "a"}),
        (["1 12", "11 2"], {"1 12", "11 2"}),
        (["NA", "EU", "APAC"], {"NA", "EU", "APAC"}),
        (["NA", "AG", "GG"], {"AG", "GG"}),
        (["NA", "TRUE", "FALSE"], {"TRUE", "FALSE"}),
        (["NA", "setosa", "virginica"], {"setosa", "virginica"}),
    ],
    ids=lambda each: " ".join(sorted(each)),
)
def test_labels_are_merged_unless_their_spelling_tells_them_apart(labels, classes):
    assert classes_of(labels) == classes
    assert classes_of(labels, verbatim=["y"]) == set(labels)


def test_what_was_assumed_of_na_is_said_with_its_cure():
    codes = {"z": ROWS % 7, "y": ["NA", "EU", "APAC"] * 20}
    assert "counts 'NA' as a label" in learned(codes).notes[0]
    assert learned(codes, missing=["NA"]).environment.classes == ("APAC", "EU")
    words = codes | {"y": ["NA", "Europe", "Asia"] * 20}
    assert "If 'NA' is a class" in learned(words).notes[0]


@pytest.mark.parametrize(
    ("name", "cells", "is_id"),
    [
        ("Patient", ROWS + 1, True),
        ("Patient", np.argsort(SCATTERED) + 1000, True),
        ("InstanceID", SCATTERED, True),
        ("Order no.", SCATTERED, True),
        ("patient_id", ROWS // 2, True),
        ("Name", [f"P-{number}" for number in SCATTERED], True),
        ("Income", np.sort(SCATTERED), False),
        ("Paid", SCATTERED, False),
        ("store_id", ROWS % 4, False),
        ("Index", ROWS / 7, False),
    ],
    ids=range(10),
)
def test_an_id_is_left_out_until_its_type_is_chosen(name, cells, is_id):
    columns = with_class(**{name: cells})
    table = learned(columns).environment
    assert (table.id_columns, len(table.columns)) == ((name,) * is_id, 2 - is_id)
    option = "categorical" if name == "Name" else "numeric"
    table = learned(columns, **{option: [name]}).environment
    assert (table.id_columns, table.columns[0].name) == ((), name)
    assert learned(columns, ids=[name]).environment.id_columns == (name,)


def test_no_column_is_locked_out():
    towns = ["Ulm"] * 20 + [f"town {row}" for row in range(40)]
    columns = with_class(town=towns, same=["x"] * 60, long=["x" * 300, "y" * 300] * 30)
    content = text_of({"": ROWS % 5} | columns).replace(",z,", ",long,", 1)
    assert [each.name for each in learned(content).environment.columns] == ["long", "long (2)"]

    table = learned(content, categorical=["town", "same"], numeric=["column 1"]).environment

    assert len(table.columns) == 5
    assert set(shown(table.columns[1])) == {"Ulm", "(any other)"}


@pytest.mark.parametrize(
    ("content", "refusal", "cure", "rows"),
    [
        ("low,big,a\nhigh,big,b\nlow,big,a\nlow,tiny,a\n", "Header line", {"header_line": 0}, 4),
        ("1,63,a\n2,41,b\n3,63,a\n", "Header line", {"header_line": 0}, 3),
        ("On,01/02/2024\nx,y\n1,a\n2,b\n", "Header line", {"header_line": 2}, 2),
        ("x,y\n1,a\n2,b,c\n3,b\n", "Ragged rows", {"skip_ragged": True}, 2),
        ('x,y\n"5,a\n2,b\n', "Quotes", {"quotes": False}, 2),
        ("x  y\n1  a\n2  b\n", "Delimiter", {"delimiter": " "}, 2),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_option_that_cures_it(content, refusal, cure, rows):
    with pytest.raises(TableError, match=refusal):
        learned(content)
    last = "column 3" if cure.get("header_line") == 0 else "y"
    assert learned(content, class_column=last, **cure).environment.training_rows == rows


@pytest.mark.parametrize(
    ("content", "categories"),
    [
        ("x;y\n" + "South, upper;a\nNorth, upper;b\n" * 9, {"South, upper", "North, upper"}),
        ("x,y\n" + "red|big,a\nred|tiny,b\n" * 9, {"red|big", "red|tiny"}),
        ('x,y\n"High St,\nUlm",a\nBonn,b\n', {"High St,\nUlm", "Bonn"}),
    ],
    ids=range(3),
)
def test_a_cell_may_hold_a_delimiter_or_a_line_break(content, categories):
    assert set(learned(content).environment.columns[0].categories) == categories


@pytest.mark.parametrize(
    ("names", "likely"),
    [("Sex Age Default", "Default"), ("Default Sex Age", "Sex"), ("Class Sex Default", "Class")],
)
def test_the_likeliest_class_is_offered(names, likely):
    cells = {"Sex": ["m", "f"] * 30, "Age": ROWS % 25, "Default": ROWS % 2, "Class": ROWS % 3}
    content = text_of({name: cells[name] for name in names.split()}).encode()
    # Choices that were made for another header line are passed over.
    columns = preview(content, ColumnChoices(class_column="gone", ignore=["gone"])).columns
    assert [column.name for column in columns if column.use == "class"] == [likely]


def test_a_column_of_weights_is_no_input_and_weighs_the_training_rows():
    columns = with_class(w=["1", "3", "0", "", "2.5", "1.5"], x=[5, 6, 7, 8, 9, 10])
    table = learned(columns, weight_column="w")
    weights = table.environment.weights(table.data)
    assert weights == pytest.approx(np.array([1, 3, 2.5, 1.5]) / 2)
    assert shown(table.environment.columns[0]) == ["5", "6", "9", "10"]
    assert "left out: 2, the first on line 4" in table.notes[0]

    table = learned(with_class(w=ROWS + 1, x=ROWS / 2), weight_column="w", test_share=0.5)
    expected = 2 * np.array(table.environment.columns[0].quantiles) + 1
    assert table.environment.weights(table.data) == pytest.approx(expected / expected.mean())


@pytest.mark.parametrize("wrong", ["-1", "heavy"])
def test_a_wrong_weight_is_refused_with_its_line(wrong):
    columns = with_class(w=["1", "2", wrong, "1"])
    with pytest.raises(TableError, match=f"Line 4 has the weight '{wrong}'"):
        learned(columns, weight_column="w")
    assert learned(columns, weight_column="w", missing=[wrong]).environment.training_rows == 3
    with pytest.raises(TableError, match="cannot also hold"):
        learned(columns, weight_column="y")
