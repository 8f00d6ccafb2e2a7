import numpy as np
import pytest

from tests.engine.tasks import corridor
from xcs_engine import Run
from xcs_engine.state.events import Happening

MULTIPLEXER = {"kind": "multiplexer", "bits": 6}


def scored_tests(spec, problems):
    """Run, and work out each test problem's performance and error from the trace."""
    run, walks, testing = Run(spec), [], False

    def note(event):
        nonlocal testing
        if event.happening == Happening.PROBLEM and (testing := not event.value):
            walks.append([])
        elif event.happening == Happening.ACTION and testing:
            walks[-1].append([event.predictions[int(event.value)], 0])
        elif event.happening == Happening.PAYOFF and testing:
            walks[-1][-1][1] = event.value

    run.observe(note)
    run.advance(problems)
    scores = []
    for walk in walks:
        predictions, payoffs = np.transpose(walk)
        ended = run.info.single_step or payoffs[-1] > 0
        targets = payoffs + run.spec.params.gamma * np.append(predictions[1:], 0)
        misses = np.abs(targets - predictions)[: None if ended else -1]
        performance = {
            "accuracy": payoffs[-1] == 1000,
            "steps": len(walk),
            "return": payoffs.sum(),
            "error": misses[0],
        }[run.info.measure]
        scores.append((performance, misses.mean() / run.info.payoff_range))
    return run, np.array(scores)


@pytest.mark.parametrize(
    ("environment", "every", "window"),
    [
        (MULTIPLEXER, 7, 50),
        (MULTIPLEXER, 60, 60),
        ({"kind": "woods", "max_steps": 5}, 1, 3),
        (corridor(), 7, 50),
        ({"kind": "function"}, 1, 3),
    ],
)
def test_points_are_means_over_the_latest_test_problems(environment, every, window):
    spec = {"environment": environment, "record_every": every, "window": window, "seed": 1}
    run, scores = scored_tests(spec, 130)
    metrics = run.metrics()
    assert metrics["problems"].tolist() == list(range(every, 131, every))
    means = np.array(
        [scores[max(end - window, 0) : end].mean(axis=0) for end in metrics["problems"]]
    )
    assert metrics["performance"] == pytest.approx(means[:, 0])
    assert metrics["error"] == pytest.approx(means[:, 1])


def test_population_metrics_describe_the_rules():
    run = Run({"environment": MULTIPLEXER, "seed": 1})
    optimal = set(run.spec.environment.optimal_conditions())
    for _ in range(6):
        run.advance(100)
        rules, metrics = run.rules(), run.metrics()
        hashes = [rule["condition"].count("#") / 6 for rule in rules]
        assert metrics["macroclassifiers"][-1] == len(rules)
        assert metrics["generality"][-1] == pytest.approx(
            np.average(hashes, weights=[rule["numerosity"] for rule in rules])
        )
        assert metrics["optimal_share"][-1] == sum(r["condition"] in optimal for r in rules) / 16
    assert "optimal_share" not in Run({"environment": {"kind": "woods"}}).metrics()


def test_solved_is_when_the_last_thousand_tests_are_first_99_percent_right():
    run = Run({"environment": MULTIPLEXER, "record_every": 1, "window": 1, "seed": 1})
    run.advance(6000)
    right = np.convolve(run.metrics()["performance"], np.ones(1000), "valid")
    assert run.solved_at == 1000 + np.flatnonzero(right >= 990)[0] > 1000


@pytest.mark.parametrize(("environment", "target"), [(MULTIPLEXER, 0.97), ({"kind": "woods"}, 1.8)])
def test_a_run_finishes_where_it_first_reaches_its_target(environment, target):
    spec = {"environment": environment, "record_every": 1, "window": 1000, "seed": 1}
    run = Run(spec | {"target_performance": target})
    run.finish()
    before, last = run.metrics()["performance"][-2:]
    assert run.finished
    assert 1000 < run.problems_done == run.target_reached_at < run.spec.problems
    assert min(before, last) <= target <= max(before, last)
