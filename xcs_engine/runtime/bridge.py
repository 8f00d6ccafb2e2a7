"""Moves state between plain Python values and the kernel's memory."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.environments.deck import TIMED_OUT
from xcs_engine.kernel.io.reading import read_predictions
from xcs_engine.kernel.io.recorder import Recorder
from xcs_engine.kernel.numba_support.machine import Callback, address_of
from xcs_engine.kernel.population.slots import link_loaded_rules
from xcs_engine.kernel.prediction import UNOFFERED
from xcs_engine.kernel.state.learner import MIN_FITNESS, Learner, Slots
from xcs_engine.spec.point import COLUMNS
from xcs_engine.spec.rule_columns import RULE_COLUMNS
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.events import Event, Happening
from xcs_engine.state.evidence import Evidence, no_evidence
from xcs_engine.state.formulas import level_models
from xcs_engine.state.population import Population
from xcs_engine.state.snapshot import Counters, Snapshot


def live_slots(xcs: Learner) -> NDArray[np.intp]:
    return np.flatnonzero(xcs.rules["numerosity"][: xcs.census.used_slots])


def read_rules(xcs: Learner, spec: RunSpec, slots: NDArray[np.intp] | Slots) -> Population:
    columns = {name: values.take(slots) for name, values in _columns(xcs, spec).items()}
    if xcs.task.is_linear:
        columns["models"] = _models(xcs)[slots]
        limits = xcs.counters.lowest_target, xcs.counters.highest_target
        columns["limits"] = np.tile(limits, (len(slots), 1))
    return Population(xcs.conditions.take(slots, axis=0), **columns)


def _columns(xcs: Learner, spec: RunSpec) -> dict[str, NDArray[Any]]:
    """Views of the learner's memory, by slot."""
    extras = dict(zip(spec.extra_columns(), xcs.extras.T, strict=True))
    return {name: xcs.rules[name] for name in RULE_COLUMNS} | extras


def _models(xcs: Learner) -> NDArray[np.float64]:
    """A view without the padding."""
    return xcs.models[:, :, : xcs.models.shape[1] - 1]


def read_counters(xcs: Learner) -> Counters:
    return Counters(**dict(zip(Counters.model_fields, xcs.counters.item(), strict=True)))


def read_evidence(xcs: Learner, spec: RunSpec) -> Evidence:
    names = no_evidence(spec) if spec.params.is_informed else ()
    return {name: getattr(xcs, name).copy() for name in names}


def read_totals(recorder: Recorder, problems: int, window: int) -> NDArray[np.float64]:
    latest = np.arange(max(problems - window, 0), problems + 1)
    return recorder.totals.take(latest % len(recorder.totals), axis=0)


def take_points(recorder: Recorder, point: np.dtype[Any]) -> NDArray[Any]:
    """The new points with their own metrics, which the recorder then forgets."""
    count, recorder.plan.points = recorder.plan.points, 0
    if not recorder.own_points.size:
        return recorder.points[:count].copy()
    points = np.zeros(count, point)
    points[list(COLUMNS)] = recorder.points[:count]
    own_metrics = list(point.fields or ())[len(COLUMNS) :]
    for name, values in zip(own_metrics, recorder.own_points[:count].T, strict=True):
        points[name] = values
    return points


def read_event(xcs: Learner, spec: RunSpec, happening: int, size: int) -> Event:
    return Event(
        happening=Happening(happening),
        rules=read_rules(xcs, spec, xcs.traced[:size]),
        value=float(xcs.trace.value),
        clock=int(xcs.counters.clock),
        situation=xcs.situation.copy(),
        predictions=np.where(xcs.predictions == UNOFFERED, np.nan, xcs.predictions)[
            : xcs.task.actions
        ],
        terms=xcs.terms[: max(xcs.models.shape[1] - 1, 0)].copy(),
    )


def consult(xcs: Learner, inputs: Words) -> tuple[NDArray[np.float64], Slots]:
    """Return each input's predictions and the last one's [M], without touching the learner."""
    if inputs.dtype != np.uint32 or inputs.shape[1:] != xcs.situation.shape:
        raise ValueError(f"Packed inputs should be rows of {len(xcs.situation)} uint32")
    reader, predictions = xcs.reader(), np.empty((len(inputs), xcs.task.actions))
    size = read_predictions(reader, np.require(inputs, None, ("C", "W")), predictions)
    return predictions, reader.match_set[:size]


def restore(xcs: Learner, recorder: Recorder, snapshot: Snapshot) -> None:
    """Load a snapshot into a new learner and recorder."""
    rules, free, counters = snapshot.population, snapshot.free_slots, snapshot.header.counters
    used = len(rules) + len(free)
    slots = np.delete(np.arange(used), free)
    xcs.conditions[slots] = rules.conditions
    # A fork may have a column that its parent lacked.
    given = snapshot.header.spec.starting_values() | rules.columns()
    for name, values in _columns(xcs, snapshot.header.spec).items():
        values[slots] = given[name]
    if xcs.task.is_linear and rules.is_linear:
        _models(xcs)[slots] = rules.models
    elif xcs.task.is_linear:
        size = snapshot.header.spec.weights_a_rule()
        _models(xcs)[slots] = level_models(rules.prediction, size, xcs.params.initial_gain)
    xcs.rules["fitness"][:used] = np.maximum(xcs.rules["fitness"][:used], MIN_FITNESS)
    xcs.free[: len(free)] = free
    xcs.census.used_slots, xcs.census.free_slots = used, len(free)
    for name, value in counters:
        xcs.counters[name] = value
    for name, values in snapshot.evidence.items():
        getattr(xcs, name)[:] = values
    xcs.rng[:] = snapshot.generator
    link_loaded_rules(xcs)

    latest = np.arange(counters.problems + 1 - len(snapshot.totals), counters.problems + 1)
    recorder.totals[latest % len(recorder.totals)] = snapshot.totals


class PythonHook:
    """A Python function that the kernel can call.

    An exception cannot pass through compiled code. It is kept for `raise_failure`, and until then
    the function is left alone and each problem times out.
    """

    def __init__(self, function: Callable[[int, int], int | None]) -> None:
        failures: list[BaseException] = []

        def guarded(first: int, second: int) -> int:
            try:
                return TIMED_OUT if failures else function(first, second) or 0
            except BaseException as failure:
                failures.append(failure)
                return TIMED_OUT

        self._failures = failures
        self._callback = Callback(guarded)
        self.address = address_of(self._callback)

    def raise_failure(self) -> None:
        if self._failures:
            raise self._failures.pop()
