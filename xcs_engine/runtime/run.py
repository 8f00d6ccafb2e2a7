"""`Run`: the checked Python face of the compiled learner."""

import math
import operator
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xcs_engine.encoding import Words, pack_inputs
from xcs_engine.environments import Environment
from xcs_engine.environments.evaluation import Evaluation, evaluate
from xcs_engine.kernel.io.recorder import PERFORMANCE, new_recorder
from xcs_engine.kernel.loop import run_problems
from xcs_engine.kernel.state.learner import new_learner
from xcs_engine.kernel.state.random import seeded
from xcs_engine.limits import MAX_PROBLEMS
from xcs_engine.runtime import bridge
from xcs_engine.runtime.dealing import Decks, check_data
from xcs_engine.runtime.examining import Examiner
from xcs_engine.spec.point import OPTIONAL, point_with
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.events import Observer
from xcs_engine.state.forking import carry_over
from xcs_engine.state.population import Population
from xcs_engine.state.snapshot import Counters, Header, Snapshot
from xcs_engine.version import ENGINE_VERSION, PLATFORM

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from xcs_engine.runtime.operators import BoundOperators

# The kernel comes back about this often, which is how soon Ctrl-C or a deadline is noticed.
_BURST_SECONDS = 0.01
# An unfinished run is asked how it stands after every slice, which must not take long.
_ROWS_IN_PASSING = 4000


class Run:
    """One run of XCS. Its result depends on the spec alone, however it is advanced or saved.

    >>> run = Run({"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1})
    >>> run.advance(5000)
    >>> run.evaluate().performance
    1.0

    Any number of threads may read a run at once, while none advances it.
    """

    def __init__(self, spec: RunSpec | Mapping[str, Any], data: bytes | None = None) -> None:
        """`data` is the large constant that some environments need, such as a table."""
        resolved = spec if isinstance(spec, RunSpec) else RunSpec.model_validate(dict(spec))
        check_data(resolved, data)
        self._start(resolved, data)

    def _start(self, spec: RunSpec, data: bytes | None) -> None:
        self.spec, self.data = spec, data
        self.info = spec.environment.info()
        generator = seeded(np.random.SeedSequence(spec.seed, spawn_key=(0,)))
        self._learner = new_learner(spec, generator)
        self._decks = Decks(spec, data)
        self._examiner = (
            Examiner(spec, data, self._learner) if spec.environment.examples() else None
        )
        self._recorder = new_recorder(spec, self._decks.pairs)
        if self._examiner:  # It judges in place of the test problems, which are not played.
            self._recorder.plan.target = math.nan
        self._point = point_with(spec.params.metrics)
        self._operators: BoundOperators | None = None
        self._history: list[NDArray[Any]] = [np.zeros(0, self._point)]
        self._trace_hook: bridge.PythonHook | None = None
        self._burst = 16
        self._advancing = threading.Lock()

    def __repr__(self) -> str:
        return f"<Run of {self.info.title}, seed {self.spec.seed}, at {self.problems_done:,}>"

    def _repr_html_(self) -> str:
        from xcs_engine.display.summary import run_html

        return run_html(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # The environment goes along, since it may hold objects that the bytes cannot.
        return Run.from_bytes, (self.to_bytes(), None, True, self.spec.environment)

    @property
    def problems_done(self) -> int:
        return int(self._learner.counters.problems)

    @property
    def solved_at(self) -> int | None:
        """When the last 1,000 test problems were first 99% correct. None on multi-step tasks."""
        return int(self._learner.counters.solved_at) or None

    @property
    def target_reached_at(self) -> int | None:
        return int(self._learner.counters.target_reached_at) or None

    @property
    def finished(self) -> bool:
        """Whether the run has done its spec's problems or reached its target performance."""
        return self.problems_done >= self.spec.problems or self.target_reached_at is not None

    @property
    def notices(self) -> list[str]:
        """Which operators run as plain Python, and why. Known once the run has been advanced."""
        return self._operators.notices if self._operators else []

    def advance(self, problems: int) -> None:
        """Do exactly this many more explore problems, even past the spec's count or target."""
        with self._alone():
            end = self.problems_done + _checked_count(problems)
            while self.problems_done < end:
                self._run_burst(end - self.problems_done)

    def advance_for(self, seconds: float, limit: int | None = None) -> None:
        """Go on until the run has finished, the time is up or `limit` more problems are done."""
        deadline = time.perf_counter() + seconds
        with self._alone():
            end = self.spec.problems
            if limit is not None:
                end = min(end, self.problems_done + _checked_count(limit))
            while self.problems_done < end and not self.finished:
                self._run_burst(end - self.problems_done)
                if time.perf_counter() >= deadline:
                    return

    def finish(self, progress: bool = False) -> None:
        """Go on to the spec's count, or to its target performance, with a bar if asked."""
        if progress:
            from xcs_engine.display.progress import finish_with_bar

            finish_with_bar(self)
        self.advance_for(math.inf)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._advancing.acquire(blocking=False):
            raise RuntimeError(
                "This run is already being advanced. Give each thread its own fork()"
            )
        try:
            self._check_intact()
            if self.spec.plugins and not self._operators:
                self._bind_operators()
            yield
        finally:
            self._advancing.release()

    def _bind_operators(self) -> None:
        # Few runs need this module, and only reading a run needs no plugin at all.
        from xcs_engine.runtime.operators import BoundOperators

        self.spec.check_plugins()
        self._operators = BoundOperators(self.spec, self._learner)

    def _check_intact(self) -> None:
        """A run whose operator has failed can still be read, but is no longer the spec's run."""
        if self._operators and self._operators.failure:
            raise self._operators.failure

    def _run_burst(self, most: int) -> None:
        number, first = divmod(self.problems_done, self._decks.pairs)
        world = self._decks.world(number)
        hooks = [hook for hook in (self._decks.hook, self._trace_hook) if hook]
        # One problem at a time lets an exception in a hook stop the run where it happened.
        count = 1 if hooks else min(most, self._burst, self._decks.pairs - first)
        if self._examiner:
            count = min(count, self.spec.record_every - self.problems_done % self.spec.record_every)
        started = time.perf_counter()
        run_problems(self._learner, world, self._recorder, first, first + count)
        rate = count / max(time.perf_counter() - started, 1e-6)
        self._burst = max(1, min(int(rate * _BURST_SECONDS), 8 * self._burst))

        if self._recorder.plan.points:
            self._history.append(bridge.take_points(self._recorder, self._point))
            if self._examiner:
                self._examiner.fill_in(self._history[-1])
        self._check_intact()
        for hook in hooks:
            hook.raise_failure()

    def observe(self, observer: Observer | None) -> None:
        """Have the kernel report each happening of later problems, which changes none of them."""
        learner, spec = self._learner, self.spec
        self._trace_hook = observer and bridge.PythonHook(
            lambda happening, size: observer(bridge.read_event(learner, spec, happening, size))
        )
        learner.trace.callback = self._trace_hook.address if self._trace_hook else 0

    def ends_problem(self, row: int, action: int) -> bool:
        """For an observer: whether the action just taken ended its problem, not by a time-out."""
        return self._decks.ends_problem(row, action)

    def metrics(self) -> dict[str, NDArray[Any]]:
        """The curves, as columns. `optimal_share` is there only where [O] is known."""
        history = np.concatenate(self._history)
        knows_optimum = len(self._recorder.optimal_conditions) > 0
        names = [name for name in self._point.fields or () if name not in OPTIONAL or knows_optimum]
        return {name: history[name].copy() for name in names}

    def figure(self) -> "Figure":
        """Performance, system error, macroclassifiers and its own metrics, as a Plotly figure."""
        from xcs_engine.display.figures import run_figure

        return run_figure(self.spec.name or self.info.title, self.spec, self.metrics())

    def take_metrics(self) -> dict[str, NDArray[Any]]:
        """The curves so far, which the run then forgets, for a caller that stores them itself."""
        points, self._history = self.metrics(), [np.zeros(0, self._point)]
        return points

    def standing(self) -> dict[str, float]:
        """Recent performance and the population's size now, even between points. Empty at first."""
        totals = bridge.read_totals(self._recorder, self.problems_done, self.spec.judging_window)
        if len(totals) == 1:
            return {}
        performance = float(totals[-1, PERFORMANCE] - totals[0, PERFORMANCE]) / (len(totals) - 1)
        if self._examiner:
            performance, _ = self._examiner.score(None if self.finished else _ROWS_IN_PASSING)
        return {
            "performance": performance,
            "macroclassifiers": int(self._learner.census.macroclassifiers),
        }

    def population(self) -> Population:
        return bridge.read_rules(self._learner, self.spec, bridge.live_slots(self._learner))

    def rules(self) -> list[dict[str, Any]]:
        """Each macroclassifier as a dict, the most numerous first."""
        population = self.population()
        return population.take(population.most_numerous()).to_dicts(self.spec.environment)

    def predict(self, inputs: ArrayLike) -> NDArray[np.float64]:
        """Return [input, action] payoffs, NaN where no rule matches. This never changes the run.

        Inputs are rows of 0s and 1s, strings of them, or rows of reals in [0, 1).
        """
        return self.predict_packed(self._pack(inputs))

    def predict_packed(self, inputs: Words) -> NDArray[np.float64]:
        """The same for inputs that are already packed, such as a deck's."""
        return bridge.consult(self._learner, inputs)[0]

    def matching(self, one_input: ArrayLike) -> Population:
        """The rules that match one input. This never changes the run."""
        return self.matching_packed(self._pack(np.asarray(one_input)[None])[0])

    def matching_packed(self, one_input: Words) -> Population:
        slots = bridge.consult(self._learner, one_input[None])[1]
        return bridge.read_rules(self._learner, self.spec, slots)

    def _pack(self, inputs: ArrayLike) -> Words:
        return pack_inputs(inputs, self.info.input_length, self.info.conditions == "interval")

    def evaluate(self) -> Evaluation | None:
        """Score the greedy policy on every input or start cell. None if there are too many."""
        deck = self.spec.environment.exam(self.data)
        return evaluate(deck, self.predict_packed, self.info.measure) if deck else None

    def fork(self, changes: Mapping[str, Any] | None = None) -> "Run":
        """Copy the run, to go on with changes to its spec such as `{"params": {"mu": 0}}`."""
        spec, snapshot = self.spec.changed(dict(changes or {})), self._snapshot(history=True)
        return Run._from_snapshot(carry_over(snapshot, spec), self.data)

    @classmethod
    def from_population(
        cls, spec: RunSpec | Mapping[str, Any], population: Population, data: bytes | None = None
    ) -> "Run":
        """Start at problem 0 with these rules. Raises StateError if they do not fit the spec."""
        empty = cls(spec, data)
        population.check(empty.spec)
        counters = Counters(
            clock=int(population.time_stamp.max(initial=0)),
            next_id=int(population.id.max(initial=-1)) + 1,
            fitness_sum=float(population.fitness.sum()),
        )
        if limits := population.widest_limits():
            counters.lowest_target, counters.highest_target = limits
        snapshot = empty._snapshot(history=True)
        header = snapshot.header.model_copy(update={"counters": counters})
        return cls._from_snapshot(replace(snapshot, header=header, population=population), data)

    def to_bytes(self, history: bool = True) -> bytes:
        """Save the run. Without `history`, its metrics so far and its `data` are left out."""
        return self._snapshot(history).to_bytes()

    @classmethod
    def from_bytes(
        cls,
        stored: bytes,
        data: bytes | None = None,
        verify: bool = True,
        environment: Environment | None = None,
    ) -> "Run":
        """Open a saved run, or raise StateError. Skip `verify` only for bytes that you made.

        An `environment` that holds Python objects cannot be saved, and is given again here.
        """
        snapshot = Snapshot.from_bytes(stored, environment, verify)
        data = snapshot.data if data is None else data
        if verify:
            snapshot.check()
            check_data(snapshot.header.spec, data)
        return cls._from_snapshot(snapshot, data)

    def _snapshot(self, history: bool) -> Snapshot:
        self._check_intact()
        learner = self._learner
        return Snapshot(
            header=Header.model_construct(
                spec=self.spec,
                engine_version=ENGINE_VERSION,
                platform=PLATFORM,
                counters=bridge.read_counters(learner),
            ),
            population=self.population(),
            free_slots=learner.free[: learner.census.free_slots].copy(),
            generator=learner.rng.copy(),
            totals=bridge.read_totals(self._recorder, self.problems_done, self.spec.longest_window),
            history=np.concatenate(self._history) if history else np.zeros(0, self._point),
            data=self.data if history else None,
        )

    @classmethod
    def _from_snapshot(cls, snapshot: Snapshot, data: bytes | None) -> "Run":
        run = cls.__new__(cls)
        run._start(snapshot.header.spec, data)
        bridge.restore(run._learner, run._recorder, snapshot)
        run._history = [snapshot.history]
        return run


def warm_up() -> None:
    """Compile the kernel, or load it from the disk cache, so that no later call waits for it."""
    run = Run({"environment": {"kind": "multiplexer", "bits": 6}}).fork()
    run.advance(1)
    run.evaluate()


def _checked_count(problems: int) -> int:
    if not 0 <= operator.index(problems) <= MAX_PROBLEMS:
        raise ValueError(f"problems should be a whole number from 0 to {MAX_PROBLEMS:,}")
    return operator.index(problems)
