"""A run on a table, from the file to predictions for new rows."""

import hashlib
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from tests.orchard import orchard
from xcs_engine import Run, StateError, analysis
from xcs_engine.tables.predicting import confusion, predict_file
from xcs_engine.tables.preparing import assemble, load_table
from xcs_engine.tables.sheets.columns import NumericColumn
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.sheet import read_sheet
from xcs_engine.tables.sheets.values import encode_column


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "orchard.csv"
    orchard().to_csv(path, index=False)
    return load_table(path, "use")


def finished(environment, data, **spec):
    run = Run({"environment": environment, "seed": 1} | spec, data)
    run.finish()
    return run


@pytest.fixture(scope="module")
def run(table):
    return finished(table.environment, table.data)


def test_the_rules_behind_the_table_are_found(run):
    result = confusion(run)
    assert result.accuracy == run.evaluate().performance >= 0.97
    shares = orchard()["use"].value_counts().sort_index() / 4
    assert np.sum(result.counts, axis=1).tolist() == shares.round().tolist()
    assert result.baseline < 0.4
    said = [(result.classes[rule["action"]], rule["condition"]) for rule in run.rules()[:60]]
    assert ("cider", "colour is green") in said


def test_held_out_rows_leave_no_mark_on_the_rules(table, run):
    rows = np.frombuffer(table.data, np.uint32).reshape(400, -1).copy()
    held_out = rows[table.environment.training_rows :]
    held_out[:, :-1] = np.random.default_rng(0).integers(2**32, size=held_out[:, :-1].shape)
    held_out[:, -1] = 0
    data = rows.tobytes()
    environment = table.environment.model_copy(update={"data": hashlib.sha256(data).hexdigest()})

    other = finished(environment, data)

    assert other.rules() == run.rules()
    assert other.metrics()["performance"][-1] < 0.7 < run.metrics()["performance"][-1]


def test_a_slices_state_does_not_hold_the_table(table, run):
    state = run.to_bytes(history=False)
    assert table.data[:200] not in state
    assert table.data in run.to_bytes()
    with pytest.raises(StateError, match="SHA-256"):
        Run.from_bytes(state)


def test_a_spec_that_does_not_fit_its_data_is_refused(table):
    for lie in ({"training_rows": 5000}, {"classes": ("a", "b"), "commonest_class": 0}):
        with pytest.raises(StateError, match="The table's data"):
            finished(table.environment.model_copy(update=lie), table.data)


def test_new_rows_are_predicted_with_the_rules_that_decided(run, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text(
        "Colour;organic;weight;size (cm);id\ngreen;0;;9,5;a\n\nred;1;120;4;b\nblue;1;99;9;c\n"
    )
    before = run.to_bytes()

    predictions = predict_file(run, path)

    green, red, _ = predictions.rows
    assert [(row.line, row.predicted) for row in (green, red)] == [(2, "cider"), (4, "juice")]
    assert "colour is green" in green.rules[0].condition
    assert "size (cm) < " in red.rules[0].condition
    assert 0 < red.rules[1].weight <= red.rules[0].weight < 1
    assert "'blue'" in predictions.notes[0]
    assert run.to_bytes() == before


def test_the_deciding_rules_are_the_weightiest_of_the_kernels_match_set(run, table, tmp_path):
    path = tmp_path / "new.csv"
    orchard(40, seed=1).to_csv(path, index=False)
    sheet = read_sheet(path.read_bytes())
    inputs = np.transpose([encode_column(sheet, column) for column in table.environment.columns])

    for row, reals in zip(predict_file(run, path).rows, inputs, strict=True):
        matched = run.matching(reals)
        advocates = matched.take(matched.action == table.environment.classes.index(row.predicted))
        odds = (1000 - advocates.error) / np.maximum(advocates.error, run.spec.params.epsilon_0)
        votes = advocates.numerosity * odds * (advocates.experience > 0)
        first = np.argsort(-votes, kind="stable")[:3]
        assert [rule.id for rule in row.rules] == advocates.id[first].tolist()
        assert [rule.weight for rule in row.rules] == pytest.approx(votes[first] / votes.sum())


def test_a_wide_tables_rules_are_read_back_from_csv(tmp_path):
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 900))).add_prefix("measure ")
    wide.assign(kind=["a", "b"] * 10).to_csv(tmp_path / "wide.csv", index=False)
    table = load_table(tmp_path / "wide.csv", "kind")
    run = finished(table.environment, table.data, problems=5)

    spec, rules = analysis.read_population(analysis.export_population(run, "csv"))

    assert (spec, len(rules)) == (run.spec, len(run.rules()))


def test_scoring_many_rows_of_many_classes_takes_little_memory():
    rows, classes = 100_000, 256
    values, labels = np.arange(rows, dtype=float), np.arange(rows) % classes
    column = NumericColumn.fit("x", values)
    table = assemble(
        [(column, column.encode(values))],
        labels,
        notes=[],
        source={"class_column": "y"},
        classes=list(map(str, range(classes))),
        training_rows=classes,
    )
    run = finished(table.environment, table.data, problems=5)

    tracemalloc.start()
    counted = np.sum(confusion(run).counts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert counted == rows - classes
    assert peak < rows * classes * 8 / 2


def test_new_rows_take_the_decimal_mark_and_the_codes_of_training(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("kg;code;y\n" + "1,5;1;light\n9,5;1;heavy\n1,5;2;odd\n" * 20)
    table = load_table(path, "y", categorical=["code"])
    run = finished(table.environment, table.data)
    path.write_text("kg;code\n1,500;1.0\n1,500;2.0\n")
    assert [row.predicted for row in predict_file(run, path).rows] == ["light", "odd"]


def test_a_table_that_was_never_loaded_says_how_to():
    with pytest.raises(ValueError, match="Upload the table first"):
        Run({"environment": {"kind": "table", "file": "orchard.csv"}})


def test_new_rows_need_the_same_columns(run, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("size,weight,colour,organic\n5,100,red,1\n")
    with pytest.raises(TableError, match=r"no column 'size \(cm\)'. Did you mean 'size'"):
        predict_file(run, path)
    path.write_text("weight,colour,organic\n100,red,1\n")
    with pytest.raises(TableError, match="It has: weight, colour, organic"):
        predict_file(run, path)


def test_before_any_rule_exists_the_commonest_class_is_the_answer(table, tmp_path):
    run = Run({"environment": table.environment}, table.data)
    orchard(1).to_csv(tmp_path / "new.csv", index=False)
    (row,) = predict_file(run, tmp_path / "new.csv").rows
    assert (row.predicted, row.rules) == (orchard()["use"].mode()[0], [])
    result = confusion(run)
    assert result.unmatched == table.environment.held_out_rows
    assert result.accuracy == result.baseline
