"""Each kind of operator does what it is there for, compiled and as plain Python alike."""

import math
import runpy
from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests.engine import naive
from tests.engine.making import assert_drawn_in_proportion, assert_sound, rules_in_slot_order
from tests.engine.plugins.running import BITS, REALS, WOODS, finished, outcome, started
from xcs_engine import Run, analysis, plugins
from xcs_engine.plugins import ANY, PluginWarning
from xcs_engine.state.events import Happening

EXAMPLES = Path(__file__).parents[3] / "examples"


def wheel(niche, rng):
    total = 0.0
    for rule in niche:
        total += rule.fitness
    ball, edge = total * rng.random(), 0.0
    for i in range(len(niche)):
        edge += niche[i].fitness
        if ball < edge:
            return i
    return len(niche) - 1


def one_point(first, second, rng):
    for i in range(rng.integers(len(first.condition) + 1), len(first.condition)):
        first.condition[i], second.condition[i] = second.condition[i], first.condition[i]


def cover(rule, situation, rng, p_hash):
    for i in [i for i in range(len(situation)) if rng.random() >= p_hash]:
        rule.condition[i] = situation[i]


def at_random(predictions, rng, actions):
    return rng.integers(actions)


@pytest.mark.parametrize("compile", [True, False])
@pytest.mark.parametrize("environment", [BITS, WOODS])
def test_built_in_operators_written_as_plugins_give_the_very_same_run(environment, compile):
    plugins.selection("wheel", compile=compile)(wheel)
    plugins.crossover("cut", compile=compile)(one_point)
    plugins.covering("mine", compile=compile)(cover)
    plugins.action_choice("any", compile=compile)(at_random)
    chosen = {"selection": "wheel", "crossover": "cut", "covering_rule": "mine"}
    theirs = finished(environment, 100, action_choice="any", **chosen)
    assert outcome(theirs) == outcome(finished(environment, 100, crossover="one_point"))


def events_of(run, happening):
    """The rules of each such event, with the population as it then stood."""
    seen = []

    def observer(event):
        if event.happening == happening:
            seen.append((event.rules.to_dicts(run.spec.environment), rules_in_slot_order(run)))

    run.observe(observer)
    run.finish()
    return seen


def test_an_accuracy_function_decides_the_shares_of_fitness():
    @plugins.accuracy("power_again")
    def power(rule, epsilon_0, alpha, nu):
        return 1.0 if rule.error < epsilon_0 else alpha * (rule.error / epsilon_0) ** -nu

    @plugins.accuracy("none")
    def none(rule):
        return 0

    no_ga = {"theta_ga": 1e18}
    theirs, ours = finished(accuracy="power_again", **no_ga), finished(**no_ga)
    assert theirs.population().fitness == pytest.approx(ours.population().fitness)
    alike = finished(accuracy="none", **no_ga)
    assert alike.population().fitness != pytest.approx(ours.population().fitness)
    assert_sound(alike)


def test_victims_are_drawn_in_proportion_to_a_plugins_votes():
    @plugins.deletion_vote("by_action")
    def by_action(rule, mean_fitness):
        return 1e-9 * (1 + 3 * rule.action) * mean_fitness

    run = started(problems=1500, population_size=30, theta_ga=0, deletion_vote="by_action")
    deletions = events_of(run, Happening.DELETION)
    counts = [Counter(rule["action"] for rule in population) for _, population in deletions]
    chances = np.array([4 * count[1] / (4 * count[1] + count[0]) for count in counts])
    drawn = sum(victim["action"] for (victim,), _ in deletions)
    assert_drawn_in_proportion([drawn, len(chances) - drawn], [chances.sum(), (1 - chances).sum()])


def shift(child, situation, rng, spread=0.3):
    i = rng.integers(len(situation))
    child.lower[i] += rng.uniform(-spread, spread)
    child.upper[i] += rng.normal(0, spread)


def box(rule, situation, rng):
    for i, value in enumerate(situation):
        rule.lower[i], rule.upper[i] = value - 0.2, value + 0.2


def mean_generality(population):
    return np.mean(np.array([rule.generality for rule in population]))


def test_operators_on_intervals_give_one_run_compiled_or_not():
    outcomes = []
    for compile in (True, False):
        plugins.mutation("shift", compile=compile)(shift)
        plugins.covering("box", compile=compile)(box)
        plugins.metric("width", compile=compile)(mean_generality)
        run = finished(REALS, 400, mutation="shift", covering_rule="box", metrics=["width"])
        assert_sound(run)
        assert run.metrics()["width"][-1] == pytest.approx(
            run.population().generality(run.info).mean()
        )
        outcomes.append(run.rules())
    assert outcomes[0] == outcomes[1]


def test_values_on_rules_are_inherited_moved_saved_and_searched():
    @plugins.mutation("marking", rule_values={"generation": 0, "hashes": -1})
    def marking(child, situation, rng, mu):
        child.generation += 1
        child.hashes = 0
        for i in range(len(situation)):
            if rng.random() < mu:
                child.condition[i] = situation[i] if child.condition[i] == ANY else ANY
            child.hashes += child.condition[i] == ANY

    run = finished({"kind": "multiplexer", "bits": 20}, 80_000, mutation="marking")
    assert run._learner.census.used_slots < run.metrics()["macroclassifiers"].max()
    for rule in run.rules():
        assert rule["hashes"] == (rule["condition"].count("#") if rule["generation"] else -1)
    oldest = analysis.search(run, "generation>10", "-generation").rules[0]
    assert oldest.extras["generation"] == run.population().generation.max()
    assert Run.from_bytes(run.to_bytes()).rules() == run.rules()
    for kind in ("csv", "json"):
        again = Run.from_population(
            *analysis.read_population(analysis.export_population(run, kind))
        )
        assert again.rules() == run.rules()
    plain = run.fork({"params": {"mutation": "niche"}})
    assert "hashes" not in plain.rules()[0]
    assert set(plain.fork({"params": {"mutation": "marking"}}).population().hashes) == {-1}


def test_the_specify_example_adds_more_specific_rules():
    runpy.run_path(str(EXAMPLES / "specify.py"))
    run = started(WOODS, 60, after_update="specify", p_sp=1, population_size=100)
    added = events_of(run, Happening.ADDITION)
    assert added
    assert all("#" not in rule["condition"] for (rule,), _ in added)
    assert_sound(run)


def test_the_adaptive_example_solves_its_task_however_it_is_sliced():
    runpy.run_path(str(EXAMPLES / "adaptive_mutation.py"))
    runpy.run_path(str(EXAMPLES / "specify.py"))
    chosen = {"mutation": "adaptive", "metrics": ["mean_rate"], "after_update": "specify"}
    whole, sliced = finished(BITS, 5000, **chosen), started(BITS, 5000, **chosen)
    while not sliced.finished:
        sliced = Run.from_bytes(sliced.to_bytes())
        sliced.advance_for(math.inf, 777)
    assert sliced.to_bytes() == whole.to_bytes()
    assert whole.evaluate().performance == 1
    rules = whole.rules()
    assert whole.metrics()["mean_rate"][-1] == pytest.approx(naive.population_mean(rules, "rate"))
    assert len({rule["rate"] for rule in rules}) > 1


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_is_short(example):
    assert len(example.read_text("utf-8").splitlines()) < 40


def test_what_numba_cannot_compile_runs_as_python_and_says_so(capsys):
    @plugins.selection("talkative")
    def talkative(niche, rng):
        print(niche[0])
        return 0

    with pytest.warns(PluginWarning, match="'talkative' runs as plain Python.* It uses print"):
        run = finished(selection="talkative")
    assert "plain Python" in run.notices[0]
    printed = capsys.readouterr().out.splitlines()
    assert len(printed) == 2 * run.metrics()["ga_runs"][-1]
    assert printed[0].startswith("Rule(condition=")


def test_the_notice_names_the_line_that_numba_cannot_compile():
    @plugins.selection("wordy")
    def wordy(niche, rng):
        best = 0
        return int(Fraction(best))

    with pytest.warns(
        PluginWarning, match=r"line \d+ of test_operators.py \(`return int\(Fraction"
    ):
        finished(selection="wordy")
