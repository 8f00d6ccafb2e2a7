"""A table whose target is a number."""

import re

import numpy as np
import pytest
from pydantic import ValidationError

from tests.engine.tables.files import learned, text_of
from tests.houses import NOISE, houses, in_dollars
from xcs_engine import Run, analysis
from xcs_engine.encoding import GRID_STEPS, pack_reals
from xcs_engine.state.formulas import Formulas
from xcs_engine.tables import TableError, confusion, predict_file, rule_list
from xcs_engine.tables.previewing import preview
from xcs_engine.tables.sheets.options import ColumnChoices

HOUSES = houses()
TABLE = learned(in_dollars(HOUSES), class_column="price", test_share=0.25)


def run_of(table=TABLE, **spec):
    run = Run({"environment": table.environment, "seed": 1} | spec, table.data)
    run.finish()
    return run


@pytest.fixture(scope="module")
def run():
    return run_of()


def with_target(targets, name="y"):
    return {"x": [row * 7 % 11 for row in range(len(targets))], name: targets}


@pytest.mark.parametrize(
    ("targets", "is_number"),
    [
        ([0, 1] * 30, False),
        ([1, 2, 3, 4, 5] * 20, False),
        ([0.5, 1.0, 1.5] * 20, False),
        (list(range(26)) * 10, False),
        (list(range(100)) * 5, False),
        ([1, 2, 3, 4], False),
        (list(range(18, 70)) * 5, True),
        ([row**2 for row in range(15)], True),
        ([0.1, 2.5, 3.25, 7.5, 9.0], True),
        ([f"{row / 3:.1f}%" for row in range(6, 60)], True),
    ],
    ids=range(10),
)
def test_measurements_are_numbers_and_codes_are_classes(targets, is_number):
    table = learned(with_target(targets)).environment
    assert (table.target is not None, not table.classes) == (is_number, is_number)


@pytest.mark.parametrize("count", [26, 40, 200])
@pytest.mark.parametrize("is_ordered", [False, True])
def test_numbers_are_classes_if_neighbours_are_no_more_alike_than_others(count, is_ordered):
    rng = np.random.default_rng(0)
    groups = rng.choice(count, 15 * count, p=rng.dirichlet(np.ones(count)))
    centres = rng.random((count, 4))
    inputs = (np.sort(centres, axis=0) if is_ordered else centres)[groups]
    inputs += rng.normal(0, 0.1, inputs.shape)
    table = learned(dict(zip("abcd", inputs.T.tolist(), strict=True)) | {"y": 65 + groups})
    assert bool(table.environment.target) == is_ordered


def test_the_user_can_choose_either_way():
    assert learned(with_target([1, 2, 3] * 9), numeric=["y"]).environment.target.mean == 2
    ages = list(range(18, 70)) * 5
    assert "read it as a Class" in learned(with_target(ages)).notes[0]
    assert len(learned(with_target(ages), categorical=["y"]).environment.classes) == 52
    assert learned(with_target(ages, "label"), class_column="label").environment.classes


def test_a_target_is_read_like_any_column_of_numbers():
    cells = [f"{row},5" for row in range(30)]
    table = learned(text_of(with_target([*cells, "", "n/a"]), ";"))
    assert (table.environment.target.mean, table.environment.training_rows) == (15, 30)
    assert "left out: 2, the first on line 32" in table.notes[0]
    with pytest.raises(TableError, match="Line 32 has 'lots'"):
        learned(text_of(with_target([*cells, "lots"]), ";"))
    assert learned(text_of(with_target([*cells, "lots"]), ";"), numeric=["y"]).environment.target
    with pytest.raises(TableError, match="holds no numbers"):
        learned(with_target(["a", "b"] * 5), numeric=["y"])
    with pytest.raises(TableError, match="larger unit"):
        learned(with_target([1e300 * row for row in range(30)]))


def test_a_last_column_of_measurements_is_offered_as_the_target():
    file = HOUSES.drop(columns="place").to_csv(index=False).encode()
    *_, price = preview(file, ColumnChoices()).columns
    assert (price.use, price.kind, price.problem) == ("class", "numeric", None)


def test_terms_give_back_the_files_values():
    table = learned(in_dollars(HOUSES), class_column="price")
    places = table.environment.training_inputs(table.data) / GRID_STEPS
    read = {
        term.name: np.interp(places[:, term.input], term.places, term.values)
        for term in table.environment.terms()
    }
    assert read["area (m²)"] == pytest.approx(HOUSES["area (m²)"], abs=1e-4)
    assert read["age"] == pytest.approx(HOUSES["age"].fillna(table.environment.columns[1].usual))
    assert read["place is town"].tolist() == (HOUSES["place"] == "town").tolist()


def test_the_inspector_shows_the_value_that_formulas_take():
    table = learned(in_dollars(HOUSES), class_column="price")
    first = table.environment.training_inputs(table.data)[0]
    assert f"(taken as {HOUSES['area (m²)'][0]})" in table.environment.wording().input(first)


def test_dates_count_in_days():
    days = np.arange(0, 900, 10)
    dates = (np.datetime64("2020-01-01") + days).astype(str)
    [term] = learned({"sold": dates, "y": days / 4}).environment.terms()
    assert (term.name, max(term.values)) == ("sold, days after 2020-01-01", 890)
    target = learned({"x": days / 4, "y": dates}).environment.target
    assert (target.write(target.mean + 99), target.write_error(129_600)) == (
        "2021-03-21",
        "1.5 days",
    )


def test_held_out_rows_have_no_say_in_the_defaults():
    held_out = TABLE.environment.exam(TABLE.data).payoffs[:, 0]
    changed = HOUSES.copy()
    changed.loc[changed["price"].isin(held_out), ["area (m²)", "price"]] *= 50
    other = learned(in_dollars(changed), class_column="price", test_share=0.25).environment
    assert other.model_copy(update={"data": TABLE.environment.data}) == TABLE.environment


@pytest.mark.parametrize("noise", [0.05, 0.5])
def test_the_threshold_follows_the_noise_however_the_target_curves(noise):
    x, errors = np.random.default_rng(0).normal(size=(2, 1000))
    table = learned({"x": x, "y": np.sin(3 * x) + noise * errors}).environment
    assert table.target.noise == pytest.approx(noise * np.abs(errors).mean(), rel=0.25)
    assert table.textbook_params()["epsilon_0"] == pytest.approx(0.7 * table.target.noise, rel=0.05)


def test_the_curve_is_the_exact_error_on_held_out_rows(run):
    exam, fit = TABLE.environment.exam(TABLE.data), analysis.fit(run)
    error = np.abs(run.predict_packed(exam.inputs) - exam.payoffs).mean()
    for shown in (run.metrics()["performance"][-1], run.standing()["performance"], fit.error):
        assert shown == pytest.approx(error)
    assert error < 2 * NOISE
    assert (fit.target, fit.measured_on, run.solved_at) == ("price", "100 held-out rows", None)
    assert re.fullmatch(r"\$\d,\d{3}", fit.error_text)


def test_a_run_stops_at_the_first_point_under_its_target(run):
    curve = run.metrics()
    goal = curve["performance"][12:].min()
    first = curve["problems"][(curve["performance"] <= goal).argmax()]
    assert run_of(target_performance=goal).problems_done == first
    assert run_of(target_performance=1, problems=1500).problems_done == 1500


def test_a_saved_run_goes_on_as_it_would_have(run):
    half = Run(run.spec, TABLE.data)
    half.advance(1111)
    again = Run.from_bytes(half.to_bytes())
    again.finish()
    assert again.rules() == run.rules()


def worked_out(formula, values):
    sum_ = formula.removeprefix("price = ").replace(",", "").replace("−", "-").replace("·", "*")
    for name, value in values.items():
        sum_ = sum_.replace(name if name.isidentifier() else f"[{name}]", str(value))
    return eval(sum_)


def test_a_new_rows_reasons_are_true_of_it(run, tmp_path):
    file = tmp_path / "new.csv"
    file.write_text("area (m²),age,place\n123.4,17,town\n9000,,coast\n", "utf-8")
    usual, vast = predict_file(run, file).rows
    assert usual.value == pytest.approx(50_000 + 3000 * 123.4 - 500 * 17, abs=2 * NOISE)
    assert float(usual.predicted.strip("$").replace(",", "")) == pytest.approx(usual.value, abs=0.5)
    values = {"area (m²)": 123.4, "age is missing": 0, "age": 17, "place is town": 1}
    values |= {"place is coast": 0, "place is village": 0}
    assert len(usual.rules) == 3
    for rule in usual.rules:
        assert worked_out(rule.formula, values) == pytest.approx(rule.prediction, abs=200)
    area, age, _ = TABLE.environment.columns
    assert (usual.doubts, vast.doubts) == (
        [],
        [
            "age is blank",
            f"formulas take area (m²) as {area.span[1]:g}",
            f"formulas take age as {age.usual:g}",
        ],
    )


def test_rows_are_predicted_before_any_rule_and_by_constants(tmp_path):
    file = tmp_path / "new.csv"
    file.write_text(in_dollars(houses(3, seed=1)), "utf-8")
    row = predict_file(Run({"environment": TABLE.environment}, TABLE.data), file).rows[0]
    assert (row.value, row.rules) == (TABLE.environment.target.mean, [])
    constant = run_of(params={"prediction": "constant"}, problems=500)
    assert re.fullmatch(r"price = [\d,]+", predict_file(constant, file).rows[0].rules[0].formula)


@pytest.mark.parametrize(
    ("cell", "formula"),
    [
        ("${}.50", "y = 1,250.5 + 2.25·x"),
        ("{},50 €", "y = 1.250,5 + 2,25·x"),
        ("{},5", "y = 1250.5 + 2.25·x"),
    ],
)
def test_a_formula_has_the_marks_of_its_target(cell, formula):
    x = [row * 7 % 31 for row in range(60)]
    table = learned(text_of({"x": x, "y": [cell.format(value) for value in x]}, ";")).environment
    formulas, anything = Formulas(table), pack_reals([[(0, 1)]])
    assert formulas.write(formulas.weights(np.array([[1250.5, 2.25]])), anything) == [formula]


def test_weighty_rows_count_for_more():
    columns = {"x": [1, 2] * 50, "y": [0, 0, 10, 10] * 25, "w": [1, 1, 9, 9] * 25}
    run = run_of(learned(columns, numeric=["y"], weight_column="w"), problems=2000)
    assert np.mean(analysis.fit(run).predicted) == pytest.approx(9, abs=0.5)


def test_each_row_is_held_out_by_one_fold():
    folds = [learned(in_dollars(HOUSES), class_column="price", folds=3, fold=n) for n in (1, 2, 3)]
    held_out = np.concatenate([fold.environment.exam(fold.data).payoffs[:, 0] for fold in folds])
    assert sorted(held_out) == sorted(HOUSES["price"])


def test_what_needs_classes_is_refused(run):
    for ask in (confusion, rule_list):
        with pytest.raises(TableError, match="predicts a number"):
            ask(run)
    with pytest.raises(ValidationError, match="known classes"):
        run_of(params={"supervised": True, "prediction": "constant"})
    with pytest.raises(TableError, match="no classes"):
        learned(in_dollars(HOUSES), class_column="price", class_weight="balanced")
    edited = TABLE.environment.model_dump()
    edited["target"]["terms"][0]["column"] = 3
    with pytest.raises(ValidationError, match="one of the columns"):
        Run({"environment": edited}, TABLE.data)


@pytest.mark.parametrize(
    ("error", "text"), [(0.01234, "$0.01234"), (799.542, "$799.54"), (23_456.7, "$23,457")]
)
def test_an_error_is_written_alike_beside_the_curve_and_the_fit(error, text):
    wording = TABLE.environment.wording()
    metric = wording.performance()
    assert metric.with_unit(metric.write(error)) == wording.amount(error) == text
