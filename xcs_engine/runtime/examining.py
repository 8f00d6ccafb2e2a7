"""A table's curves: at each point, the rules as they stand are scored on its held-out rows."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.environments.deck import Deck
from xcs_engine.environments.evaluation import class_shares, greedy_actions
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.runtime import bridge
from xcs_engine.spec.run_spec import SOLVED_ACCURACY, RunSpec

_ROWS_AT_ONCE = 8192


class Examiner:
    def __init__(self, spec: RunSpec, data: bytes | None, xcs: Learner) -> None:
        self._spec, self._data, self._xcs = spec, data, xcs

    @cached_property
    def _exam(self) -> Deck:
        exam = self._spec.environment.exam(self._data)
        assert exam
        return exam

    def score(self, most_rows: int | None = None) -> tuple[float, float]:
        """The share of right answers, and the mean error of the chosen class's predicted share."""
        inputs, answers = self._exam.inputs, self._exam.answers
        assert answers is not None
        if most_rows and most_rows < len(inputs):
            rng = np.random.Generator(np.random.SFC64(int(self._xcs.counters.problems)))
            picks = rng.integers(len(inputs), size=most_rows)
            inputs, answers = inputs[picks], answers[picks]
        right = missed = 0.0
        for start in range(0, len(inputs), _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            shares = class_shares(bridge.consult(self._xcs, inputs[block])[0])
            is_right = greedy_actions(shares, self._exam.default_action) == answers[block]
            right += is_right.sum()
            missed += np.abs(is_right - np.nan_to_num(shares.max(axis=1))).sum()
        return float(right / len(inputs)), float(missed / len(inputs))

    def fill_in(self, point: NDArray[Any]) -> None:
        """Score the point that was just recorded, and note what the run has reached with it."""
        performance, point["error"] = self.score(self._spec.window)
        point["performance"] = performance
        goals = {"solved_at": SOLVED_ACCURACY, "target_reached_at": self._spec.target_performance}
        counters = self._xcs.counters
        for name, goal in goals.items():
            if goal is not None and not counters[name] and performance >= goal:
                counters[name] = counters.problems
