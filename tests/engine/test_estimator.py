import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, make_classification
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from xcs_engine.estimator import XCSClassifier

IRIS = load_iris(as_frame=True)
FRAME, NAMES = IRIS.data, IRIS.target_names[IRIS.target]
ROWS = np.ascontiguousarray(FRAME)


def fitted(rows=ROWS, **options):
    return XCSClassifier(random_state=0, **options).fit(rows, NAMES)


def test_it_passes_scikit_learns_checks():
    results = check_estimator(XCSClassifier(problems=4000), on_skip=None)
    # The one that may be skipped needs the array API to be switched on.
    assert [each["check_name"] for each in results if each["status"] != "passed"] in (
        [],
        ["check_array_api_input"],
    )


def test_it_learns_iris():
    assert cross_val_score(XCSClassifier(random_state=0), ROWS, NAMES).mean() > 0.9


def test_it_works_in_a_pipeline_under_a_grid_search():
    pipeline = make_pipeline(StandardScaler(), XCSClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"xcsclassifier__problems": [1, 10_000]}, cv=3)
    assert search.fit(ROWS, NAMES).best_params_ == {"xcsclassifier__problems": 10_000}


def test_frames_and_column_major_arrays_give_the_same_model():
    expected = fitted().predict_proba(ROWS)
    for rows in (FRAME, np.asfortranarray(ROWS), ROWS.tolist(), FRAME.astype("Float64")):
        assert np.array_equal(fitted(rows).predict_proba(rows), expected)


def test_predicting_never_changes_the_model():
    model = fitted()
    before = pickle.dumps(model)
    model.predict(np.random.default_rng(0).uniform(-10, 20, (500, 4)))
    assert pickle.dumps(model) == before


def test_a_row_that_no_rule_matches_gets_the_commonest_class():
    rows, labels = np.arange(30.0)[:, None], ["rare"] * 10 + ["common"] * 20
    spot = {"covering_rule": "random", "cover_spread": 1e-6}
    narrow = XCSClassifier(problems=1, p_hash=0, params=spot, random_state=0)
    narrow.fit(rows, labels)
    assert np.allclose(narrow.predict_proba([[4.5]]), [[2 / 3, 1 / 3]])
    assert narrow.predict([[4.5]]) == ["common"]


def test_a_missing_value_can_decide_the_class():
    values = np.random.default_rng(0).normal(size=(200, 2))
    values[::2, 1] = np.nan
    model = XCSClassifier(random_state=0).fit(values, np.isnan(values[:, 1]))
    assert model.predict([[0.3, np.nan], [0.3, 0.1]]).tolist() == [True, False]


def test_rules_use_the_frames_names_and_units():
    rules = pd.DataFrame(fitted(FRAME).rules())
    best = rules[(rules["class"] == "setosa") & (rules.prediction > 900)].iloc[0]
    assert best.condition.startswith("petal ")
    assert "(cm) < " in best.condition


def test_a_bad_parameter_is_named():
    with pytest.raises(ValueError, match="Did you mean 'beta'"):
        fitted(params={"betta": 0.1})


def test_a_class_that_the_rules_rule_out_is_never_the_answer():
    rows, labels = make_classification(400, 60, random_state=0)
    model = XCSClassifier(params={"supervised": False}, random_state=0).fit(
        rows[:100], labels[:100]
    )
    payoffs = model.run_.predict(np.transpose(list(model._encode(rows))))
    alone = np.isnan(payoffs).sum(axis=1) == 1
    named, payoff = np.nanargmax(payoffs[alone], axis=1), np.nanmax(payoffs[alone], axis=1)
    assert (payoff < 100).any()
    assert ((model.predict(rows[alone]) == named) == (payoff > 500)).all()


def test_weights_bring_a_rare_class_out():
    rows, labels = make_classification(
        4000, 6, weights=[0.96], flip_y=0.03, class_sep=0.5, random_state=0
    )

    def recall(sample_weight=None, **options):
        model = XCSClassifier(problems=8000, random_state=0, **options)
        model.fit(rows[:2000], labels[:2000], sample_weight)
        return model.predict(rows[2000:][labels[2000:] == 1]).mean()

    least = recall() + 0.2
    assert recall(class_weight="balanced") > least
    assert recall(class_weight={1: 20}) > least
    assert recall(np.where(labels[:2000], 2.0, 0.1)) > least


def test_a_model_that_the_first_release_pickled_predicts_as_it_did():
    samples = Path(__file__).parents[1] / "samples" / "format-1"
    model = pickle.loads((samples / "classifier.pickle").read_bytes())
    assert "".join(model.predict(FRAME)) == (samples / "classifier.txt").read_text().strip()
    assert model.rules()[0]["class"] in "abc"
    assert pickle.loads(pickle.dumps(model)).get_params()["problems"] == 3000
