"""What each operator is given, held against the trace, and what becomes of what it writes.

The same code runs compiled, so these run as plain Python, which can keep what it sees.
"""

import numpy as np
import pytest
from scipy.stats import kstest

from tests.engine.making import assert_sound, events_of
from tests.engine.plugins.running import REALS, finished, started
from xcs_engine import plugins
from xcs_engine.encoding import unpack_intervals
from xcs_engine.plugins import ANY
from xcs_engine.spec.plugins.operators import OPERATORS
from xcs_engine.spec.rule_columns import RULE_COLUMNS
from xcs_engine.state.events import Happening

# Of several steps, and with inputs of two words.
WALK = {"kind": "woods", "map": "woods101", "memory": "views", "max_steps": 6}


def plain(decorator, **options):
    return decorator("mine", compile=False, **options)


def as_dict(rule):
    values = {name: getattr(rule, name) for name in (*RULE_COLUMNS, "generality")}
    return {"condition": repr(rule.condition)} | values


def matches(rule, situation):
    return all(symbol in (ANY, bit) for symbol, bit in zip(rule.condition, situation, strict=True))


def test_after_an_update_an_operator_gets_the_set_with_its_input_and_its_target():
    seen = []

    @plain(plugins.after_update)
    def look(action_set, situation, rng, payoff):
        assert all(matches(rule, situation) for rule in action_set)
        assert action_set[-1].id == action_set[len(action_set) - 1].id
        seen.append((payoff, list(map(as_dict, action_set))))

    run = started(WALK, after_update="mine")
    events = events_of(run, 6, Happening.AFTER_UPDATE)
    assert max(len(rules) for _, rules in seen) > 1
    for (payoff, rules), event in zip(seen, events, strict=True):
        assert payoff == event.value
        assert rules == list(map(pytest.approx, event.rules.to_dicts(run.spec.environment)))


def test_mutation_gets_one_copy_of_its_own_parent_and_the_input_of_its_niche():
    marks = []

    @plain(plugins.mutation, rule_values={"mark": -1})
    def mark(child, situation, rng):
        assert matches(child, situation)
        assert child.numerosity == 1
        marks.append(child.mark)
        child.mark, child.fitness, child.error = child.id, 0, 0
        child.condition[rng.integers(len(situation))] = ANY

    run = started(WALK, mutation="mine", theta_ga=0, p_hash=0, ga_subsumption="off")
    events = events_of(run, 8, Happening.PARENTS, Happening.MUTATION)
    assert marks == [mark for parents in events[::2] for mark in parents.rules.mark]
    assert marks[::2] != marks[1::2]
    assert min(offspring.rules.fitness.min() for offspring in events[1::2]) > 0


def test_the_choice_of_action_gets_this_steps_predictions_with_nobody_observing():
    seen = []

    @plain(plugins.action_choice)
    def worst(predictions, rng):
        seen.append(list(predictions))
        return np.argmin(predictions)

    finished(problems=20, action_choice="mine")
    unobserved = list(seen)
    explored = events_of(started(action_choice="mine"), 20, Happening.PREDICTION)[::2]
    assert unobserved == [event.predictions.tolist() for event in explored]


def test_a_deletion_vote_is_asked_of_each_rule_with_the_mean_fitness_of_a_copy():
    asked = []

    @plain(plugins.deletion_vote)
    def even(rule, mean_fitness, population):
        held = {each.id: each for each in population}
        copies = sum(each.numerosity for each in held.values())
        assert mean_fitness == pytest.approx(sum(each.fitness for each in held.values()) / copies)
        asked.append(rule.id in held)
        return 1

    finished(problems=20, deletion_vote="mine", population_size=8, theta_ga=0)
    assert set(asked) == {True}


@pytest.mark.parametrize("accuracy", [5e-324, 1e100])
def test_only_the_ratios_of_accuracies_count(accuracy):
    fitnesses = []
    for rating in (1.0, accuracy):
        plain(plugins.accuracy)(lambda rule, rating=rating: rating)
        fitnesses.append(finished(problems=30, accuracy="mine").population().fitness.tolist())
        OPERATORS.clear()
    assert fitnesses[0] == fitnesses[1]


def test_each_metric_has_its_own_value_at_each_point():
    plugins.metric("rules", compile=False)(lambda population: len(population))
    plugins.metric("done", compile=False)(lambda population, problems: problems)
    curves = finished(problems=1000, metrics=["rules", "done"]).metrics()
    assert curves["rules"].tolist() == curves["macroclassifiers"].tolist()
    assert curves["done"].tolist() == curves["problems"].tolist()


def test_a_copy_is_of_one_copy_and_joins_only_if_it_is_inserted():
    inserted = []

    @plain(plugins.after_update)
    def sometimes(action_set, situation, rng, problems):
        parent = max(action_set, key=lambda rule: rule.numerosity)
        child = parent.copy()
        assert child.fitness == pytest.approx(parent.fitness / parent.numerosity)
        if problems % 3 == 0:
            inserted.append(parent.numerosity)
            child.insert()

    run = started(after_update="mine", p_hash=1)
    assert len(events_of(run, 30, Happening.ADDITION)) == len(inserted) == 10
    assert max(inserted) > 1
    assert_sound(run)
    census = run._learner.census
    assert census.used_slots == census.macroclassifiers + census.free_slots


def test_bounds_read_back_as_they_were_written_and_are_put_in_order():
    def turn(rule):
        rule.lower[0], rule.upper[0], rule.lower[1], rule.upper[1] = 0.75, 0.25, 0.125, 0.5
        assert (list(rule.lower), list(rule.upper)) == ([0.75, 0.125], [0.25, 0.5])

    @plain(plugins.crossover)
    def cross(first, second, rng):
        turn(first)
        turn(second)

    @plain(plugins.after_update)
    def add(action_set, situation, rng):
        child = action_set[0].copy()
        turn(child)
        child.insert()

    run = started(REALS, crossover="mine", after_update="mine", chi=1, theta_ga=0)
    events = events_of(run, 10, Happening.CROSSOVER, Happening.ADDITION)
    assert {event.happening for event in events} == {Happening.CROSSOVER, Happening.ADDITION}
    for event in events:
        for first, second in unpack_intervals(event.rules.conditions).tolist():
            assert (first, second) == (pytest.approx([0.25, 0.75]), [0.125, 0.5])


def test_the_generators_draws_have_the_range_and_the_spread_that_are_asked_for():
    draws = []

    @plain(plugins.after_update)
    def draw(action_set, situation, rng):
        draws.extend(
            (rng.uniform(2, 5), rng.integers(-2, 3), rng.normal(7, 3)) for _ in range(2000)
        )

    finished(problems=1, after_update="mine")
    uniform, whole, normal = np.transpose(draws)
    assert kstest(uniform, "uniform", (2, 3)).pvalue > 1e-6
    assert kstest(normal, "norm", (7, 3)).pvalue > 1e-6
    assert set(whole) == {-2, -1, 0, 1, 2}
