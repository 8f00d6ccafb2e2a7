"""What a condition says in a table's units is exactly what it matches."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xcs_engine.encoding import GRID_STEPS, pack_reals
from xcs_engine.tables.sheets.columns import (
    CategoricalColumn,
    NumericColumn,
    read_conditions,
)

words = st.integers(0, GRID_STEPS - 1)
measurements = st.one_of(
    st.lists(st.integers(-500, 500).map(lambda tenths: tenths / 10), min_size=2, max_size=30),
    st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=150),
    st.lists(st.integers(0, 10**6).map(float), min_size=2, max_size=30),
)


def holds(phrase, value):
    if phrase in ("anything", "x is nothing"):
        return phrase == "anything"
    if np.isnan(value):
        return "missing" in phrase
    if phrase.startswith("x is"):
        return phrase == "x is known"
    low = re.search(r"(\S+) ≤ x|x ≥ (\S+)", phrase)
    high = re.search(r"x < ([^ )]+)", phrase)
    return (not low or float(low[1] or low[2]) <= value) and (not high or value < float(high[1]))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(measurements, st.booleans(), st.data())
def test_a_numeric_condition_matches_what_it_says(values, gaps, data):
    training = np.array(values + [np.nan] * gaps)
    column = NumericColumn.fit("x", training)
    # New rows may lie between the training values or far outside them.
    values = np.concatenate([training, np.array(values) + 0.03, [-1e9, 1e9]])
    inputs = pack_reals(column.encode(values))
    bound = st.one_of(words, st.sampled_from(inputs.tolist()))
    low, high = sorted([data.draw(bound), data.draw(bound)])

    (phrase,) = read_conditions([column], np.array([[[low, high]]], np.uint32))

    assert [holds(phrase, value) for value in values] == list((low <= inputs) & (inputs <= high))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(allow_infinity=False), min_size=1, max_size=20))
def test_any_numbers_land_in_order_inside_the_range(values):
    column = NumericColumn.fit("x", np.array(values))
    positions = column.encode(np.sort([value for value in values if not np.isnan(value)]))
    assert (np.diff(positions) >= 0).all()
    assert ((positions > 0) & (positions < 1)).all()


@pytest.mark.parametrize(
    "values", [np.append(np.linspace(0, 1, 500), 1e20), 10 ** np.linspace(-40, 0, 500)]
)
def test_an_outlier_or_a_vast_range_leaves_the_values_apart(values):
    positions = NumericColumn.fit("x", values).encode(values)
    assert np.unique(positions, return_counts=True)[1].max() <= 6


def condition(*intervals):
    return pack_reals([intervals])


def test_conditions_read_in_names_and_units():
    petal = NumericColumn.fit("petal length", np.array([1.0, 2.4, 4.8, 6.9]))
    colour = CategoricalColumn(name="colour", categories=("red", "green", "blue"), usual=0)
    columns = [petal, colour]

    assert read_conditions(columns, condition((0.37, 0.62), (0, 1))) == ["2.4 ≤ petal length < 4.8"]
    assert read_conditions(columns, condition((0.05, 1), (0, 0.3))) == ["colour is red"]
    assert read_conditions(columns, condition((0.37, 1), (0.4, 1))) == [
        "petal length ≥ 2.4 and colour is not red"
    ]


def test_categories_with_the_same_class_lie_side_by_side():
    codes = np.tile(np.arange(6), 10)
    column = CategoricalColumn.fit("x", list("abcdef"), codes, labels=codes % 2)
    assert "".join(column.categories) in ("acebdf", "bdface")


def test_what_training_never_saw_counts_as_the_usual_value():
    numeric = NumericColumn.fit("x", np.array([1.0, 2.0, 9.0]))
    assert len(set(numeric.encode(np.array([np.nan, 2.0])))) == 1
    categorical = CategoricalColumn.fit("x", ["a", "b"], np.array([0, 1, 1]), np.array([0, 1, 1]))
    assert len(set(categorical.encode(["b", "new"], np.array([0, 1, -1])))) == 1
