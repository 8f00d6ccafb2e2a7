"""Linear rules as formulas: their wording, searches and files."""

import csv
import io
import json

import numpy as np
import pytest
from pydantic import ValidationError

from xcs_engine import Run, analysis
from xcs_engine.environments.info import Target, Term
from xcs_engine.environments.real.functions import Function
from xcs_engine.environments.real.ranges import Range, RangeWording
from xcs_engine.environments.wording import Wording
from xcs_engine.errors import StateError

INPUTS = np.random.default_rng(0).random((300, 2))


class PriceWording(Wording):
    def target(self):
        return Target("price", offset=250_000, scale=40_000)


class Houses(Function):
    is_listed = False

    def terms(self):
        return [
            Term("year", 0, values=(1900, 2020), centre=1960, scale=120),
            Term("Area (m²)", 1, values=(20, 220), centre=100, scale=50),
        ]

    def wording(self):
        return PriceWording(self.info())


def learnt(environment, **params):
    run = Run({"environment": environment, "params": {"population_size": 200} | params, "seed": 1})
    run.advance(2000)
    return run


@pytest.fixture(scope="module")
def run():
    return learnt({"kind": "function", "function": "crossed_ridge"})


def restarted(file):
    return Run.from_population(*analysis.read_population(file))


def test_a_formula_gives_the_rules_prediction_in_the_tasks_units():
    run = learnt(Houses(function="diagonal_sine"))
    weights = dict(zip(run.population().id, run.population().models[:, 0], strict=True))
    for rule, (u, v) in zip(run.rules(), INPUTS, strict=False):
        year, area = 1900 + 120 * u, 20 + 200 * v
        price = 250_000 + 40_000 * weights[rule["id"]] @ [1, (year - 1960) / 120, (area - 100) / 50]
        exact = rule["intercept"] + rule["slope_year"] * year + rule["slope_area_m2"] * area
        assert exact == pytest.approx(price, rel=1e-9)
        text = rule["formula"].removeprefix("price = ").replace("[Area (m²)]", "area")
        read = eval(text.replace(",", "").replace("−", "-").replace("·", "*"))
        assert read == pytest.approx(price, abs=0.0015 * 40_000 * run.info.payoff_range)

    first = run.rules()[0]
    explanation = analysis.explain(run, first["id"])
    assert explanation.sentence.endswith(f"{first['formula']}.")
    assert f"off by {40_000 * first['error']:,.0f} in price" in explanation.standing


def test_rules_are_searched_and_sorted_by_their_slopes(run):
    rising = sorted(rule["slope_x1"] for rule in run.rules() if rule["slope_x1"] > 0)
    found = analysis.search(run, "slope_x1>0", "slope_x1").rules
    assert [rule.coefficients["slope_x1"] for rule in found] == rising != []


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_a_file_starts_a_run_with_nothing_lost(run, kind):
    again = restarted(analysis.export_population(run, kind, sort="id"))
    held = run.population().take(np.argsort(run.population().id))
    for name, values in vars(held).items():
        np.testing.assert_array_equal(getattr(again.population(), name), values, name)
    np.testing.assert_allclose(again.predict(INPUTS), run.predict(INPUTS), rtol=1e-12)


def test_edited_coefficients_count_for_more_than_the_model(run):
    exported = analysis.export_population(run, "csv").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(exported)))
    rows[0] |= {"intercept": "0.25", "slope_x0": "-1.5", "slope_x1": "0"}
    rows[1] |= {"model": "", "intercept": "2", "slope_x0": "", "slope_x1": "3"}
    text = io.StringIO()
    csv.writer(text).writerows([rows[0].keys(), *(row.values() for row in rows)])
    formulas = [
        rule["formula"].split(" = ")[1] for rule in restarted(text.getvalue().encode()).rules()
    ]
    assert formulas[:2] == ["0.25 − 1.5·x0", "2 + 3·x1"]


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        ({"slope_x0": "steep"}, "Rule 1: slope_x0 should be a number, not 'steep'"),
        ({"slope_x0": 1e200}, "Rule 1: the model is out of range"),
        ({"model": "[1 2 3]"}, "Rule 1: model should be the 11 numbers"),
        ({"slope_x2": 1}, "This task has no 'slope_x2'. Did you mean"),
    ],
)
def test_a_bad_edit_is_refused(run, edit, complaint):
    file = json.loads(analysis.export_population(run))
    file["rules"][0] |= edit
    with pytest.raises(StateError, match=complaint):
        restarted(json.dumps(file).encode())


def test_linear_rules_name_their_action_and_are_not_compacted():
    run = learnt({"kind": "checkerboard"}, prediction="linear")
    rule = run.rules()[0]
    sentence = analysis.explain(run, rule["id"]).sentence
    assert f"for answering {rule['action']}, payoff = " in sentence
    with pytest.raises(ValidationError, match="can be compacted"):
        analysis.compact(run)


@pytest.mark.parametrize(
    ("low", "high", "middle"), [(0, 1, "0.5"), (1e4, 5e5, "255000"), (2020, 2021, "2020.5")]
)
def test_an_axis_is_labelled_in_plain_numbers_that_tell_its_ticks_apart(low, high, middle):
    info = Run({"environment": {"kind": "function"}}).info
    assert dict(RangeWording(info, [Range("x", low, high)], "y").ticks(0))[0.5] == middle
