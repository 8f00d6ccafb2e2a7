"""Exported rules files that are empty, long, or edited by their user."""

import json

import pytest

from tests.engine.analysis.test_files import KINDS, MUX6, assert_nothing_lost, restarted
from tests.engine.making import run_with
from xcs_engine import Run, StateError, analysis
from xcs_engine.tables.sheets import sheet


@KINDS
def test_the_file_of_a_run_at_problem_0_starts_a_run(any_run, kind):
    assert assert_nothing_lost(Run(any_run.spec, any_run.data), kind).rules() == []


def test_a_file_of_column_names_alone_has_no_rules():
    assert restarted(b"\xef\xbb\xbfcondition,id,action,prediction,spec\r\n", MUX6).rules() == []


@KINDS
def test_a_file_of_many_pieces_is_whole_and_may_be_larger_than_a_table(kind, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_CELLS", 1000)
    run = Run({"environment": {"kind": "multiplexer", "bits": 37}, "seed": 1})
    run.advance(5000)
    assert len(assert_nothing_lost(run, kind).rules()) > 2000


@KINDS
def test_an_added_rule_takes_the_defaults_and_a_new_id(kind):
    run = run_with([{"condition": "000101"}, {"condition": "11####"}])
    content = analysis.export_population(run, kind)
    if kind == "csv":
        content += b"[01#1##],,1,1000,,,,,,,,\r\n"
    else:
        document = json.loads(content)
        document["rules"].append({"condition": "01#1##", "action": 1, "prediction": 1000})
        content = json.dumps(document).encode()
    *old, added = restarted(content).rules()
    assert old == run.rules()
    [typed] = restarted(b"condition,action,prediction\n01#1##,1,1000", run.spec).rules()
    assert added == typed | {"id": max(rule["id"] for rule in old) + 1}
    assert (added["prediction"], added["fitness"]) == (1000, run.spec.params.initial_fitness)


@pytest.mark.parametrize("row", ["11####,2,1,6", "01####,0,1,6", "11####,0,7,6", "11####,0,1,5"])
def test_every_fault_in_a_csv_file_names_its_line(row):
    content = f"condition,action,fitness,id\n01####,0,1,5\n\n{row}\n"
    with pytest.raises(StateError, match=r"^Line 4: "):
        analysis.read_population(content.encode(), MUX6)


def test_a_rule_that_is_typed_in_first_leaves_the_others_their_further_values(table):
    document = json.loads(analysis.export_population(table))
    typed = {"condition": "", "action": 0, "bounds": "0..1 0..1"}
    document["rules"] = [typed, *document["rules"][:20]]
    _, rules = analysis.read_population(json.dumps(document).encode())
    ages = [rule.get("first_seen", 0) for rule in document["rules"]]
    assert rules.first_seen.tolist() == ages
    assert any(ages)
