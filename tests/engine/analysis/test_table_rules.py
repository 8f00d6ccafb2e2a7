"""A table's rules as its owner reads, searches and exports them."""

import csv
import io
import json
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest
from pydantic import ValidationError

from tests.engine.analysis.conftest import trained
from tests.engine.analysis.test_files import KINDS, assert_nothing_lost, restarted
from xcs_engine import Run, StateError, analysis
from xcs_engine.encoding import GRID_STEPS
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets.options import TableOptions

ROWS = 120
PAY = pd.DataFrame(
    {
        "net change": np.resize([-5, 0, 10, 20, np.nan], ROWS),
        "Plan": np.resize(["No", "Yes", "Top tier", ""], ROWS),
        "Experience": np.resize([1, 2, 3], ROWS),
        "pay": np.resize([">50K", "<=50K", "<=50K", "=much", "3"], ROWS),
    }
)


def prepared(frame, **options):
    options = TableOptions(class_column=frame.columns[-1], **options)
    return prepare_table(frame.to_csv(index=False).encode(), options)


@pytest.fixture(scope="module")
def pay():
    table = prepared(PAY)
    # Trial and error is what makes rules that read the same.
    spec = {"environment": table.environment, "params": {"supervised": False}, "seed": 1}
    run = Run(spec, table.data)
    run.advance(2000)
    return run


def one_rule_for_each_interval(table, position):
    """The rules bound only this column, in every way that it can be bounded."""
    columns = table.environment.columns
    slots = (columns[position].all_slots() * GRID_STEPS).astype(int).tolist()
    bounds, rules = [f"0..{GRID_STEPS - 1}"] * len(columns), []
    for low, high in combinations_with_replacement(slots, 2):
        bounds[position] = f"{low}..{high}"
        rules.append({"condition": "", "action": 0, "bounds": " ".join(bounds)})
    return restarted(json.dumps(rules).encode(), {"environment": table.environment}, table.data)


def briefs(run, q=""):
    return {rule.brief or rule.condition for rule in analysis.search(run, q).rules}


BELOW_10 = {"net change < 0", "net change < 10", "0 ≤ net change < 10"}
BELOW_10 |= {"net change < 0†", "net change < 10†"}


@pytest.mark.parametrize(
    ("position", "q", "expected"),
    [
        (0, "net change < 10", BELOW_10),
        (0, "NET_CHANGE<=0", BELOW_10),
        (0, '"net change" ≥ 10', {"net change ≥ 10", "net change ≥ 20", "10 ≤ net change < 20"}),
        (0, "-5 ≤ net change < 0", {"net change < 0", "net change < 0†"}),
        (0, "net_change=10 -net_change<10", {"10 ≤ net change < 20"}),
        (0, '"change is"', {"net change is missing", "net change is known"}),
        (2, "Experience>2", {"Experience ≥ 3"}),
        (2, "experience>2", set()),
    ],
)
def test_a_column_is_searched_as_rules_show_it(position, q, expected):
    assert briefs(one_rule_for_each_interval(prepared(PAY), position), q) == expected


@pytest.mark.parametrize(
    ("values", "queries"),
    [
        (["5%", "12%", "30%"], ["x<12", "x < 12%"]),
        (["$900", "$2,500", "$10,000.50"], ["x<2500", "x < $2,500"]),
        (["2023-12-31", "2024-04-01", "2024-11-05"], ["x<2024-04-01", 'x<"1 Apr 2024"']),
        (["08:15", "10:30", "17:00"], ["x<10:30"]),
    ],
)
def test_a_value_is_searched_in_its_columns_own_form(values, queries):
    table = prepared(pd.DataFrame({"x": np.resize(values, ROWS), "pay": PAY["pay"]}))
    run = one_rule_for_each_interval(table, 0)
    assert all(briefs(run, q) == {f"x < {values[1]}"} for q in queries)
    with pytest.raises(ValidationError, match="Write a value of x as in"):
        analysis.search(run, "x<soon")


def test_a_category_is_searched_by_name_and_a_bad_term_has_a_way_out():
    run = one_rule_for_each_interval(prepared(PAY), 1)
    assert {text.rstrip("†") for text in briefs(run, 'plan="top tier"')} == {"Plan is Top tier"}
    assert "Plan is Yes" in briefs(run, "Plan!=No") - briefs(run, "Plan!=Yes")
    for q, hint in [("Plan=Top", "no such value"), ("Plan<No", "no order"), ("Plam=No", "Plan")]:
        with pytest.raises(ValidationError, match=hint):
            analysis.search(run, q)


def test_the_mark_stands_for_missing_values_and_for_nothing_else():
    table = prepared(PAY)
    for position, column in enumerate(table.environment.columns[:2]):
        for rule in analysis.search(one_rule_for_each_interval(table, position)).rules:
            low, high = rule.intervals[position]
            takes_missing = low <= column.all_slots()[0] < high
            said = rule.brief.endswith(("†", "is missing", "anything"))
            assert said == takes_missing, rule.brief
            assert "or missing" not in rule.brief


@pytest.mark.parametrize("name", [">50K", "<=50K", "3"])
def test_any_class_can_be_searched_for(pay, name):
    found = analysis.search(pay, f"action={name}")
    assert {pay.info.action_names[rule.action] for rule in found.rules} == {name}
    assert found.total + analysis.search(pay, f"action!={name}").total == found.macroclassifiers


def test_rules_that_read_the_same_fold_into_the_first(pay):
    every, page = analysis.search(pay).rules, analysis.search(pay, fold=True)
    counts = Counter((rule.condition, rule.action) for rule in every)
    assert page.total + page.folded == len(every) > page.total
    rows = zip(page.rules, page.alike, strict=True)
    assert [((rule.condition, rule.action), alike + 1) for rule, alike in rows] == [*counts.items()]
    assert analysis.search(pay, f"alike:@{page.rules[0].id}").total == page.alike[0] + 1


@KINDS
def test_every_file_names_its_classes_and_reads_back(pay, kind):
    assert_nothing_lost(pay, kind)
    for compact in (False, True):
        text = analysis.export_population(pay, kind, compact=compact).decode("utf-8-sig")
        rules = json.loads(text)["rules"] if kind == "json" else csv.DictReader(io.StringIO(text))
        names = [
            name.replace("=much", "[=much]") if kind == "csv" else name
            for name in pay.info.action_names
        ]
        assert {(int(rule["action"]), rule["class"]) for rule in rules} == set(enumerate(names))


def test_a_file_may_give_a_class_or_an_action_but_they_must_agree(pay):
    document = json.loads(analysis.export_population(pay))
    rules = document["rules"]

    def read(**changes):
        edited = [rules[0] | changes, *rules[1:]]
        return restarted(json.dumps(document | {"rules": edited}).encode(), data=pay.data).rules()

    assert read(action=None) == pay.rules()
    with pytest.raises(StateError, match=r"Rule 1: the class .* is action"):
        read(action=(rules[0]["action"] + 1) % 4)
    for rule in rules:  # as files were before they named classes
        del rule["class"]
    assert read() == pay.rules()


def test_the_inspector_gives_a_number_s_band_and_not_its_edge():
    values = np.arange(1000, 4000, 3)
    table = prepared(pd.DataFrame({"size": values % 1999, "big": values % 1999 > 900}))
    run = Run({"environment": table.environment, "seed": 1}, table.data)
    low, high = map(float, analysis.trace(run).input.split(" ≤ size < "))
    edges = table.environment.columns[0].quantiles
    assert edges.index(high) == edges.index(low) + 1


def test_a_rules_reach_is_counted_on_the_training_rows(pay):
    reach = analysis.explain(pay, pay.rules()[0]["id"]).matches
    assert reach.endswith("sampled training inputs")


def test_compaction_says_which_rows_it_used(pay):
    report, held_out = analysis.compact(pay), pay.spec.environment.held_out_rows
    assert report.after.measured_on == f"{held_out} held-out rows"
    assert report.chosen_on.endswith("distinct training rows")
    table = prepared(PAY, test_share=0)
    report = analysis.compact(trained(table.environment, 200, table.data))
    assert report.after.measured_on == f"the {ROWS} training rows, since none is held out"
