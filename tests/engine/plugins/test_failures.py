"""A faulty operator fails its own run with its name and line, and harms nothing else."""

import inspect
import math
from operator import setitem

import numba
import numpy as np
import pytest

from tests.engine.making import failing_with
from tests.engine.plugins.running import REALS, finished, outcome, started
from xcs_engine import Run, plugins
from xcs_engine.plugins import PluginError

pytestmark = pytest.mark.filterwarnings("ignore::xcs_engine.errors.PluginWarning")


def raises(niche, rng):
    if len(niche):
        raise KeyError("mine")  # here
    return 0


def reads_past_the_niche(niche, rng):
    return int(niche[len(niche)].fitness)  # here


def returns_past_the_niche(niche, rng):
    if len(niche) > 1000:
        return 0
    return len(niche)  # here


def returns_nothing(niche, rng):
    rng.random()  # here


def divides_by_zero(niche, rng):
    return int(1 / (niche[0].numerosity * 0))  # here


def changes_a_parent(niche, rng):
    niche[0].condition[0] = 1  # here
    return 0


def changes_a_count(child, situation, rng):
    child.numerosity = 5  # here


def writes_past_the_condition(child, situation, rng):
    child.condition[len(situation)] = 1  # here


def names_no_action(child, situation, rng):
    child.action = 2  # here


def stores_nan(child, situation, rng):
    child.error = math.nan  # here


@numba.njit
def overrun(values):
    values[10**7] = 1  # here


def overruns_in_a_helper(child, situation, rng):
    overrun(np.zeros(3))


def gives_nan(rule):
    return math.sqrt(rule.error) * math.nan  # here


def covers_another_input(rule, situation, rng):
    rule.condition[0] = 1 - situation[0]  # here


def votes_for_nobody(rule, mean_fitness):
    return 0  # here


def copies_twice(action_set, situation, rng):
    action_set[0].copy().insert()
    action_set[0].copy().insert()  # here


def measures_infinity(population):
    return math.inf  # here


FAULTS = [
    ("selection", raises, "KeyError: 'mine'"),
    ("selection", reads_past_the_niche, "IndexError"),
    ("selection", returns_past_the_niche, "It should return a position in the niche"),
    ("selection", returns_nothing, "It returned None"),
    ("selection", divides_by_zero, "ZeroDivisionError"),
    ("selection", changes_a_parent, "Only a new rule"),
    ("mutation", changes_a_count, "AttributeError"),
    ("mutation", writes_past_the_condition, "IndexError"),
    ("mutation", names_no_action, "no such action"),
    ("mutation", stores_nan, "error should be a number"),
    ("mutation", overruns_in_a_helper, "IndexError"),
    ("accuracy", gives_nan, "It returned nan"),
    ("covering", covers_another_input, "matching the situation"),
    ("deletion_vote", votes_for_nobody, "It returned 0"),
    ("after_update", copies_twice, "once in each call"),
    ("metric", measures_infinity, "It returned inf"),
]


def choosing(hook):
    return {"covering": {"covering_rule": "faulty"}, "metric": {"metrics": ["faulty"]}}.get(
        hook, {hook: "faulty"}
    )


def marked_line(function):
    lines, first = inspect.getsourcelines(
        overrun.py_func if "helper" in function.__name__ else function
    )
    return first + next(number for number, line in enumerate(lines) if "# here" in line)


@pytest.mark.parametrize("compile", [True, False])
@pytest.mark.parametrize(("hook", "function", "words"), FAULTS)
def test_a_fault_is_named_with_its_line(hook, function, words, compile):
    before = outcome(finished())
    getattr(plugins, hook)("faulty", compile=compile)(function)
    run = started(population_size=40, **choosing(hook))
    with pytest.raises(PluginError) as failure:
        run.finish()
    assert f"'faulty' failed on line {marked_line(function)} of test_failures.py" in str(
        failure.value
    )
    assert words in str(failure.value)
    assert run.rules()
    for going_on in (run.finish, run.to_bytes):
        with pytest.raises(PluginError):
            going_on()
    assert outcome(finished()) == before


def write(rule, name, value):
    setattr(rule, name, value)
    return 1


@pytest.mark.parametrize(
    ("hook", "function", "words"),
    [
        ("selection", lambda niche, rng: -1, "It returned -1"),
        ("selection", lambda niche, rng: 0.5, "It returned 0.5"),
        ("selection", lambda niche, rng: rng.integers(2, 2), "no whole number in this range"),
        ("selection", lambda niche, rng: write(niche[0], "mark", 1), "only reads rules"),
        ("accuracy", lambda rule: -1, "It returned -1"),
        ("accuracy", lambda rule: write(rule, "error", 0), "Only a new rule"),
        ("accuracy", lambda rule: write(rule, "mark", math.inf), "a finite number"),
        ("after_update", lambda rules, _, rng: write(rules[0], "error", 0), "Only a new rule"),
        ("after_update", lambda rules, _, rng: rules[0].insert(), "Only a rule from copy"),
        ("mutation", lambda child, _, rng: setitem(child.condition, 0, 3), "0, 1 or ANY"),
        ("covering", lambda rule, _, rng: write(rule, "action", 1 - rule.action), "the action"),
        ("action_choice", lambda predictions, rng: np.argmin(predictions), "some rule offers"),
    ],
)
def test_what_an_operator_may_not_do_is_refused(hook, function, words):
    getattr(plugins, hook)("faulty", rule_values={"mark": 0}, compile=False)(function)
    with failing_with(PluginError, words):
        finished(covering="empty", **choosing(hook))


def test_no_other_operator_copies_a_rule_where_an_after_update_operator_has_not():
    plugins.after_update("idle", compile=False)(lambda action_set, situation, rng: None)
    copies = []

    @plugins.selection("faulty", compile=False)
    def copies_once(niche, rng):
        if not copies:
            copies.append(niche[0].copy())
        return 0

    with failing_with(PluginError, "Only an after_update operator"):
        finished(after_update="idle", selection="faulty")


@pytest.mark.parametrize(
    ("end", "bound", "words"),
    [("lower", 1, "matching"), ("upper", 0, "matching"), ("lower", math.nan, "not be NaN")],
)
def test_a_covered_interval_must_hold_the_input(end, bound, words):
    @plugins.covering("faulty", compile=False)
    def faulty(rule, situation, rng):
        getattr(rule, end)[1] = bound

    with pytest.raises(PluginError, match=words):
        finished(REALS, covering_rule="faulty")


def test_a_run_stops_on_the_problem_that_failed_and_the_call_is_told_with_its_own_draws():
    @plugins.after_update("unlucky")
    def unlucky(action_set, situation, rng):
        if rng.random() < 0.02:
            raise KeyError("mine")

    plugins.metric("rules", compile=False)(lambda population: len(population))
    params = {"after_update": "unlucky", "metrics": ["rules"]}
    spec = started(**params).spec.changed({"record_every": 1})
    whole, stepped = Run(spec), Run(spec)
    with pytest.raises(PluginError, match="KeyError: 'mine'"):
        whole.finish()
    stepped.advance(whole.problems_done - 1)
    with pytest.raises(PluginError):
        stepped.advance(1)


def test_an_endless_loop_in_compiled_code_ends():
    @plugins.selection("endless")
    def endless(niche, rng):
        while rng.random() < 2:
            pass
        return 0

    run = started(selection="endless")
    with pytest.raises(PluginError, match=r"'endless' failed on line .* does not come to an end"):
        run.finish()
    assert run.notices == []


def test_votes_that_always_delete_the_covered_rule_do_not_hang_covering():
    @plugins.deletion_vote("newest")
    def newest(rule, mean_fitness):
        return 1.0 if rule.experience == 0 else 1e-200

    with pytest.raises(PluginError, match="'newest' failed"):
        finished(population_size=4, p_hash=0, deletion_vote="newest")


def test_an_operator_for_bits_fails_clearly_on_real_inputs():
    plugins.mutation("faulty")(writes_past_the_condition)
    with pytest.raises(PluginError, match="no attribute 'condition'"):
        finished(REALS, mutation="faulty")


def test_ctrl_c_in_an_operator_reaches_the_caller():
    @plugins.selection("interrupted", compile=False)
    def interrupted(niche, rng):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        finished(selection="interrupted")
