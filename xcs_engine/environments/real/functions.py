"""Functions to approximate: the one action's payoff is the function's value at the input."""

import math
from abc import abstractmethod
from dataclasses import replace
from threading import Lock
from typing import Any, ClassVar, Literal

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike, NDArray

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.environments.base import Dealer
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo, Term, View
from xcs_engine.environments.real.ranges import Range, RangeWording, word_input
from xcs_engine.environments.wording import Wording
from xcs_engine.environments.written import WrittenEnvironment, blaming, fault, one_number_a_row
from xcs_engine.limits import MAX_PAYOFF
from xcs_engine.model import setting

Reals = NDArray[np.float64]

_EXAM_ROWS = 10_000
_SURVEYED_ROWS = 1000
_TOLERATED_SHARE = 0.005


class FunctionEnvironment(WrittenEnvironment):
    record_every: ClassVar[int] = 200

    @abstractmethod
    def input_names(self) -> list[str]:
        """One for each input."""

    def input_ranges(self) -> list[tuple[float, float]]:
        """The lowest and the highest value of each input, between which it is drawn evenly."""
        return [(0, 1)] * len(self.input_names())

    def target_name(self) -> str:
        return "y"

    @abstractmethod
    def values(self, inputs: Reals, /) -> ArrayLike:
        """The function's value for each row of inputs."""

    def info(self) -> EnvironmentInfo:
        with blaming(self):
            return EnvironmentInfo(
                title=self.title(),
                input_length=len(self._ranges()),
                actions=1,
                payoff_range=_survey(self)[1],
                measure="error",
                optimum=None,
                conditions="interval",
            )

    def _ranges(self) -> list[Range]:
        with blaming(self):
            names, ends = self.input_names(), self.input_ranges()
            if not names or len(set(names)) < len(names) or {*map(type, names)} != {str}:
                raise fault(self, "input_names", f"should return distinct names, not {names!r:.80}")
            pairs = np.array(ends, np.float64)
        if pairs.shape != (len(names), 2) or not all(0 < b - a < math.inf for a, b in pairs):
            wanted = f"a lowest and a higher value for each of the {len(names)} inputs"
            raise fault(self, "input_ranges", f"should return {wanted}, not {ends!r:.80}")
        return [Range(name, *pair) for name, pair in zip(names, pairs.tolist(), strict=True)]

    def deck_of(self, inputs: Words) -> Deck:
        """A problem for each row of packed inputs."""
        lows, highs = np.array([each[1:] for each in self._ranges()]).T
        reals = lows + inputs * ((highs - lows) / GRID_STEPS)
        with np.errstate(all="ignore"):
            payoffs = one_number_a_row(self, "values", reals).astype(np.float64)[:, None]
        if not (is_sound := np.abs(payoffs[:, 0]) <= MAX_PAYOFF).all():
            row = is_sound.argmin()
            found = f"{payoffs[row, 0]:g} for {word_input(self._ranges(), inputs[row])}"
            raise fault(self, "values", f"should be within ±{MAX_PAYOFF:g}, but gave {found}")
        return Deck(inputs, payoffs, np.arange(len(inputs), dtype=np.int32))

    def dealer(self, data: bytes | None) -> Dealer:
        length = len(self._ranges())

        def deal(rng: np.random.Generator, count: int) -> Deck:
            return self.deck_of(rng.integers(GRID_STEPS, size=(count, length), dtype=np.uint32))

        return deal

    def exam(self, data: bytes | None) -> Deck:
        exam = self.dealer(data)(np.random.Generator(np.random.SFC64(0)), _EXAM_ROWS)
        return replace(exam, default_prediction=_survey(self)[0])

    def wording(self) -> Wording:
        return RangeWording(self.info(), self._ranges(), self.target_name())

    def terms(self) -> list[Term]:
        return [
            Term(name, position, values=(low, high), centre=(low + high) / 2, scale=high - low)
            for position, (name, low, high) in enumerate(self._ranges())
        ]

    def views(self) -> list[View]:
        return ["fit", "graph"] if len(self._ranges()) <= 2 else ["fit"]

    def textbook_params(self) -> dict[str, Any]:
        level, spread = _survey(self)
        return {
            "prediction": "linear",
            "population_size": 2000,
            "epsilon_0": max(_TOLERATED_SHARE * spread, 1e-12),
            "alpha": 1,
            "beta": 0.1,
            "p_hash": 0,
            "initial_prediction": level,
            "theta_ga": 50,
        }

    def recommended_params(self) -> dict[str, Any]:
        # Niche mutation often drops a bound, which no rule of a curved function can afford.
        return {
            "selection": "tournament",
            "crossover": "uniform",
            "mutation": "free",
            "mu": round(min(0.15, 0.75 / len(self._ranges())), 3),
        }

    def recommended_problems(self) -> int:
        return 20_000 if len(self._ranges()) == 1 else 100_000


@cached(LRUCache(64), key=lambda task: (type(task), repr(task)), lock=Lock())
def _survey(task: FunctionEnvironment) -> tuple[float, float]:
    """The function's mean and its range on a sample, in round numbers."""
    rng = np.random.Generator(np.random.SFC64(1))
    values = task.dealer(None)(rng, _SURVEYED_ROWS).payoffs
    spread = min(float(f"{np.ptp(values):.2g}"), MAX_PAYOFF) or 1.0
    return round(float(values.mean()), 1 - math.floor(math.log10(spread))) + 0.0, spread


class Function(FunctionEnvironment):
    """Learn a function's values. Each rule fits a line or a plane to its own part of the inputs."""

    kind: Literal["function"] = "function"
    function: Literal["sine", "diagonal_sine", "crossed_ridge", "friedman"] = setting(
        "sine",
        "Function",
        "The function whose values are to be predicted.",
        primary=True,
        labels={
            "sine": "Sine (1 input)",
            "diagonal_sine": "Diagonal sine (2 inputs)",
            "crossed_ridge": "Crossed ridge (2 inputs)",
            "friedman": "Friedman's first (5 inputs)",
        },
    )

    def title(self) -> str:
        return self.function.replace("_", " ").capitalize()

    def input_names(self) -> list[str]:
        length = {"sine": 1, "friedman": 5}.get(self.function, 2)
        return [f"x{position}" for position in range(length)]

    def values(self, inputs: Reals) -> Any:
        x = inputs.T
        if self.function == "crossed_ridge":
            u, v = (2 * x - 1) ** 2
            return np.maximum(np.exp(-np.minimum(10 * u, 50 * v)), 1.25 * np.exp(-5 * (u + v)))
        if self.function == "friedman":
            bends = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2
            return (bends + 10 * x[3] + 5 * x[4]) / 30
        return np.sin(2 * np.pi * x.sum(axis=0))
