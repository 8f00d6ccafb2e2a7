"""`Run`: the checked Python face of the compiled learner."""

import math
import operator
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xcs_engine.encoding import Words, pack_inputs
from xcs_engine.environments import Environment
from xcs_engine.environments.evaluation import Evaluation, evaluate
from xcs_engine.kernel.io.recorder import PERFORMANCE
from xcs_engine.kernel.numba_support.on_demand import load_parts
from xcs_engine.limits import MAX_PROBLEMS
from xcs_engine.runtime import bridge
from xcs_engine.runtime.dealing import check_data
from xcs_engine.runtime.driver import Driver
from xcs_engine.spec.point import OPTIONAL
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.events import Observer
from xcs_engine.state.forking import carry_over, start_with
from xcs_engine.state.population import Population
from xcs_engine.state.snapshot import Snapshot

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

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
        self._driver = Driver(spec, data)
        self._learner = self._driver.learner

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
        return self._driver.problems_done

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
        return self._driver.operators.notices if self._driver.operators else []

    def advance(self, problems: int) -> None:
        """Do exactly this many more explore problems, even past the spec's count or target."""
        with self._driver.advancing():
            end = self.problems_done + _checked_count(problems)
            while self.problems_done < end:
                self._driver.run_burst(end - self.problems_done)

    def advance_for(self, seconds: float, limit: int | None = None) -> None:
        """Go on until the run has finished, the time is up or `limit` more problems are done."""
        deadline = time.perf_counter() + seconds
        with self._driver.advancing():
            end = self.spec.problems
            if limit is not None:
                end = min(end, self.problems_done + _checked_count(limit))
            while self.problems_done < end and not self.finished:
                self._driver.run_burst(end - self.problems_done)
                if time.perf_counter() >= deadline:
                    return

    def finish(self, progress: bool = False) -> None:
        """Go on to the spec's count, or to its target performance, with a bar if asked."""
        if progress:
            from xcs_engine.display.progress import finish_with_bar

            finish_with_bar(self)
        self.advance_for(math.inf)

    def observe(self, observer: Observer | None) -> None:
        """Have the kernel report each happening of later problems, which changes none of them."""
        self._driver.observe(observer)

    def ends_problem(self, row: int, action: int) -> bool:
        """For an observer: whether the action just taken ended its problem, not by a time-out."""
        return self._driver.decks.ends_problem(row, action)

    def metrics(self) -> dict[str, NDArray[Any]]:
        """The curves, as columns. `optimal_share` is there only where [O] is known."""
        history = self._driver.points()
        absent = () if len(self._driver.recorder.optimal_conditions) else OPTIONAL
        names = [name for name in history.dtype.names or () if name not in absent]
        return {name: history[name].copy() for name in names}

    def figure(self) -> "Figure":
        """Performance, system error, macroclassifiers and its own metrics, as a Plotly figure."""
        from xcs_engine.display.figures import run_figure

        return run_figure(self.spec.name or self.info.title, self.spec, self.metrics())

    def take_metrics(self) -> dict[str, NDArray[Any]]:
        """The curves so far, which the run then forgets, for a caller that stores them itself."""
        points = self.metrics()
        self._driver.forget_points()
        return points

    def standing(self) -> dict[str, float]:
        """Recent performance and the population's size now, even between points. Empty at first."""
        recorder, window = self._driver.recorder, self.spec.judging_window
        totals = bridge.read_totals(recorder, self.problems_done, window)
        if len(totals) == 1:
            return {}
        performance = float(totals[-1, PERFORMANCE] - totals[0, PERFORMANCE]) / (len(totals) - 1)
        scores = {"performance": performance}
        if examiner := self._driver.examiner:
            scores, _ = examiner.score(None if self.finished else _ROWS_IN_PASSING)
        return scores | {"macroclassifiers": int(self._learner.census.macroclassifiers)}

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
        spec, snapshot = self.spec.changed(dict(changes or {})), self._driver.snapshot()
        return Run._from_snapshot(carry_over(snapshot, spec), self.data)

    @classmethod
    def from_population(
        cls, spec: RunSpec | Mapping[str, Any], population: Population, data: bytes | None = None
    ) -> "Run":
        """Start at problem 0 with these rules. Raises StateError if they do not fit the spec."""
        empty = cls(spec, data)
        population.check(empty.spec)
        return cls._from_snapshot(start_with(empty._driver.snapshot(), population), data)

    def to_bytes(self, history: bool = True) -> bytes:
        """Save the run. Without `history`, its metrics so far and its `data` are left out."""
        return self._driver.snapshot(history).to_bytes()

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

    @classmethod
    def _from_snapshot(cls, snapshot: Snapshot, data: bytes | None) -> "Run":
        run = cls.__new__(cls)
        run._start(snapshot.header.spec, data)
        run._driver.restore(snapshot)
        return run


def warm_up(everything: bool = True) -> None:
    """Compile the kernel, or load it from the disk cache, so that no later call waits for it.

    Without `everything`, the parts that few runs need are left to the first run that does.
    """
    run = Run({"environment": {"kind": "multiplexer", "bits": 6}}).fork()
    run.advance(1)
    run.evaluate()
    load_parts(run._driver.learner, everything)


def _checked_count(problems: int) -> int:
    if not 0 <= operator.index(problems) <= MAX_PROBLEMS:
        raise ValueError(f"problems should be a whole number from 0 to {MAX_PROBLEMS:,}")
    return operator.index(problems)
