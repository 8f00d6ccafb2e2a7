"""Metrics: moving averages over test problems, and the points of the curves."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine import metrics
from xcs_engine.encoding import Words, pack_ternary
from xcs_engine.kernel.numba_support.bundle import Bundle, record_of
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_operator
from xcs_engine.kernel.population.duplicates import find_rule
from xcs_engine.kernel.state.learner import NO_SLOT, Learner
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.spec.point import POINT
from xcs_engine.spec.run_spec import SOLVED_ACCURACY, SOLVED_WINDOW, RunSpec

PERFORMANCE, ERROR = 0, 1


@dataclass(frozen=True)
class Recorder(Bundle):
    plan: Any
    score: Any
    """The test problem under way. See `scoring.py`."""
    totals: NDArray[np.float64]
    """A ring of running totals, [test problem, PERFORMANCE or ERROR]. A window is a difference."""
    optimal_conditions: Words
    points: NDArray[Any]
    """New points, of which there are `plan.points`."""
    own_points: NDArray[np.float64]
    """[point, metric], for the spec's `metrics`."""


def new_recorder(spec: RunSpec, most_problems_at_once: int) -> Recorder:
    info = spec.environment.info()
    optimal = pack_ternary(spec.environment.optimal_conditions() or [], info.input_length)
    most_points = most_problems_at_once // spec.record_every + 1
    return Recorder(
        plan=record_of(
            record_every=spec.record_every,
            window=spec.window,
            solved_window=SOLVED_WINDOW,
            payoff_range=float(info.payoff_range),
            solved=SOLVED_ACCURACY if info.measure == "accuracy" else np.nan,
            target=np.nan if spec.target_performance is None else float(spec.target_performance),
            better=-1.0 if metrics.PERFORMANCE[info.measure].lower_is_better else 1.0,
            points=0,
        ),
        score=record_of(performance=0.0, error=0.0, targets=0, prediction=0.0),
        totals=np.zeros((1 << spec.longest_window.bit_length(), 2)),
        optimal_conditions=optimal,
        points=np.zeros(most_points, POINT),
        own_points=np.zeros((most_points, len(spec.params.metrics))),
    )


@inlined
def _recent_mean(recorder: Recorder, column: int, problems: int, window: int) -> float:
    totals, wrap = recorder.totals, len(recorder.totals) - 1
    span = min(window, problems)
    mean: float = (totals[problems & wrap, column] - totals[problems - span & wrap, column]) / span
    return mean


@inlined
def record_test(xcs: Learner, recorder: Recorder) -> None:
    plan, counters, problems = recorder.plan, xcs.counters, xcs.counters.problems
    totals, wrap = recorder.totals, len(recorder.totals) - 1
    before, now = totals[problems - 1 & wrap], totals[problems & wrap]
    score = recorder.score
    now[PERFORMANCE] = before[PERFORMANCE] + score.performance
    now[ERROR] = before[ERROR] + score.error / max(score.targets, 1)
    score.performance, score.error, score.targets = 0.0, 0.0, 0

    if problems - counters.task_from >= plan.solved_window:
        mean = _recent_mean(recorder, PERFORMANCE, problems, plan.solved_window)
        if not counters.solved_at and mean >= plan.solved:
            counters.solved_at = problems
        if not counters.target_reached_at and plan.better * (mean - plan.target) >= 0:
            counters.target_reached_at = problems
    if problems % plan.record_every == 0:
        _add_point(xcs, recorder)


@compiled
def _add_point(xcs: Learner, recorder: Recorder) -> None:
    plan, counters, census = recorder.plan, xcs.counters, xcs.census
    point, own_values = recorder.points[plan.points], recorder.own_points[plan.points]
    plan.points += 1
    point.problems = counters.problems
    point.performance = _recent_mean(recorder, PERFORMANCE, counters.problems, plan.window)
    point.error = _recent_mean(recorder, ERROR, counters.problems, plan.window) / plan.payoff_range
    point.macroclassifiers = census.macroclassifiers
    point.generality = census.breadth_sum / census.microclassifiers / xcs.task.full_breadth
    point.coverings = counters.coverings
    point.ga_runs = counters.ga_runs
    point.subsumptions = counters.subsumptions
    point.deletions = counters.deletions

    held = 0
    for number in range(len(recorder.optimal_conditions)):
        condition = recorder.optimal_conditions[number]
        for action in range(xcs.task.actions):
            held += find_rule(xcs, condition, action) != NO_SLOT
    point.optimal_share = held / max(len(recorder.optimal_conditions) * xcs.task.actions, 1)

    for metric in range(len(own_values)):
        number = Hook.METRIC.value + metric
        if not xcs.call.has_failed and call_operator(xcs, number, xcs.given[0, :0], xcs.situation):
            own_values[metric] = xcs.call.value
