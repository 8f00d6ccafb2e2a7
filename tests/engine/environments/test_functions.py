"""Functions to approximate: the built-in ones, and a user's own."""

import numpy as np
import pytest
from sklearn.metrics import r2_score, root_mean_squared_error

from tests.engine.making import failing_with
from xcs_engine import Run, analysis
from xcs_engine.environments.real.functions import Function, FunctionEnvironment


class Throw(FunctionEnvironment):
    is_listed = False

    def input_names(self):
        return ["speed", "angle"]

    def input_ranges(self):
        return [(10, 30), (-45, 45)]

    def target_name(self):
        return "reach"

    def values(self, inputs):
        return 5000 + 3 * inputs[:, 0] - 2 * inputs[:, 1]


@pytest.mark.parametrize("function", ["sine", "diagonal_sine", "crossed_ridge", "friedman"])
def test_the_recommended_settings_fit_each_built_in_function(function):
    run = Run({"environment": Function(function=function), "seed": 1})
    run.finish()
    fit = analysis.fit(run)
    assert fit.error == pytest.approx(run.evaluate().performance)
    assert fit.error < 0.01 * run.info.payoff_range
    assert fit.r2 > 0.995


def test_the_fit_is_scored_as_scikit_learn_scores_it():
    run = Run({"environment": Function(), "params": {"cover_spread": 0.1}, "seed": 1})
    run.advance(2)
    exam = run.spec.environment.exam(None)
    payoffs, actual = run.predict_packed(exam.inputs)[:, 0], exam.payoffs[:, 0]
    predicted = np.where(np.isnan(payoffs), exam.default_prediction, payoffs)
    fit = analysis.fit(run)
    assert fit.unmatched == np.isnan(payoffs).sum() > 0
    assert fit.r2 == pytest.approx(r2_score(actual, predicted))
    assert fit.root_mean_square == pytest.approx(root_mean_squared_error(actual, predicted))
    assert (fit.actual, fit.predicted) == (actual[::10].tolist(), predicted[::10].tolist())


def test_a_users_function_is_learnt_read_and_searched_in_its_own_units():
    run = Run({"environment": Throw(kind="throw"), "seed": 1})
    run.advance(5000)
    assert run.spec.params.epsilon_0 == pytest.approx(0.005 * 240, rel=0.1)
    rule = max(run.rules(), key=lambda rule: rule["experience"])
    assert rule["formula"] == "reach = 5,000 + 3·speed − 2·angle"
    found = analysis.search(run, "matches:29,-40").rules
    assert {rule.id for rule in found} == set(run.matching([19 / 20, 5 / 90]).id)
    fast = analysis.search(run, "speed>=15").rules
    assert fast
    assert all(float(rule.condition.split()[0]) >= 15 for rule in fast)


@pytest.mark.parametrize(
    ("method", "body", "complaint"),
    [
        ("values", lambda _, rows: rows, r"one number for each row.*float64 of shape \(1000, 2\)"),
        ("values", lambda _, rows: np.log(rows[:, 1]), r"but gave nan for speed = .*, angle = -"),
        ("values", lambda _, rows: rows[:, 2], r"failed .*test_functions.py.*IndexError"),
        ("input_names", lambda _: ["a", "a"], "input_names should return distinct names"),
        ("input_ranges", lambda _: [(0, 1)], "for each of the 2 inputs"),
        ("input_ranges", lambda _: [(0, 1), (3, 3)], "a lowest and a higher value"),
    ],
)
def test_a_faulty_function_is_told_what_is_wrong(method, body, complaint):
    faulty = type("Faulty", (Throw,), {method: body, "__module__": __name__})
    with failing_with(ValueError, complaint):
        Run({"environment": faulty(kind="faulty")})
