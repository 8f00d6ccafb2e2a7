"""A table's curves: at each point, the rules as they stand are scored on its held-out rows."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.evaluation import balanced_accuracy, class_shares, decide, evaluate
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.runtime import bridge
from xcs_engine.spec.run_spec import SOLVED_ACCURACY, RunSpec

Picks = NDArray[np.int64] | slice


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
        """The performance with any further score by name, and the system error."""
        picks: Picks = slice(None)
        if most_rows and most_rows < len(self._exam.inputs):
            rng = np.random.Generator(np.random.SFC64(int(self._xcs.counters.problems)))
            picks = rng.integers(len(self._exam.inputs), size=most_rows)
        return self._score_numbers(picks) if self._is_regression else self._score_classes(picks)

    def _score_numbers(self, picks: Picks) -> tuple[dict[str, float], float]:
        exam = self._exam
        sample = replace(exam, inputs=exam.inputs[picks], payoffs=exam.payoffs[picks])
        error = evaluate(sample, self._predict, "error").performance
        return {"performance": error}, error / self._xcs.task.payoff_range

    def _score_classes(self, picks: Picks) -> tuple[dict[str, float], float]:
        """The system error is the mean error of the chosen class's predicted share."""
        assert self._exam.answers is not None
        inputs, answers = self._exam.inputs[picks], self._exam.answers[picks]
        classes, shares = decide(
            lambda block: class_shares(self._predict(block)), inputs, self._exam.default_action
        )
        right = classes == answers
        scores = {
            "performance": float(right.mean()),
            "balanced_accuracy": balanced_accuracy(answers, right),
        }
        return scores, float(np.abs(right - np.nan_to_num(shares)).mean())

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
