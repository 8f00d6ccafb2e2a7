"""A table's curves: at each point, the rules as they stand are scored on its held-out rows."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.evaluation import balanced_accuracy, classify, evaluate
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.runtime import bridge
from xcs_engine.spec.run_spec import SOLVED_ACCURACY, RunSpec


class Examiner:
    def __init__(self, spec: RunSpec, data: bytes | None, xcs: Learner) -> None:
        self._spec, self._data, self._xcs = spec, data, xcs
        self._is_regression = spec.environment.info().measure == "error"

    @cached_property
    def _exam(self) -> Deck:
        exam = self._spec.environment.exam(self._data)
        assert exam
        return exam

    def _predict(self, inputs: Words) -> NDArray[np.float64]:
        return bridge.consult(self._xcs, inputs)[0]

    def score(self, most_rows: int | None = None) -> tuple[dict[str, float], float]:
        """The performance with any further score by name, and the system error.

        For classes, that is the mean error of the chosen class's predicted share.
        """
        exam = self._sample(most_rows)
        if self._is_regression:
            error = evaluate(exam, self._predict, "error").performance
            return {"performance": error}, error / self._xcs.task.payoff_range
        assert exam.answers is not None
        classes, shares = classify(self._predict, exam.inputs, exam.default_action)
        right = classes == exam.answers
        scores = {
            "performance": float(right.mean()),
            "balanced_accuracy": balanced_accuracy(exam.answers, right),
        }
        return scores, float(np.abs(right - np.nan_to_num(shares)).mean())

    def _sample(self, most_rows: int | None) -> Deck:
        exam = self._exam
        if not most_rows or most_rows >= len(exam.inputs):
            return exam
        assert exam.answers is not None
        rng = np.random.Generator(np.random.SFC64(int(self._xcs.counters.problems)))
        at = rng.integers(len(exam.inputs), size=most_rows)
        inputs, payoffs, answers = exam.inputs[at], exam.payoffs[at], exam.answers[at]
        starts = exam.starts[:most_rows]
        return replace(exam, inputs=inputs, payoffs=payoffs, answers=answers, starts=starts)

    def fill_in(self, point: NDArray[Any]) -> None:
        """Score the point that was just recorded, and note what the run has reached with it."""
        scores, point["error"] = self.score(self._spec.window)
        point["performance"] = performance = scores["performance"]
        solved, better = (None, -1) if self._is_regression else (SOLVED_ACCURACY, 1)
        goals = {"solved_at": solved, "target_reached_at": self._spec.target_performance}
        counters = self._xcs.counters
        for name, goal in goals.items():
            if goal is not None and not counters[name] and better * (performance - goal) >= 0:
                counters[name] = counters.problems
