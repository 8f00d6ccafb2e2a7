import gc

import gymnasium
import pytest
from pydantic import ValidationError

from xcs_engine import Run, analysis
from xcs_engine.gym import from_gymnasium
from xcs_engine.kernel.state.learner import Learner

MUX = {"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1}
WOODS = {"environment": {"kind": "woods", "map": "woods1"}, "seed": 1}


def after(spec, problems, **params):
    run = Run(spec | {"params": params})
    run.advance(problems)
    return run


def stage(trace, kind):
    return next(stage for stage in trace.stages if stage.kind == kind)


def test_a_trace_leaves_no_copy_of_the_run_to_the_garbage_collector():
    def learners():
        return sum(type(each) is Learner for each in gc.get_objects())

    run = after(MUX, 100)
    gc.disable()
    try:
        before = learners()
        analysis.trace(run, seek="ga")
        assert learners() == before
    finally:
        gc.enable()


def test_the_first_problem_is_covered_and_learned_from():
    trace = analysis.trace(after(MUX, 0, covering="missing_actions", mam=True))
    kinds = [stage.kind for stage in trace.stages]
    assert " ".join(kinds) == "input match covering prediction action payoff update waiting"
    assert stage(trace, "match").rules == []
    assert [rule.action for rule in stage(trace, "covering").rules] == [0, 1]
    assert trace.predictions == [10, 10]

    answer = int(trace.input[2 + int(trace.input[:2], 2)])
    assert trace.steps[0].payoff == 1000 * (trace.steps[0].action == answer)
    [before], [now] = stage(trace, "update").before, stage(trace, "update").rules
    assert (before.prediction, now.prediction) == (10, trace.steps[0].payoff)
    assert [step.explore for step in trace.steps] == [True, False]


def test_seeking_finds_the_very_next_ga_event():
    run = after(MUX, 0, chi=1)
    found = analysis.trace(run, seek="ga")
    assert found.problem > 1
    assert all(
        "ga" not in analysis.trace(run, ahead).steps[0].events for ahead in range(found.problem - 1)
    )
    assert analysis.trace(run, found.problem - 1, found.step) == found

    parents, crossed = stage(found, "ga").rules, stage(found, "crossover")
    assert crossed.before == parents
    assert stage(found, "mutation").before == crossed.rules
    symbols = [
        [sorted(pair) for pair in zip(a.condition, b.condition, strict=True)]
        for a, b in (parents, crossed.rules)
    ]
    assert symbols[0] == symbols[1]


def test_a_later_step_updates_the_previous_action_set():
    run = after(WOODS, 0)
    ahead = next(n for n in range(50) if analysis.trace(run, n).steps[2].number == 3)
    first, second = (analysis.trace(run, ahead, step) for step in (0, 1))
    update = stage(second, "update")
    assert update.title == "Update of the previous [A]"
    assert {rule.id for rule in update.rules} == {rule.id for rule in stage(first, "action").rules}
    assert (
        second.input
        == analysis.survey_map(run.spec.environment.grid.rows).inputs[second.steps[1].row]
    )


def test_what_cannot_be_traced_is_refused(monkeypatch):
    run = after(MUX, 10, theta_ga=1e9)
    monkeypatch.setattr(analysis.inspector.tracing, "MAX_AHEAD", 50)
    for options, message in [
        ({"step": 2}, "steps are 0 to 1"),
        ({"ahead": 51}, "at most 50"),
        ({"seek": "ga"}, "none in the next"),
    ]:
        with pytest.raises(ValidationError, match=message):
            analysis.trace(run, **options)


def test_an_inspected_run_ends_identical_to_an_untouched_one(any_run):
    inspected, untouched = (Run(any_run.spec, any_run.data) for _ in range(2))
    for _ in range(4):
        inspected.advance(50)
        analysis.explain(inspected, analysis.search(inspected, "numerosity>0").rules[0].id)
        for look in (analysis.picture, analysis.compact, analysis.export_population):
            look(inspected)
        assert analysis.trace(inspected, seek="ga").problem > inspected.problems_done
        if inspected.info.measure == "steps":
            analysis.policy(inspected)
            analysis.walk(inspected)
        elif inspected.info.conditions == "ternary":
            analysis.probe(inspected, "0" * 11)
    untouched.advance(200)
    assert inspected.to_bytes() == untouched.to_bytes()


@pytest.mark.parametrize("name", ["FrozenLake-v1", "MountainCar-v0"])
def test_a_gymnasium_run_is_traced_and_read_without_being_changed(name):
    def start():
        environment = from_gymnasium(gymnasium.make(name), payoff_range=10)
        return after({"environment": environment, "seed": 1}, 20, theta_ga=100)

    inspected, untouched = start(), start()
    assert stage(analysis.trace(inspected, seek="ga"), "ga").rules
    rule = analysis.search(inspected).rules[0]
    assert f"action {rule.action}" in analysis.explain(inspected, rule.id).sentence
    content = analysis.export_population(inspected, "csv")
    assert len(analysis.read_population(content, inspected.spec)[1]) == len(inspected.rules())
    with pytest.raises(ValidationError, match="payoffs are not known"):
        analysis.compact(inspected)
    for run in (inspected, untouched):
        run.advance(20)
    assert inspected.rules() == untouched.rules()


def test_a_ga_that_is_off_is_said_to_be_so():
    run = Run({"environment": {"kind": "multiplexer"}, "preset": "q_learning", "seed": 1})
    assert stage(analysis.trace(run), "waiting").title == "GA: off"
    with pytest.raises(ValueError, match="The GA is off"):
        analysis.trace(run, seek="ga")


def test_a_new_supervised_rule_is_not_said_to_have_seen_a_row(table):
    covering = stage(analysis.trace(Run(table.spec, table.data), seek="covering"), "covering")
    assert "first_seen" not in [line.name for line in covering.working]
