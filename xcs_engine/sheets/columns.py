"""How a table's column becomes one real input in [0, 1), and how an interval on it reads.

The range is cut into equal slots, and each category, or each of a few quantiles, sits in the
middle of one. Missing values get the first slot, so that a rule can take or leave them.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from xcs_engine.encoding import GRID_STEPS, Words, unpack_intervals
from xcs_engine.model import SpecModel
from xcs_engine.sheets.limits import MAX_CATEGORIES
from xcs_engine.sheets.options import Name

Reals = NDArray[np.float64]

QUANTILES = 9
_STEPS_BETWEEN_QUANTILES = 100
_EXACT_DIGITS = 15
_MAX_DECIMALS = 300


class _Column(SpecModel):
    name: Name
    gaps: bool = Field(default=False, description="Whether any training row lacks a value.")

    @property
    @abstractmethod
    def landmarks(self) -> tuple[object, ...]:
        """The values that have a slot each."""

    def all_slots(self) -> Reals:
        count = self.gaps + len(self.landmarks)
        return (np.arange(count) + 0.5) / count

    def _value_slots(self) -> Reals:
        return self.all_slots()[int(self.gaps) :]


class NumericColumn(_Column):
    """Scaled by its quantiles, so that an outlier does not squeeze the other values together."""

    type: Literal["numeric"] = "numeric"
    quantiles: tuple[float, ...] = Field(min_length=1, max_length=QUANTILES)
    decimals: int = Field(
        ge=-_MAX_DECIMALS,
        le=_MAX_DECIMALS,
        description="Values are rounded down to this many, which makes printed bounds exact.",
    )
    usual: float = Field(description="Stands in for a missing value if training had none.")

    @model_validator(mode="after")
    def _is_a_scale(self) -> Self:
        if any(low >= high for low, high in pairwise(self.quantiles)):
            raise ValueError("The quantiles should rise")
        if self.decimals > _most_decimals(self.quantiles):
            raise ValueError(f"Numbers of this size have no {self.decimals} decimals")
        return self

    @property
    def landmarks(self) -> tuple[float, ...]:
        return self.quantiles

    @classmethod
    def fit(cls, name: str, values: Reals) -> Self:
        present = values[~np.isnan(values)]
        distinct = np.unique(present) if len(present) else np.zeros(1)
        picks = np.linspace(0, len(distinct) - 1, min(QUANTILES, len(distinct)))
        quantiles = distinct[picks.round().astype(int)]
        return cls(
            name=name,
            gaps=len(present) < len(values),
            quantiles=tuple(quantiles.tolist()),
            decimals=_decimals_for(distinct, quantiles),
            usual=float(np.quantile(present, 0.5, method="lower")) if len(present) else 0.0,
        )

    def encode(self, values: Reals) -> Reals:
        missing = np.isnan(values)
        steps = self._steps(np.where(missing, self.usual, values))
        positions = np.interp(steps, self._steps(np.array(self.quantiles)), self._value_slots())
        return np.where(missing & self.gaps, self.all_slots()[0], positions)

    def read(self, lows: Reals, highs: Reals) -> list[str | None]:
        """Word each interval, or give None where it takes every value."""
        slots, knots = self._value_slots(), self._steps(np.array(self.quantiles))
        least, past = (
            np.ceil(np.interp(bounds, slots, knots, left=-np.inf, right=np.inf)).tolist()
            for bounds in (lows, highs)
        )
        gap = self.all_slots()[0]
        return [
            self._phrase(low if low > knots[0] else -math.inf, high, takes_gap)
            for low, high, takes_gap in zip(
                least, past, ((lows <= gap) & (gap < highs)).tolist(), strict=True
            )
        ]

    def read_value(self, position: float) -> str:
        slots = self._value_slots()
        if self.gaps and position < (self.all_slots()[0] + slots[0]) / 2:
            return "missing"
        knots = self._steps(np.array(self.quantiles))
        return self._number(round(np.interp(position, slots, knots)))

    def _phrase(self, low: float, high: float, takes_gap: bool) -> str | None:
        name, takes_gap = self.name, takes_gap and self.gaps
        if low >= high:
            return f"{name} is missing" if takes_gap else f"{name} is nothing"
        if low == -math.inf and high == math.inf:
            return f"{name} is known" if self.gaps and not takes_gap else None
        if low == -math.inf:
            below = f"{name} < {self._number(high)}"
            return f"({below} or missing)" if takes_gap else below
        if high == math.inf:
            return f"{name} ≥ {self._number(low)}"
        return f"{self._number(low)} ≤ {name} < {self._number(high)}"

    def _steps(self, values: Reals) -> Reals:
        """Count whole units of the last decimal. The nudge keeps 2.4 from becoming 23.99..."""
        inside = values.clip(self.quantiles[0], self.quantiles[-1])
        return np.asarray(np.floor(inside * 10.0**self.decimals + 1e-6))

    def _number(self, steps: float) -> str:
        return f"{steps / 10.0**self.decimals + 0.0:.{_EXACT_DIGITS}g}"


def _most_decimals(quantiles: tuple[float, ...] | Reals) -> int:
    largest = max(abs(quantiles[0]), abs(quantiles[-1]))
    digits = math.floor(math.log10(largest)) + 1 if largest else 0
    return min(_EXACT_DIGITS - digits, _MAX_DECIMALS)


def _decimals_for(distinct: Reals, quantiles: Reals) -> int:
    """As many as the data has, but no more than it takes to place a bound finely."""
    if len(quantiles) == 1:
        return min(0, _most_decimals(quantiles))
    narrowest = max(np.diff(quantiles / _STEPS_BETWEEN_QUANTILES).min(), 1e-300)
    enough = min(-math.floor(math.log10(narrowest)), _most_decimals(quantiles))
    for decimals in range(min(enough, _EXACT_DIGITS)):
        if np.array_equal(distinct.round(decimals), distinct):
            return decimals
    return max(enough, -_MAX_DECIMALS)


class CategoricalColumn(_Column):
    """Categories that go with the same classes lie side by side, so one interval takes them all."""

    type: Literal["categorical"] = "categorical"
    categories: tuple[Name, ...] = Field(min_length=1, max_length=MAX_CATEGORIES)
    usual: int = Field(ge=0, description="Which category stands in for one that training lacked.")

    @model_validator(mode="after")
    def _usual_is_a_category(self) -> Self:
        if self.usual >= len(self.categories):
            raise ValueError(f"usual should be below {len(self.categories)}")
        return self

    @property
    def landmarks(self) -> tuple[str, ...]:
        return self.categories

    @classmethod
    def fit(
        cls, name: str, names: list[str], codes: NDArray[np.intp], labels: NDArray[np.intp]
    ) -> Self:
        """`codes` index `names`, with -1 for a missing value. `labels` are the rows' classes."""
        known = codes >= 0
        counts = np.zeros((len(names), labels.max() + 1))
        np.add.at(counts, (codes[known], labels[known]), 1)
        seen = np.flatnonzero(counts.sum(axis=1))
        if len(seen) > 2:
            seen = seen[_order_by_class_mix(counts[seen])]
        return cls(
            name=name,
            gaps=not known.all(),
            categories=tuple(names[code] for code in seen) or ("",),
            usual=int(counts[seen].sum(axis=1).argmax()) if len(seen) else 0,
        )

    def encode(self, names: list[str], codes: NDArray[np.intp]) -> Reals:
        slots = self._value_slots()
        slot_of = dict(zip(self.categories, slots, strict=True))
        gap = self.all_slots()[0] if self.gaps else slots[self.usual]
        return np.array([*(slot_of.get(name, slots[self.usual]) for name in names), gap])[codes]

    def read(self, lows: Reals, highs: Reals) -> list[str | None]:
        """Word each interval, or give None where it takes every value."""
        names = self._slot_names()
        slots = self.all_slots()
        firsts, ends = (np.searchsorted(slots, bounds).tolist() for bounds in (lows, highs))
        return [
            self._phrase(names[first:end], names[:first] + names[end:])
            for first, end in zip(firsts, ends, strict=True)
        ]

    def read_value(self, position: float) -> str:
        names = self._slot_names()
        return names[int(position * len(names))]

    def _slot_names(self) -> list[str]:
        return ["missing"] * self.gaps + list(self.categories)

    def _phrase(self, taken: list[str], left: list[str]) -> str | None:
        if not left:
            return None
        if len(left) < len(taken):
            return f"{self.name} is not {_either(left)}"
        return f"{self.name} is {_either(taken)}"


def _either(names: list[str]) -> str:
    return f"({' or '.join(names)})" if len(names) > 1 else "".join(names) or "nothing"


def _order_by_class_mix(counts: Reals) -> NDArray[np.intp]:
    """Sort categories along the first principal component of their class shares."""
    sizes = counts.sum(axis=1, keepdims=True)
    centred = counts / sizes - counts.sum(axis=0) / sizes.sum()
    direction = np.linalg.svd(centred * np.sqrt(sizes), full_matrices=False).Vh[0]
    return np.argsort((centred @ direction).round(9), kind="stable")


Column = Annotated[NumericColumn | CategoricalColumn, Field(discriminator="type")]


def read_conditions(columns: Sequence[Column], conditions: Words) -> list[str]:
    """Word packed conditions in the columns' names and units."""
    phrases: list[list[str]] = [[] for _ in conditions]
    for position, column in enumerate(columns):
        lows, highs = unpack_intervals(conditions[:, position]).T
        bounded = np.flatnonzero(highs - lows < 1)
        for rule, phrase in zip(bounded, column.read(lows[bounded], highs[bounded]), strict=True):
            if phrase:
                phrases[rule].append(phrase)
    return [" and ".join(parts) or "anything" for parts in phrases]


def read_input(columns: Sequence[Column], words: Words) -> str:
    pairs = zip(columns, (words / GRID_STEPS).tolist(), strict=True)
    return ", ".join(f"{column.name} = {column.read_value(at)}" for column, at in pairs)
