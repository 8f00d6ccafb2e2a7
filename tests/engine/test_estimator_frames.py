"""The estimator learns from a frame's columns of every type."""

import numpy as np
import pandas as pd
import pytest

from xcs_engine.estimator import XCSClassifier
from xcs_engine.tables.frames import encode_frame

STEPS = np.random.default_rng(0).integers(100, size=300)
IS_HIGH = STEPS >= 50
DAYS = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(STEPS, "D"))
WORDS = np.where(IS_HIGH, "high", np.where(STEPS % 2, "low", "Low"))


def fitted(frame, **options):
    return XCSClassifier(**{"random_state": 0, "problems": 3000} | options).fit(frame, IS_HIGH)


def first_value(model, frame):
    columns = model.run_.spec.environment.columns
    return columns[0].read_value(next(encode_frame(frame, columns))[0])


@pytest.mark.parametrize(
    ("column", "shown"),
    [
        (pd.Series(STEPS, dtype="Int64"), "85"),
        (pd.Series(STEPS, dtype=object), "85"),
        (pd.Series(STEPS).astype(str) + "%", "85%"),
        (DAYS, "2024-03-26"),
        (DAYS.dt.tz_localize("Europe/Berlin"), "2024-03-25 23:00"),
        (DAYS.dt.date, "2024-03-26"),
        (DAYS.dt.strftime("%d/%m/%Y"), "2024-03-26"),
        (pd.Series(pd.to_timedelta(STEPS, "h")), "85:00"),
    ],
    ids=range(8),
)
def test_an_ordered_column_gives_the_model_that_its_numbers_do(column, shown):
    frame = pd.DataFrame({"x": column.where(STEPS > 9), "word": WORDS})
    numbers = frame.assign(x=np.where(STEPS > 9, STEPS, np.nan))
    model, expected = fitted(frame), fitted(numbers).predict_proba(numbers)
    assert np.array_equal(model.predict_proba(frame), expected)
    assert first_value(model, frame) == shown
    # A row means the same alone as among others, even on the 3rd of February.
    row = list(STEPS).index(33)
    assert np.array_equal(model.predict_proba(frame.iloc[[row]]), expected[[row]])


@pytest.mark.parametrize(
    ("column", "categories"),
    [
        (pd.Series(WORDS), {"high", "low", "Low"}),
        (pd.Series(WORDS, dtype=object).where(STEPS > 9, None), {"high", "low", "Low"}),
        (pd.Series(STEPS // 50 + 1, dtype="category").where(STEPS > 9), {"1", "2"}),
        (pd.Series(IS_HIGH), {"True", "False"}),
        (pd.Series(IS_HIGH, dtype="boolean").where(STEPS > 9), {"True", "False"}),
    ],
    ids=range(5),
)
def test_text_categories_and_booleans_are_learned_from(column, categories):
    frame = pd.DataFrame({"x": column})
    model = fitted(frame)
    (scale,) = model.run_.spec.environment.columns
    assert (set(scale.categories), scale.gaps) == (categories, column.isna().any())
    assert model.score(frame, IS_HIGH) == 1


def test_new_rows_may_have_other_types_for_the_same_values():
    frame = pd.DataFrame({"flag": IS_HIGH, "day": DAYS, "word": WORDS})
    model = fitted(frame)
    retyped = frame.astype({"flag": int, "day": str, "word": "category"})
    assert np.array_equal(model.predict_proba(retyped), model.predict_proba(frame))
    assert len(model.predict(pd.DataFrame({"flag": [None], "day": [None], "word": ["new"]}))) == 1
    with pytest.raises(ValueError, match="'day' held date values"):
        model.predict(frame.assign(day=1))
    with pytest.raises(ValueError, match="'day' has 'soon'"):
        model.predict(frame.assign(day="soon"))
    with pytest.raises(ValueError, match="feature names"):
        model.predict(frame[["day", "flag", "word"]])


def test_no_column_is_dropped_and_rare_texts_are_pooled():
    names = [f"name {row}" for row in range(300)]
    frame = pd.DataFrame(
        {"row": range(300), "name": names, "town": np.where(IS_HIGH, names, "Ulm")}
    )
    frame["doors"] = np.array(["2", "3", "5more"])[STEPS % 3]
    row, name, town, doors = fitted(frame, problems=1).run_.spec.environment.columns
    assert (row.type, name.categories) == ("numeric", ("(any other)",))
    assert (len(town.categories), len(doors.categories)) == (2, 3)
    assert "Ulm" in town.categories


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["heavy", *map(str, range(299))], "'x' has 'heavy'"),
        (["01/02/2024", "03/04/2024"] * 150, "day and month could be swapped"),
        ([np.inf] * 300, "infinity"),
    ],
    ids=range(3),
)
def test_a_column_that_would_be_misread_is_refused(column, message):
    with pytest.raises(ValueError, match=message):
        fitted(pd.DataFrame({"x": column, "word": WORDS}))
