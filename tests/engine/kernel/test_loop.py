from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.kernel.audit import Audit
from tests.engine.making import (
    assert_drawn_in_proportion,
    assert_sound,
    events_of,
    quick,
    run_with,
    usual_params,
)
from tests.engine.tasks import corridor, orchard_table, pole
from xcs_engine import Run
from xcs_engine.state.events import Happening

MULTIPLEXER = {"kind": "multiplexer", "bits": 6}
WOODS = {"kind": "woods", "map": "woods1", "max_steps": 6}
FROZEN = {"beta": 1e-300, "mam": False, "theta_ga": 1e18}
TABLE, POLE = orchard_table(), pole()


class Task(NamedTuple):
    environment: Any
    problems: int
    has_ended: Any = lambda payoff: True
    data: bytes | None = None


TASKS = {
    "multiplexer": Task(MULTIPLEXER, 40),
    "woods": Task(WOODS, 10, lambda payoff: payoff == 1000),
    "intervals": Task({"kind": "checkerboard"}, 40),
    "table": Task(TABLE.environment, 60, data=TABLE.data),
    "gymnasium, bits": Task(corridor(), 6, lambda payoff: payoff == 10),
    "gymnasium, reals": Task(POLE, 6, lambda payoff: abs(POLE._env.angle) >= 1),
}
every_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def audited(task, params, seed=1):
    params = params | {"supervised": False}
    spec = {"environment": task.environment, "params": params, "record_every": task.problems}
    run = Run(spec | {"seed": seed}, task.data)
    audit = Audit(run, task.has_ended)
    run.observe(audit)
    run.advance(task.problems)
    assert_sound(run)
    return run, audit


@every_task
@settings(quick, max_examples=15)
@given(usual_params, st.integers(0, 99))
def test_every_happening_follows_the_plain_algorithm(task, params, seed):
    # So small a population deletes rules from under the sets that hold them.
    crowded = params | {"population_size": 24, "p_hash": 0.7, "mu": 0.1}
    run, _ = audited(task, crowded, seed)
    unobserved = Run(run.spec, task.data)
    unobserved.advance(task.problems)
    assert run.to_bytes() == unobserved.to_bytes()


@every_task
def test_the_audit_meets_every_happening_and_the_counts_agree(task):
    params = {"population_size": 60, "action_set_subsumption": True, "theta_sub": 3, "theta_ga": 5}
    longer = task._replace(problems=4 * task.problems)
    # With so wide a threshold, rules are soon accurate enough to subsume on any task.
    run, audit = audited(longer, params | {"ga_subsumption": "action_set", "epsilon_0": 300})
    others = {"addition", "before_scoring", "after_scoring", "contrast"}
    assert set(audit.seen) == {happening.name.lower() for happening in Happening} - others
    latest = {name: column[-1] for name, column in run.metrics().items()}
    assert latest["coverings"] == audit.seen["covering"]
    assert latest["ga_runs"] == audit.seen["ga"]
    assert latest["deletions"] == audit.seen["deletion"]
    assert latest["subsumptions"] == audit.seen["subsumption"] + audit.seen["set_subsumption"]
    born = latest["coverings"] + 2 * latest["ga_runs"]
    assert run.population().numerosity.sum() == born - latest["deletions"]


def count_happenings(params, problems):
    run = Run({"environment": MULTIPLEXER, "params": params, "seed": 1})
    return Counter(event.happening for event in events_of(run, problems))


def test_offspring_are_crossed_with_chance_chi():
    seen = count_happenings({"chi": 0.3, "theta_ga": 0}, 1000)
    crossed = seen[Happening.CROSSOVER]
    assert_drawn_in_proportion([crossed, seen[Happening.GA] - crossed], [0.3, 0.7])


def test_the_ga_runs_in_match_sets_when_asked():
    assert count_happenings({"ga_site": "match_set", "theta_ga": 0}, 200)[Happening.GA] > 190


@pytest.mark.parametrize(
    ("predictions", "p_explore", "best_share"),
    [
        ((900.0, 100.0), 1, (0.5, 1)),
        ((900.0, 100.0), 0.4, (0.8, 1)),
        ((500.0, 500.0), 0, (0.5, 0.5)),
    ],
)
def test_how_often_the_first_action_is_chosen(predictions, p_explore, best_share):
    rules = [{"condition": "#", "action": a, "prediction": p} for a, p in enumerate(predictions)]
    events = events_of(run_with(rules, p_explore=p_explore, **FROZEN), 1000)
    actions = [int(event.value) for event in events if event.happening == Happening.ACTION]
    for chosen, share in zip((actions[::2], actions[1::2]), best_share, strict=True):
        assert_drawn_in_proportion(np.bincount(chosen, minlength=2), [share, 1 - share])


def test_condensation_breeds_no_new_rules_and_shrinks_the_population():
    environment = {"kind": "multiplexer", "bits": 11}
    run = Run({"environment": environment, "params": {"condense_from": 10_000}, "seed": 1})
    run.advance(10_000)
    before = run.population()
    events = events_of(run, 300)
    offspring = [event.rules for event in events if event.happening == Happening.INSERTION]
    assert offspring
    assert all(rule.numerosity > 1 for rule in offspring)
    run.advance(20_000)
    assert len(run.population()) < len(before) / 2


def test_condensation_begins_after_so_many_problems_however_many_steps_they_take():
    params = {"condense_from": 5, "theta_ga": 0, "chi": 1}
    run = Run({"environment": WOODS, "params": params, "seed": 1})
    crossed = [bool(events_of(run, 1, Happening.CROSSOVER)) for _ in range(8)]
    assert crossed == [True] * 5 + [False] * 3


def test_a_registers_exploration_draws_among_the_offered_moves_of_a_best_write():
    task = {"kind": "woods", "map": "woods101", "memory": "register", "memory_size": 1}
    predictions = {0: 1.0, 1: 900.0, 7: 1.0, 10: 900.0, 11: 1.0}
    rules = [{"condition": "#" * 17, "action": a, "prediction": p} for a, p in predictions.items()]
    run = run_with(rules, environment=task | {"max_steps": 1}, covering="empty", **FROZEN)
    explored = [int(event.value) for event in events_of(run, 300, Happening.ACTION)[::2]]
    shares = np.zeros(16)
    shares[[0, 1, 7]], shares[[10, 11]] = 1 / 6, 1 / 4
    assert_drawn_in_proportion(np.bincount(explored, minlength=16), shares)


def test_the_q_learning_preset_is_tabular_q_learning():
    run = Run({"environment": {"kind": "woods"}, "preset": "q_learning", "seed": 1})
    table, beta, gamma = {}, run.spec.params.beta, run.spec.params.gamma

    def learn(state, action, target):
        table[state][action] += beta * (target - table[state][action])

    for event in events_of(run, 60):
        if event.happening == Happening.PROBLEM:
            previous = None
        elif event.happening == Happening.ACTION:
            state, action = int(event.situation[0]), int(event.value)
            table.setdefault(state, [0.0] * 8)
        elif event.happening == Happening.PAYOFF:
            if previous:
                learn(*previous, gamma * max(table[state]))
            if event.value:
                learn(state, action, event.value)
            previous = state, action

    assert len(run.population()) == 8 * len(table)
    states = np.array(list(table), np.uint32)[:, None]
    assert run.predict_packed(states) == pytest.approx(np.array(list(table.values())))


def test_an_observers_exception_reaches_the_caller():
    run = Run({"environment": MULTIPLEXER})
    run.observe(lambda event: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run.advance(100)
    assert run.problems_done == 1


def test_butz_and_wilsons_offspring_copy_a_parent_unless_they_are_crossed():
    spec = {"environment": MULTIPLEXER, "preset": "butz_wilson_2001", "params": {"chi": 0.5}}
    seen = Counter()
    for event in events_of(Run(spec | {"seed": 1}), 1000):
        if event.happening == Happening.PARENTS:
            parents, crossed = event.rules, False
        elif event.happening == Happening.CROSSOVER:
            crossed = True
        elif event.happening == Happening.MUTATION:
            seen[crossed] += 1
            for name, factor in {"prediction": 1, "error": 1, "fitness": 0.1}.items():
                theirs = getattr(parents, name)
                expected = factor * (np.full(2, theirs.mean()) if crossed else theirs)
                assert getattr(event.rules, name) == pytest.approx(expected)
    assert min(seen[True], seen[False]) > 20
