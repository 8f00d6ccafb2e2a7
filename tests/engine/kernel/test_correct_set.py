"""A supervised step: what it covers, who loses fitness, and what its offspring keep."""

import numpy as np
import pytest

from tests.engine.making import events_of
from tests.engine.tasks import orchard_table
from xcs_engine import Run, plugins
from xcs_engine.encoding import GRID_STEPS
from xcs_engine.state.events import Happening

TABLE = orchard_table()


def started(table=TABLE.environment, **params):
    return Run({"environment": table, "params": params, "seed": 1}, TABLE.data)


def test_each_problem_is_one_row_whose_class_gets_a_rule_and_whose_wrong_rules_lose_fitness():
    run = started(p_hash=0.9, p_contrast=0)
    events = events_of(run, 40, Happening.BEFORE_SCORING, Happening.AFTER_SCORING)
    assert len(events) == 2 * 40
    for before, after in zip(events[::2], events[1::2], strict=True):
        is_right = before.rules.action == before.value
        kept = np.where(is_right, 1, 1 - run.spec.params.beta)
        assert is_right.any()
        assert after.rules.fitness == pytest.approx(kept * before.rules.fitness)


def test_offspring_keep_their_class():
    run = started(theta_ga=0, mu=1)
    events = events_of(run, 20, Happening.PARENTS, Happening.MUTATION)
    actions = [event.rules.action.tolist() for event in events]
    assert actions[::2] == actions[1::2] != []


def test_without_caution_a_rules_error_is_how_often_it_was_wrong():
    run = started(caution=0)
    run.advance(200)
    rules = run.population().take(run.population().experience > 0)
    assert rules.error == pytest.approx(1000 - rules.prediction, abs=1e-6)


def test_repeats_are_counted_by_the_rules_own_class():
    table = TABLE.environment.model_copy(update={"class_weight": "balanced"})
    lengths = table.dealer(TABLE.data)(np.random.default_rng(0), 2).pass_lengths
    run = started(table, p_hash=0.9, theta_ga=1e18)
    run.advance(1000)
    for event in events_of(run, 10, Happening.AFTER_SCORING):
        rules, counted_on = event.rules, 1 - event.rules.error / 1000
        passes = np.maximum((event.clock - rules.first_seen) / lengths[rules.action], 1)
        rows = np.maximum(rules.experience / passes, 1)
        deviations = np.sqrt(counted_on * (1 - counted_on) / rows)
        assert counted_on + 2 * deviations == pytest.approx(rules.prediction / 1000, abs=1e-6)


@pytest.mark.usefixtures("forgetting_plugins")
def test_a_plugins_values_and_a_rules_age_are_kept_apart():
    plugins.metric("one", rule_values={"mark": -7}, compile=False)(lambda population: 1)
    run = started(metrics=["one"])
    run.advance(50)
    assert set(run.population().mark) == {-7}
    assert run.population().first_seen.max() > 0


def test_a_contrast_rule_takes_the_place_of_another_in_a_full_population():
    run = started(p_contrast=1, population_size=10, theta_ga=1e18)
    run.advance(50)
    assert run.population().numerosity.sum() == 10


@pytest.mark.parametrize("happening", [Happening.COVERING, Happening.MUTATION])
def test_guided_operators_are_called_when_they_are_chosen(happening):
    """Only they keep to the cuts."""
    guided = {"covering_rule": "guided", "mutation": "guided", "p_contrast": 0}
    events = events_of(started(p_hash=0, theta_ga=0, mu=1, **guided), 20, happening)
    edges = np.concatenate([event.rules.conditions for event in events]) + np.array([0, 1])
    for column, cuts in enumerate(TABLE.environment.examples().guide().cuts):
        assert {0, GRID_STEPS} < set(edges[:, column].flat) <= {0, *cuts, GRID_STEPS}
