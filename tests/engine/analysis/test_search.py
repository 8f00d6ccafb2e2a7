import operator
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.engine.making import populations, quick, rules_in_slot_order, run_with
from xcs_engine import Run, analysis
from xcs_engine.errors import describe
from xcs_engine.spec.rule_columns import RULE_COLUMNS

NUMBER_COLUMNS = (*RULE_COLUMNS, "generality")
SIGNS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


def ids(run, q="", sort="id"):
    return [rule.id for rule in analysis.search(run, q, sort).rules]


def covers(general, specific):
    return all(one in ("#", other) for one, other in zip(general, specific, strict=True))


def subsumes(one, other):
    is_wider = one["condition"] != other["condition"] and covers(
        one["condition"], other["condition"]
    )
    is_trusted = one["error"] < 10 and one["experience"] > 20
    return is_wider and is_trusted and one["action"] == other["action"]


@st.composite
def searches(draw):
    """A run, some terms, and for each term a plain test of a rule."""
    rules, situation = draw(populations())
    run = run_with(rules)
    known = draw(st.sampled_from(rules_in_slot_order(run)))
    condition, column = known["condition"], draw(st.sampled_from(NUMBER_COLUMNS))
    sign = draw(st.sampled_from(list(SIGNS)))
    starred = draw(st.sets(st.integers(0, len(condition) - 1)))
    pattern = "".join("*" if at in starred else symbol for at, symbol in enumerate(condition))
    pattern = pattern[: draw(st.integers(1, len(pattern)))]
    compare = getattr(operator, SIGNS[sign])
    tests = {
        pattern: lambda rule: re.match(pattern.replace("*", "."), rule["condition"]),
        f"{column}{sign}{known[column]!r}": lambda rule: compare(rule[column], known[column]),
        f"matches:{situation}": lambda rule: covers(rule["condition"], situation),
        f"general:{condition}": lambda rule: (
            rule["condition"] != condition and covers(rule["condition"], condition)
        ),
        f"specific:@{known['id']}": lambda rule: (
            rule["condition"] != condition and covers(condition, rule["condition"])
        ),
        f"subsumes:@{known['id']}": lambda rule: subsumes(rule, known),
        f"subsumed_by:@{known['id']}": lambda rule: subsumes(known, rule),
        "is:accurate": lambda rule: rule["error"] < 10 and rule["experience"] > 0,
        "is:experienced": lambda rule: rule["experience"] > 20,
    }
    return run, tests


@quick
@given(searches(), st.data())
def test_each_term_finds_what_a_plain_filter_finds(search, data):
    run, tests = search
    rules = rules_in_slot_order(run)
    for term, holds in tests.items():
        assert ids(run, term) == [rule["id"] for rule in rules if holds(rule)], term
    one, other = (data.draw(st.sampled_from(list(tests))) for _ in range(2))
    both = [rule["id"] for rule in rules if tests[one](rule) and not tests[other](rule)]
    assert ids(run, f" {one}\t-{other} ") == both


@quick
@given(
    populations(), st.lists(st.sampled_from(["condition", *NUMBER_COLUMNS]), max_size=3), st.data()
)
def test_sorting_agrees_with_a_plain_stable_sort(population, columns, data):
    run = run_with(population[0])
    keys = [(column, data.draw(st.booleans())) for column in columns]
    expected = rules_in_slot_order(run)
    for column, descends in reversed(keys):
        expected.sort(key=operator.itemgetter(column), reverse=descends)
    sort = ",".join("-" * descends + column for column, descends in keys)
    assert ids(run, sort=sort) == [rule["id"] for rule in expected]


def test_a_pattern_may_be_named_or_pasted_from_an_exported_file(mux):
    assert ids(mux, "000") == ids(mux, "condition=000") == ids(mux, "[000]") != []


FRAGMENTS = "matches general specific subsumes is : @ - = < > ! 0 1 # * , . e 9 nan action error ٣"


@pytest.mark.parametrize("task", ["mux", "reals", "table"])
@quick
@given(q=st.text() | st.lists(st.sampled_from([*FRAGMENTS.split(), " ", "\0"])).map("".join))
def test_any_text_is_answered_or_refused_by_name(request, task, q):
    run = request.getfixturevalue(task)
    try:
        assert analysis.search(run, q, limit=0).total <= len(run.population())
    except ValidationError as error:
        assert [field for field, _ in describe(error)] == ["q"]  # noqa: PT017


@pytest.mark.parametrize(
    ("term", "hint"),
    [
        ("fitnes>0.5", "Did you mean 'fitness'"),
        ("numerosity=>5", "Compare with one of"),
        ("error<low", "should end in a number"),
        ("error<nan", "should end in a number"),
        ("01x", "pattern of 0, 1, # and *"),
        ("0" * 12, "conditions here have 11"),
        ("matches:0101", "11 bits"),
        ("match:0101", "Did you mean 'matches'"),
        ("is:acurate", "Did you mean 'accurate'"),
        ("general:0*", "Give a condition"),
        ("subsumes:@999999999", "no rule with this id"),
    ],
)
def test_a_bad_term_is_quoted_with_a_way_out(mux, term, hint):
    with pytest.raises(ValidationError) as refusal:
        analysis.search(mux, f"action=1 {term} is:accurate")
    [(_, message)] = describe(refusal.value)
    assert message.startswith(f"In '{term}': ")
    assert hint in message


def test_pages_join_up_to_the_rules_of_the_run(mux):
    pages = [analysis.search(mux, offset=offset, limit=50) for offset in range(0, 1000, 50)]
    expected = mux.rules()
    listed = [rule.model_dump(include=set(expected[0])) for page in pages for rule in page.rules]
    assert listed == expected
    assert {page.total for page in pages} == {len(expected)}


def test_the_optimal_filter_needs_a_known_optimum(mux, woods):
    found = analysis.search(mux, "is:optimal action = 1").rules
    assert sorted(rule.condition for rule in found) == sorted(
        mux.spec.environment.optimal_conditions()
    )
    with pytest.raises(ValidationError, match="not known"):
        analysis.search(woods, "is:optimal")


def test_actions_go_by_their_names_too(woods, table):
    assert ids(woods, "action=se") == ids(woods, "action=3") != []
    number = table.info.action_names.index("big cat")
    assert ids(table, "action=big_cat") == ids(table, f"action={number}") != []


def test_real_inputs_are_searched_in_their_own_units(reals, table):
    assert ids(reals, "matches:0.2,0.7") == sorted(reals.matching([0.2, 0.7]).id) != []
    for size, kind in ((110, "dog"), (190, "big cat")):
        best = analysis.search(table, f"matches:{size},dark_red prediction>500", "-fitness").rules[
            0
        ]
        assert table.info.action_names[best.action] == kind
    worded = [rule["id"] for rule in table.rules() if "size" in rule["condition"]]
    assert ids(table, "SIZE") == sorted(worded) != []


def test_a_search_follows_the_run_as_it_advances():
    run = Run({"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1})
    assert ids(run, "0 is:optimal", "condition") == []
    run.advance(20)
    assert ids(run) == sorted(run.population().id) != []


@pytest.mark.parametrize(
    ("q", "found"),
    [
        ("generality>50", [2, 3]),
        ("generality>50%", [2, 3]),
        ("generality>0.5", [2, 3]),
        ("generality=67%", [2]),
        ("generality=66.7", [2]),
        ("generality<1%", [0]),
        ("generality=1", [3]),
        ("prediction>=1,000", [0, 1, 2, 3]),
    ],
)
def test_numbers_are_taken_as_the_table_shows_them(q, found):
    conditions = ["000", "00#", "0##", "###"]
    assert ids(run_with([{"condition": c, "prediction": 1000.0} for c in conditions]), q) == found
