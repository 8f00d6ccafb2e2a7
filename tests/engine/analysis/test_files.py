import csv
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.engine.making import assert_sound, populations, quick, run_with
from xcs_engine import Run, StateError, analysis

MUX6 = {"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1}
KINDS = pytest.mark.parametrize("kind", ["csv", "json"])


def restarted(content, spec=None, data=None):
    return Run.from_population(*analysis.read_population(content, spec), data)


def assert_nothing_lost(run, kind):
    again = restarted(analysis.export_population(run, kind), data=run.data)
    assert again.spec == run.spec
    assert again.rules() == run.rules()
    one, other = (each.population() for each in (run, again))
    assert np.array_equal(one.conditions[one.id.argsort()], other.conditions[other.id.argsort()])
    return again


@KINDS
def test_a_run_starts_from_its_file_with_nothing_lost(any_run, kind):
    again = assert_nothing_lost(any_run, kind)
    again.advance(200)
    assert_sound(again)


@KINDS
@quick
@given(population=populations())
def test_any_population_survives_its_file(kind, population):
    assert_nothing_lost(run_with(population[0]), kind)


@KINDS
def test_a_search_result_is_exported_in_its_order(mux, kind):
    _, population = analysis.read_population(analysis.export_population(mux, kind, "00", "error"))
    assert population.id.tolist() == [rule.id for rule in analysis.search(mux, "00", "error").rules]


def test_no_cell_is_a_formula_or_a_mangled_number_to_a_spreadsheet(table):
    for run in (table, run_with([{"condition": "000101"}])):
        text = analysis.export_population(run, "csv").decode("utf-8-sig")
        rules = list(csv.DictReader(io.StringIO(text)))
        assert all(rule["condition"].startswith("[") for rule in rules)
        assert not any(cell.startswith(("=", "+", "@")) for rule in rules for cell in rule.values())


def test_a_file_saved_again_by_a_european_spreadsheet_is_the_same(mux):
    text = analysis.export_population(mux, "csv").decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=";")
    writer.writerows([["My rules"], [], [name.title() for name in header]])
    writer.writerows([cell.replace(".", ",") for cell in row[:-1]] + row[-1:] for row in rows[::-1])
    assert restarted(saved.getvalue().encode()).rules() == mux.rules()


def test_a_typed_file_needs_only_conditions_and_actions():
    [rule] = restarted(b"condition,action,remarks\n000101,1,mine\n", MUX6).rules()
    assert (rule["condition"], rule["prediction"], rule["numerosity"]) == ("000101", 10, 1)
    with pytest.raises(ValidationError, match="spec"):
        analysis.read_population(b"condition,action\n000101,1\n")


def test_the_list_that_a_run_gives_is_a_file_too(mux):
    assert restarted(json.dumps(mux.rules()).encode(), mux.spec).rules() == mux.rules()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"condition,action\n01####,0\n101,1", "Line 3: .* not '101'. A spreadsheet"),
        (b"condition,action\n01####,left", "Line 2: action should be a whole number"),
        (b"condition,action,numerosity\n01####,0,1.5", "numerosity should be a whole number"),
        (b"condition,action,fitness\n01####,,1", "Line 2: action .* number, not blank"),
        (b"condition,action,fitnes\n01####,0,1", "Did you mean 'fitness'"),
        (b"condition,action\n01####,2", "action should be 0 to 1"),
        (b"condition,action\n01####,0\n01####,0", "same condition and action"),
        (b"condition,action,numerosity\n01####,0,99999", "population_size"),
        (b"rule,action\n01####,0", "no condition"),
        (b"", "empty"),
        ("condition,action".encode("utf-16"), "not UTF-8"),
        (b'{"rules": [{"condition": 101, "action": 0}]}', "Rule 1: a condition should be text"),
        (b'{"rules": [{"condition": "01####", "action": true}]}', "whole number"),
        (b'{"rules": [{"condition": "01####", "action": 0, "error": NaN}]}', "error should be"),
        (b'{"version": 2, "rules": []}', "version 1"),
        (b'{"rules": [', "not valid JSON"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(content, message):
    with pytest.raises(StateError, match=message):
        analysis.read_population(content, MUX6)


def assert_refused_or_safe(content, spec=None):
    try:
        run = restarted(content, spec)
    except (StateError, ValidationError):
        return
    run.advance(5)
    assert_sound(run)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("01#. x", max_size=8),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("task", ["mux", "reals"])
@quick
@given(data=st.data())
def test_any_value_in_a_json_file_is_refused_or_safe(request, task, data):
    document = json.loads(analysis.export_population(request.getfixturevalue(task)))
    del document["rules"][3:]
    part = data.draw(st.sampled_from([document, *document["rules"]]))
    part[data.draw(st.sampled_from(list(part)))] = data.draw(JSON)
    assert_refused_or_safe(json.dumps(document).encode())


@quick
@given(st.data())
def test_any_damage_to_a_csv_file_is_refused_or_safe(mux, data):
    lines = analysis.export_population(mux, "csv").splitlines(keepends=True)
    content = lines[0] + b"".join(lines[2:5])
    at, length = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 9))
    noise = data.draw(st.binary(max_size=4) | st.text(',;"\n-e9#[{', max_size=4).map(str.encode))
    assert_refused_or_safe(content[:at] + noise + content[at + length :], mux.spec)
