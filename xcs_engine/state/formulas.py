"""Linear models in a task's own names and units."""

import math
import re
from itertools import count
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.environments import Environment
from xcs_engine.spec.rule_columns import Column

Floats = NDArray[np.float64]

# A coefficient is written to the digit that moves its term by this share of the payoff range.
_RESOLUTION = 1e-3
_MOST_DECIMALS = 6


def level_models(predictions: Floats, size: int, gain: float) -> Floats:
    """A population's `models`, for rules that have so far only a constant prediction."""
    models = np.zeros((len(predictions), size + 1, size))
    models[:, 0, 0], models[:, 1:] = predictions, gain * np.eye(size)
    return models


class Formulas:
    """Weights multiply scaled terms and give a payoff. Coefficients multiply the terms as they are
    and give the target. Both are [rule, term], with the constant first."""

    def __init__(self, environment: Environment) -> None:
        self.terms, self.target = environment.terms(), environment.wording().target()
        self._range = environment.info().payoff_range * abs(self.target.scale)
        self._centres = np.array([term.centre for term in self.terms], np.float64)
        self._scales = np.array([term.scale for term in self.terms], np.float64)

    def columns(self) -> dict[str, Column]:
        """One for each coefficient, under a name that can be typed in a search."""
        columns = {"intercept": Column("Intercept", "Its formula's constant")}
        for term in self.terms:
            words = re.findall(r"[^\W_]+", normalize("NFKC", term.name).casefold())
            stem = "_".join(["slope", *words])
            names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
            columns[next(name for name in names if name not in columns)] = Column(
                f"Slope of {term.name}", f"What one more of {term.name} adds to {self.target.name}"
            )
        return columns

    def coefficients(self, weights: Floats) -> Floats:
        slopes = weights[:, 1:] / self._scales
        intercepts = self.target.value(weights[:, 0] - (slopes * self._centres).sum(axis=1))
        return np.column_stack([intercepts, slopes * self.target.scale])

    def weights(self, coefficients: Floats) -> Floats:
        slopes = coefficients[:, 1:] / self.target.scale
        levels = (coefficients[:, 0] - self.target.offset) / self.target.scale
        return np.column_stack([levels + slopes @ self._centres, slopes * self._scales])

    def scaled_terms(self, inputs: Words) -> Floats:
        """What the weights multiply, for each row of packed inputs."""
        places = inputs / GRID_STEPS
        values = (t.scaled(np.interp(places[:, t.input], t.places, t.values)) for t in self.terms)
        return np.column_stack([np.ones(len(inputs)), *values])

    def _folded(self, weights: Floats, conditions: Words) -> Floats:
        """Move each term that a rule's condition fixes into its constant."""
        folded = weights.copy()
        for position, term in enumerate(self.terms, 1):
            ends = conditions[:, term.input] / GRID_STEPS
            travel = np.abs(np.diff(term.values, prepend=term.values[0])).cumsum()
            fixed = np.ptp(np.interp(ends, term.places, travel), axis=1) == 0
            values = term.scaled(np.interp(ends[fixed, 0], term.places, term.values))
            folded[fixed, 0] += folded[fixed, position] * values
            folded[fixed, position] = 0
        return folded

    def write(self, weights: Floats, conditions: Words) -> list[str]:
        """Such as "y = 0.25 − 1.5·x0". A term that is too slight to matter is left out."""
        sizes = [1.0, *(float(np.abs(term.values).max()) or 1.0 for term in self.terms)]
        decimals = [math.ceil(math.log10(size / (_RESOLUTION * self._range))) for size in sizes]
        factors = ["", *(f"·{_bracketed(term.name)}" for term in self.terms)]
        marks = str.maketrans({",": self.target.thousands, ".": self.target.decimal})
        formulas = []
        for coefficients in self.coefficients(self._folded(weights, conditions)).tolist():
            parts = " ".join(
                f"{'+' if value > 0 else '−'} {digits.translate(marks)}{factor}"
                for value, places, factor in zip(coefficients, decimals, factors, strict=True)
                if (digits := _digits(abs(value), places))
            )
            right = f"−{parts[2:]}" if parts.startswith("−") else parts[2:]
            formulas.append(f"{self.target.name} = {right or 0}")
        return formulas


def _bracketed(name: str) -> str:
    return name if name.isidentifier() else f"[{name}]"


def _digits(size: float, decimals: int) -> str:
    """Empty for what rounds to nothing."""
    if not (rounded := round(size, decimals)):
        return ""
    if decimals > _MOST_DECIMALS or rounded >= 1e15:
        return f"{rounded:.15g}"
    return f"{size:,.0f}" if decimals <= 0 else f"{rounded:,.{decimals}f}".rstrip("0").rstrip(".")
