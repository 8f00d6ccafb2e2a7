"""Measures of the map and of the rules, on cases that can be worked out by hand."""

import pytest

from xcs_dashboard.reproduction.measures import random_walk_steps
from xcs_dashboard.reproduction.rule_measures import RULE_MEASURES
from xcs_engine import Run, analysis
from xcs_engine.analysis.rules import Rules


def test_a_random_walk_beside_food_takes_as_many_steps_as_there_are_moves():
    rows = ["OOOO", "O.FO", "OOOO"]
    run = Run({"environment": {"kind": "woods", "rows": rows, "max_steps": 1000}})
    assert random_walk_steps(run.spec.environment.exam(None)) == pytest.approx(8)


def test_overlap_counts_only_rules_of_the_same_action():
    file = b"condition,action\n[1##],0\n[#1#],0\n[11#],1"
    spec, population = analysis.read_population(
        file, '{"environment": {"kind": "multiplexer", "bits": 3}}'
    )
    assert sorted(RULE_MEASURES["overlap"](Rules(population, spec))) == [False] * 6 + [True] * 2
