"""Holds the kernel's memory, and plays problems in bursts between which Python has a turn."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.kernel.io.recorder import new_recorder
from xcs_engine.kernel.loop import run_problems
from xcs_engine.kernel.numba_support.on_demand import load_parts
from xcs_engine.kernel.state.learner import new_learner
from xcs_engine.kernel.state.random import seeded
from xcs_engine.runtime import bridge
from xcs_engine.runtime.dealing import Decks
from xcs_engine.runtime.examining import Examiner
from xcs_engine.spec.point import point_with
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.events import Observer
from xcs_engine.state.snapshot import Header, Snapshot
from xcs_engine.version import ENGINE_VERSION, PLATFORM

if TYPE_CHECKING:
    from xcs_engine.runtime.plugins.operators import BoundOperators

# The kernel comes back about this often, which is how soon Ctrl-C or a deadline is noticed.
_BURST_SECONDS = 0.01


class Driver:
    """It trusts its spec, its data and its snapshots, which `Run` has checked."""

    def __init__(self, spec: RunSpec, data: bytes | None) -> None:
        self._spec, self._data = spec, data
        self.learner = new_learner(spec, seeded(np.random.SeedSequence(spec.seed, spawn_key=(0,))))
        load_parts(self.learner)
        self.decks = Decks(spec, data)
        self.recorder = new_recorder(spec, self.decks.pairs)
        self.examiner = Examiner(spec, data, self.learner) if spec.environment.examples() else None
        if self.examiner:  # It judges in place of the test problems, which are not played.
            self.recorder.plan.target = math.nan
        self.operators: BoundOperators | None = None
        self._point = point_with(spec.params.metrics)
        self._trace_hook: bridge.PythonHook | None = None
        self._burst = 16
        self._advancing = threading.Lock()
        self.forget_points()

    @property
    def problems_done(self) -> int:
        return int(self.learner.counters["problems"])

    @contextmanager
    def advancing(self) -> Iterator[None]:
        """Bursts are run within this, by one thread at a time."""
        if not self._advancing.acquire(blocking=False):
            raise RuntimeError(
                "This run is already being advanced. Give each thread its own fork()"
            )
        try:
            self._check_intact()
            if self._spec.plugins and not self.operators:
                self._bind_operators()
            yield
        finally:
            self._advancing.release()

    def _bind_operators(self) -> None:
        # Few runs need this module, and only reading a run needs no plugin at all.
        from xcs_engine.runtime.plugins.operators import BoundOperators

        self._spec.check_plugins()
        self.operators = BoundOperators(self._spec, self.learner)

    def _check_intact(self) -> None:
        """A run whose operator has failed can still be read, but is no longer the spec's run."""
        if self.operators and self.operators.failure:
            raise self.operators.failure

    def run_burst(self, most: int) -> None:
        number, first = divmod(self.problems_done, self.decks.pairs)
        world, every = self.decks.world(number), self._spec.record_every
        hooks = [hook for hook in (self.decks.hook, self._trace_hook) if hook]
        # One problem at a time lets an exception in a hook stop the run where it happened.
        count = 1 if hooks else min(most, self._burst, self.decks.pairs - first)
        if self.examiner:
            count = min(count, every - self.problems_done % every)

        started = time.perf_counter()
        run_problems(self.learner, world, self.recorder, first, first + count)
        rate = count / max(time.perf_counter() - started, 1e-6)
        self._burst = max(1, min(int(rate * _BURST_SECONDS), 8 * self._burst))

        if self.recorder.plan.points:
            self._points.append(bridge.take_points(self.recorder, self._point))
            if self.examiner:
                self.examiner.fill_in(self._points[-1])
        self._check_intact()
        for hook in hooks:
            hook.raise_failure()

    def observe(self, observer: Observer | None) -> None:
        learner, spec = self.learner, self._spec
        self._trace_hook = observer and bridge.PythonHook(
            lambda happening, size: observer(bridge.read_event(learner, spec, happening, size))
        )
        learner.trace.callback = self._trace_hook.address if self._trace_hook else 0

    def points(self) -> NDArray[Any]:
        return np.concatenate(self._points)

    def forget_points(self) -> None:
        self._points: list[NDArray[Any]] = [np.zeros(0, self._point)]

    def snapshot(self, history: bool = True) -> Snapshot:
        self._check_intact()
        learner, spec = self.learner, self._spec
        return Snapshot(
            header=Header.model_construct(
                spec=spec,
                engine_version=ENGINE_VERSION,
                platform=PLATFORM,
                counters=bridge.read_counters(learner),
            ),
            population=bridge.read_rules(learner, spec, bridge.live_slots(learner)),
            free_slots=learner.free[: learner.census.free_slots].copy(),
            generator=learner.rng.copy(),
            totals=bridge.read_totals(self.recorder, self.problems_done, spec.longest_window),
            history=self.points() if history else np.zeros(0, self._point),
            data=self._data if history else None,
            evidence=bridge.read_evidence(learner, spec),
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Only for a driver that has played nothing."""
        bridge.restore(self.learner, self.recorder, snapshot)
        self._points = [snapshot.history]
