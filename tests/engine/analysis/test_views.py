"""The explanation of a rule, the picture of all of them, and the probe."""

import numpy as np
import pytest
from hypothesis import given
from pydantic import ValidationError

from tests.engine.making import populations, quick, run_with
from xcs_engine import Run, analysis

TRUSTED = {"experience": 50, "error": 1.0}


def from_csv(environment, text):
    content = f"condition,action,prediction\n{text}".encode()
    return Run.from_population(*analysis.read_population(content, {"environment": environment}))


def test_a_multiplexer_rule_reads_as_address_and_data():
    run = from_csv({"kind": "multiplexer", "bits": 6}, "01#0##,0,1000\n######,1,500")
    explanation = analysis.explain(run, 0)
    assert explanation.sentence == (
        "If the address bits are 01 and data bit 1 is 0, then answering 0 pays 1,000."
    )
    assert explanation.matches == "8 of the 64 inputs"
    assert explanation.examples
    assert all(0 in run.matching(example).id for example in explanation.examples)
    assert analysis.explain(run, 1).sentence == "Whatever the input, answering 1 pays 500."
    with pytest.raises(KeyError):
        analysis.explain(run, 2)


def test_a_woods_rule_reads_as_what_the_animat_senses():
    run = from_csv(
        {"kind": "woods", "map": "woods2"},
        "### #0# ### ### 1## 01# ### ###,4,1000".replace(" ", ""),
    )
    explanation = analysis.explain(run, 0)
    assert explanation.sentence == (
        "If the north-east cell is blank, the south cell is food and the south-west cell is rock, "
        "then moving south is worth 1,000."
    )
    assert "expects food in 1 step." in explanation.standing
    grid = run.spec.environment.grid
    assert len(explanation.cells) == 18
    assert all(grid.rows[row + 1][column] in "FG" for row, column in grid.cells[explanation.cells])


def test_a_table_rule_says_whether_it_names_its_class_or_rules_it_out(table):
    spec = {"environment": table.spec.environment, "params": {"supervised": False}, "seed": 1}
    table = Run(spec, table.data)
    table.advance(3000)
    for q, ending in (
        ("prediction>990", "almost always dog."),
        ("prediction<10", "almost always big cat (almost never dog)."),
    ):
        rule = analysis.search(table, f"{q} action=dog is:experienced").rules[0]
        assert analysis.explain(table, rule.id).sentence.endswith(f", then kind is {ending}")


def test_only_a_trusted_rule_with_the_same_action_subsumes():
    run = run_with(
        [
            {"condition": "1##"} | TRUSTED,
            {"condition": "10#"},
            {"condition": "101"},
            {"condition": "101", "action": 1},
        ]
    )

    def related(rule):
        found = analysis.explain(run, rule)
        return [[other.id for other in side.rules] for side in (found.subsumes, found.subsumed_by)]

    assert [related(rule) for rule in range(4)] == [[[1, 2], []], [[], [0]], [[], [0]], [[], []]]


def test_every_rule_of_every_kind_of_run_can_be_explained(any_run):
    for rule in any_run.rules()[:20]:
        explanation = analysis.explain(any_run, rule["id"])
        assert explanation.rule.condition == rule["condition"]
        assert f" {rule['experience']:,} " in explanation.standing or not rule["experience"]


@quick
@given(populations())
def test_the_picture_weighs_each_input_by_numerosity(population):
    rules, _ = population
    picture = analysis.picture(run_with(rules), rule_id=0)
    symbols = np.array([list(rule["condition"]) for rule in rules])
    copies = [rule["numerosity"] for rule in rules]
    assert picture.importance == pytest.approx(np.average(symbols != "#", 0, copies))
    heights = [band.numerosity for band in picture.bands]
    assert sum(heights) == sum(copies)
    ones = np.average([band.high for band in picture.bands], 0, heights)
    assert ones == pytest.approx(100 * np.average(symbols == "1", 0, copies), abs=0.5)
    band = picture.bands[picture.picked]
    assert all(band.high[at] for at in np.flatnonzero(symbols[0] == "1"))


def test_the_picture_shows_which_inputs_matter(mux, table):
    importance = analysis.picture(mux).importance
    assert min(importance[:3]) > 3 * max(importance[3:])
    assert len(analysis.picture(table).importance) == 2
    assert analysis.picture(Run(mux.spec)).bands == []


def test_the_probe_gives_the_match_set_and_the_answer(mux, woods):
    for bits, answer in (("01000100000", 1), ("01011011111", 0)):
        probe = analysis.probe(mux, bits)
        assert (probe.action, probe.answer, probe.payoffs[answer]) == (answer, answer, 1000)
        assert probe.predictions == mux.predict([bits])[0].tolist()
        assert probe.total == analysis.search(mux, f"matches:{bits}").total
    untrained = analysis.probe(Run(mux.spec), "0" * 11)
    assert (untrained.action, untrained.predictions) == (None, [None, None])
    with pytest.raises(ValidationError, match="11 bits"):
        analysis.probe(mux, "01#")
    with pytest.raises(ValidationError, match="Boolean"):
        analysis.probe(woods, "0" * 24)
