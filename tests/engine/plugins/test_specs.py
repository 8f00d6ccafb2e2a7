"""How operators are declared, named in specs, and recorded with runs."""

import pytest
from pydantic import ValidationError

from tests.engine.plugins.running import finished, outcome, started
from xcs_engine import Run, RunSpec, plugins
from xcs_engine.errors import describe
from xcs_engine.plugins import PluginError, setting
from xcs_engine.spec.plugins.operators import OPERATORS

SOURCE = """
from xcs_engine.plugins import selection, setting
LAST = {last}
@selection("nth", rule_values={{"mark": 3}}, compile=False)
def nth(niche, rng, rank=setting(1, "Rank", "Which rule breeds.", ge=0, le=5)):
    return min(rank, len(niche) - LAST)
"""


def define(last=1, preamble=""):
    exec(preamble + SOURCE.format(last=last), {"__name__": "idea"})


def refusal_of(**params):
    with pytest.raises(ValidationError) as caught:
        started(**params)
    return describe(caught.value)[0]


def test_a_declared_parameter_is_filled_in_checked_used_and_offered():
    define()
    assert started(selection="nth").spec.model_dump()["params"]["rank"] == 1
    assert outcome(finished(selection="nth", rank=0)) != outcome(finished(selection="nth"))
    assert refusal_of(selection="nth", rank=6) == (
        "params.rank",
        "Input should be a number at least 0 and at most 5",
    )
    assert refusal_of(selection="nth", rnak=2) == (
        "params.rnak",
        "Unknown key. Did you mean 'rank'?",
    )
    assert refusal_of(mutation="nth")[1].endswith("'nth' goes under selection")
    offered = RunSpec.model_json_schema()["$defs"]["Params"]["properties"]
    assert offered["selection"]["enum"] == ["roulette", "tournament", "nth"]
    assert offered["rank"].items() >= {"maximum": 5, "needs": [["selection", "nth"]]}.items()


def test_a_run_that_does_not_choose_an_operator_does_not_depend_on_it():
    plain = started().spec
    define()
    assert started(rank=3).spec == plain
    assert "plugins" not in plain.model_dump()


@pytest.mark.parametrize(
    ("afterwards", "words"),
    [(OPERATORS.clear, "not loaded"), (lambda: define(last=2), "has changed")],
)
def test_a_stored_run_opens_without_its_operator_but_does_not_go_on(afterwards, words):
    define()
    run = finished(selection="nth", rank=2)
    stored = run.to_bytes()
    afterwards()
    opened = Run.from_bytes(stored)
    assert outcome(opened) == outcome(run)
    assert opened.spec.changed({"name": "Renamed"}).params.rank == 2
    with pytest.raises(PluginError, match=f"selection 'nth' .*{words}"):
        opened.advance(1)
    opened.fork({"params": {"selection": "roulette"}}).advance(1)


def test_comments_and_other_code_in_the_file_are_no_change():
    define()
    stored = finished(selection="nth").to_bytes()
    define(preamble="# A comment.\ndef unrelated(): pass\n")
    Run.from_bytes(stored).advance(1)


def first(niche, rng):
    return 0


def takes_too_little(niche):
    return 0


def asks_for_nothing_known(niche, rng, betta):
    return 0


def hides_a_parameter(niche, rng, mu=0.1):
    return 0


def declares_text(niche, rng, word="a"):
    return 0


def declares_rank(niche, rng, rank=setting(2, "Rank", "")):
    return 0


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: plugins.selection("nth")(first), "already defined, by idea.nth"),
        (lambda: plugins.selection("roulette")(first), "built in"),
        (lambda: plugins.selection(first), "Give the operator a name"),
        (lambda: plugins.selection("Two words")(first), "small letters"),
        (lambda: plugins.selection("a")(takes_too_little), r"takes \(niche, rng\)"),
        (lambda: plugins.selection("a")(asks_for_nothing_known), "Did you mean 'beta'"),
        (lambda: plugins.metric("a")(lambda rules, payoff: payoff), "Only an after_update"),
        (lambda: plugins.selection("a")(hides_a_parameter), "'mu' is the engine's"),
        (lambda: plugins.selection("a")(declares_text), "should be a number"),
        (lambda: plugins.selection("a")(declares_rank), "another parameter called 'rank'"),
        (lambda: plugins.selection("a", rule_values={"error": 0})(first), "the engine's"),
        (lambda: plugins.selection("a", rule_values={"mark": 0})(first), "another value"),
        (lambda: plugins.metric("error")(takes_too_little), "the engine's"),
    ],
)
def test_a_clash_or_a_mistake_is_refused_where_it_is_made(declare, words):
    define()
    with pytest.raises(PluginError, match=words):
        declare()
    assert list(OPERATORS) == ["selection:nth"]


def test_a_cell_may_run_again_but_not_define_one_name_twice():
    cell = "@plugins.selection('copied')\ndef copied(niche, rng):\n    return 0\n"
    names = {"plugins": plugins, "__name__": "notebook"}
    exec(cell, names)
    exec(cell, names)
    with pytest.raises(plugins.PluginError, match="'copied' is already defined"):
        exec(cell + cell, names)
