import pickle
import re

import numpy as np
import pytest
from sklearn.utils.estimator_checks import check_estimator

from tests.houses import houses
from xcs_engine.estimator import XCSRegressor
from xcs_engine.tables.learning.sizing_up import MOST_TERMS

ROWS = np.random.default_rng(0).uniform(-1, 1, (600, 3))
BENT = np.abs(ROWS[:, 0]) + ROWS[:, 1] / 2


def score(rows, targets):
    model = XCSRegressor(random_state=0).fit(rows[:400], targets[:400])
    return model.score(rows[400:], targets[400:])


def test_it_passes_scikit_learns_checks():
    results = check_estimator(XCSRegressor(problems=500), on_skip=None)
    skipped = {each["check_name"] for each in results if each["status"] != "passed"}
    assert skipped <= {"check_array_api_input"}


def test_it_learns_a_frame_and_reads_as_formulas():
    frame, new = houses(), houses(seed=1)
    price, actual = frame.pop("price"), new.pop("price")
    model = XCSRegressor(random_state=0).fit(frame, price)
    assert model.score(new, actual) > 0.99
    assert pickle.loads(pickle.dumps(model)).predict(new).tolist() == model.predict(new).tolist()
    town = next(rule for rule in model.rules() if rule["condition"] == "place is town")
    assert re.fullmatch(r"price = [\d,]+ \+ [\d,.]+·\[area \(m²\)\] − \d+·age", town["formula"])
    assert town["slope_area_m2"] == pytest.approx(3000, rel=0.02)
    assert model.feature_importances_.argmin() == list(frame).index("age")


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e15, 0), (1e3, 1e15), (1, -1e9)])
def test_scales_do_not_matter(scale, offset):
    assert score(ROWS * scale + offset, BENT * scale + offset) > 0.98


def test_constant_collinear_and_heavy_tailed_columns_do_no_harm():
    rows = np.column_stack([ROWS, np.ones(600), 2 * ROWS[:, 1], 1 / ROWS[:, 2] ** 6])
    rows[7, 0] = 1e15
    assert score(rows, BENT) > 0.97


def test_a_heavy_tailed_target_is_learned():
    assert score(ROWS, np.exp(5 * BENT)) > 0.9


@pytest.mark.parametrize("value", [0, 0.1, 1e15])
def test_a_constant_target_is_predicted(value):
    model = XCSRegressor(problems=200, random_state=0).fit(ROWS, np.full(600, value))
    assert model.predict(ROWS).tolist() == pytest.approx([value] * 600)
    assert float(model.rules()[0]["formula"][4:].replace(",", "")) == pytest.approx(value)


def test_it_holds_its_answer_beyond_the_training_range():
    model = XCSRegressor(problems=2000, random_state=0).fit(ROWS, BENT)
    edge, far = model.predict([[1, 1, 0], [1e300, 1e9, 0]])
    assert 1.3 < edge == far <= BENT.max()


def test_a_wide_table_gets_short_formulas():
    rows = np.random.default_rng(0).normal(size=(500, 200))
    model = XCSRegressor(problems=200, random_state=0).fit(rows, rows[:, 100:120].sum(axis=1))
    terms = model.run_.spec.environment.terms()
    assert len(terms) == MOST_TERMS
    assert all(100 <= term.input < 120 for term in terms)
