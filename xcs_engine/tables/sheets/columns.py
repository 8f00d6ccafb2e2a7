"""How a table's column becomes one real input in [0, 1), and how an interval on it reads.

Each category has a slot of equal width, and so has each band of numbers between two quantiles.
Missing values get a slot below them all, so that a rule can take or leave them.
"""

import operator
from abc import abstractmethod
from collections.abc import Sequence
from decimal import ROUND_FLOOR, Context
from itertools import pairwise
from typing import Annotated, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from xcs_engine.encoding import GRID_STEPS, Words, pack_reals
from xcs_engine.model import SpecModel
from xcs_engine.tables.sheets.cells.forms import PLAIN, Form
from xcs_engine.tables.sheets.limits import MAX_CATEGORIES
from xcs_engine.tables.sheets.options import Name

Reals = NDArray[np.float64]
Indices = NDArray[np.intp]

QUANTILES = 100
# However many slots there are, that of missing values must be wide enough for rules to find.
_LEAST_GAP_WIDTH = 0.1
_PLAIN_DIGITS = 6
# Exact values take so little room that next to no bound falls among those of one band.
_EXACT_WIDTH = 2.0**-14


class _Column(SpecModel):
    name: Name
    gaps: bool = Field(default=False, description="Whether any training row lacks a value.")

    @property
    @abstractmethod
    def landmarks(self) -> tuple[object, ...]:
        """The values that have a slot each."""

    def all_slots(self) -> Reals:
        """The middle of each slot."""
        count, start = len(self.landmarks), 0.0
        if self.gaps:
            start = max(1 / (count + 1), _LEAST_GAP_WIDTH)
        middles = start + (1 - start) * (np.arange(count) + 0.5) / count
        return np.concatenate([[start / 2] * self.gaps, middles])

    def cuts(self) -> NDArray[np.int64]:
        """The packed place at which each slot begins, and then the grid's end."""
        middles = self.all_slots()
        return np.array([0, *pack_reals((middles[:-1] + middles[1:]) / 2).tolist(), GRID_STEPS])

    def slots_taken(self, intervals: Words) -> Indices:
        """[interval, (first, end)]: the slots whose middles lie in each packed interval."""
        middles = pack_reals(self.all_slots())
        return np.asarray(np.searchsorted(middles, intervals + np.array([0, 1])))

    @abstractmethod
    def phrase(self, first: int, end: int) -> str | None:
        """Word the slots from `first` to just before `end`, or give None if that is all of them."""

    def _value_slots(self) -> Reals:
        return self.all_slots()[int(self.gaps) :]

    @abstractmethod
    def _slot_names(self) -> list[str]: ...

    def read_value(self, position: float) -> str:
        return self._slot_names()[np.abs(self.all_slots() - position).argmin()]


class NumericColumn(_Column):
    """Only the order of the values counts, so neither an outlier nor a vast range does harm."""

    type: Literal["numeric"] = "numeric"
    quantiles: tuple[float, ...] = Field(
        min_length=1, max_length=QUANTILES, description="Where each band begins."
    )
    usual: float = Field(description="Stands in for a missing value if training had none.")
    form: Form = Field(default=PLAIN, exclude_if=lambda form: form == PLAIN)
    span: Annotated[tuple[float, ...], Field(min_length=2, max_length=2)] | None = Field(
        default=None,
        exclude_if=operator.not_,
        description="For formulas, values are kept exactly, but held between these two.",
    )
    whole: bool = Field(
        default=False,
        exclude_if=operator.not_,
        description="Whether each band held just one whole number in training.",
    )

    @model_validator(mode="after")
    def _quantiles_rise(self) -> Self:
        if any(low >= high for low, high in pairwise(self.quantiles)):
            raise ValueError("The quantiles should rise")
        return self

    @property
    def landmarks(self) -> tuple[float, ...]:
        return self.quantiles

    @classmethod
    def fit(cls, name: str, values: Reals) -> Self:
        present = values[~np.isnan(values)]
        distinct = np.unique(present) if len(present) else np.zeros(1)
        bands = min(QUANTILES, len(distinct))
        firsts = np.arange(bands) * len(distinct) // bands
        # The first band reaches down without end, so any number below the second can label it.
        floors = np.concatenate([[-np.inf], distinct])[firsts]
        return cls(
            name=name,
            gaps=len(present) < len(values),
            quantiles=tuple(map(_short_edge, floors.tolist(), distinct[firsts].tolist())),
            usual=float(np.quantile(present, 0.5, method="lower")) if len(present) else 0.0,
        )

    def in_form(self, form: Form, values: Reals) -> Self:
        """The same bands of these training values. One of dates or times begins at one of them."""
        edges = self.quantiles
        if form.is_moment and len(seen := np.unique(values[~np.isnan(values)])):
            edges = tuple(seen[np.searchsorted(seen, edges)].tolist())
        return self.model_copy(update={"form": form, "quantiles": edges})

    def noting_whole(self, values: Reals) -> Self:
        """The same bands of these training values, of which some may now read as `Rooms = 2`."""
        is_whole = not (self.form.is_moment or (np.array(self.quantiles) % 1).any())
        is_whole = is_whole and np.array_equal(np.unique(values[~np.isnan(values)]), self.quantiles)
        return self.model_copy(update={"whole": is_whole})

    def _reads_as_one(self, band: int) -> bool:
        """The outer bands are open-ended, unless they stand for no and yes."""
        edges = self.quantiles
        is_inner = 0 < band < len(edges) - 1 and edges[band + 1] == edges[band] + 1
        return self.whole and (is_inner or edges == (0, 1))

    def is_misread(self, values: Reals) -> NDArray[np.bool_]:
        """Whether each value falls in a band that reads as another, as 2.5 does in `Rooms = 2`."""
        if not self.whole:
            return np.zeros(len(values), np.bool_)
        read = [
            at if self._reads_as_one(band) else np.nan for band, at in enumerate(self.quantiles)
        ]
        bands = np.searchsorted(self.quantiles[1:], values, "right")
        return np.asarray(np.abs(np.take(read, bands) - values) > 0)

    def encode(self, values: Reals) -> Reals:
        missing = np.isnan(values)
        values = np.where(missing, self.usual, values)
        bands = np.searchsorted(self.quantiles[1:], values, "right")
        places = self._value_slots()[bands]
        if self.span:
            edges = self._held_edges()
            widths = np.diff(edges)[bands]
            gone = values.clip(edges[0], edges[-1]) - edges[bands]
            places += _EXACT_WIDTH * np.divide(gone, widths, out=0 * gone, where=widths > 0)
        return np.where(missing & self.gaps, self.all_slots()[0], places)

    def _held_edges(self) -> Reals:
        assert self.span
        return np.clip([-np.inf, *self.quantiles[1:], np.inf], self.span[0], self.span[1])

    def knots(self) -> tuple[Reals, Reals]:
        """Places and their values. Straight lines between them undo `encode`."""
        places = (self._value_slots()[:, None] + [0, _EXACT_WIDTH]).ravel()
        values = self._held_edges().repeat(2)[1:-1]
        if not self.gaps:
            return places, values
        return np.insert(places, 0, self.all_slots()[0]), np.insert(values, 0, self.usual)

    def read_exactly(self, position: float) -> str:
        places, values = self.knots()
        # The grid rounds a place down, so a value comes back only to within a few steps.
        low, high = np.interp(position + np.array([-2, 2]) / GRID_STEPS, places, values).tolist()
        return self.form.write(_shortest_between(low, high))

    def _slot_names(self) -> list[str]:
        return ["missing"] * self.gaps + [self.form.write(edge) for edge in self.quantiles]

    def phrase(self, first: int, end: int) -> str | None:
        name, edges, takes_gap = self.name, self.quantiles, self.gaps and first == 0 < end
        first, end = max(first - self.gaps, 0), end - self.gaps
        if first >= end:
            return f"{name} is missing" if takes_gap else f"{name} is nothing"
        if first == 0 and end == len(edges):
            return f"{name} is known" if self.gaps and not takes_gap else None
        term = self._term(first, end)
        return f"({term} or missing)" if takes_gap else term

    def _term(self, first: int, end: int) -> str:
        name, edges = self.name, self.quantiles
        if end == first + 1 and self._reads_as_one(first):
            return f"{name} = {self.form.write(edges[first])}"
        if first == 0:
            return f"{name} < {self.form.write(edges[end])}"
        if end == len(edges):
            return f"{name} ≥ {self.form.write(edges[first])}"
        return f"{self.form.write(edges[first])} ≤ {name} < {self.form.write(edges[end])}"


def _short_edge(previous: float, value: float) -> float:
    """A number that parts `value` from the one before it: itself, unless it is long to read."""
    if float(f"{value:.{_PLAIN_DIGITS}g}") == value:
        return value
    for digits in range(3, 17):
        edge = float(Context(digits, ROUND_FLOOR).create_decimal(value))
        if edge > previous:
            return edge
    return value


def _shortest_between(low: float, high: float) -> float:
    rounded = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 17))
    return 0.0 if low <= 0 <= high else next((n for n in rounded if low <= n <= high), low)


class CategoricalColumn(_Column):
    """Categories that go with the same classes lie side by side, so one interval takes them all."""

    type: Literal["categorical"] = "categorical"
    categories: tuple[Name, ...] = Field(min_length=1, max_length=MAX_CATEGORIES)
    usual: int = Field(ge=0, description="Which category stands in for one that training lacked.")
    loose: bool = Field(
        default=False, description="Whether case, spaces and a final point are overlooked."
    )

    @model_validator(mode="after")
    def _usual_is_a_category(self) -> Self:
        if self.usual >= len(self.categories):
            raise ValueError(f"usual should be below {len(self.categories)}")
        return self

    @property
    def landmarks(self) -> tuple[str, ...]:
        return self.categories

    @classmethod
    def fit(cls, name: str, names: list[str], codes: Indices, labels: Indices) -> Self:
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

    def encode(self, names: list[str], codes: Indices) -> Reals:
        slots = self._value_slots()
        slot_of = dict(zip(self.categories, slots, strict=True))
        gap = self.all_slots()[0] if self.gaps else slots[self.usual]
        return np.array([*(slot_of.get(name, slots[self.usual]) for name in names), gap])[codes]

    def _slot_names(self) -> list[str]:
        return ["missing"] * self.gaps + list(self.categories)

    def phrase(self, first: int, end: int) -> str | None:
        names = self._slot_names()
        taken, left = names[first:end], names[:first] + names[end:]
        if not left:
            return None
        if len(left) < len(taken):
            return f"{self.name} is not {_either(left)}"
        return f"{self.name} is {_either(taken)}"


def _either(names: list[str]) -> str:
    return f"({' or '.join(names)})" if len(names) > 1 else "".join(names) or "nothing"


def _order_by_class_mix(counts: Reals) -> Indices:
    """Sort categories along the first principal component of their class shares."""
    sizes = counts.sum(axis=1, keepdims=True)
    centred = counts / sizes - counts.sum(axis=0) / sizes.sum()
    direction = np.linalg.svd(centred * np.sqrt(sizes), full_matrices=False).Vh[0]
    return np.argsort((centred @ direction).round(9), kind="stable")


Column = Annotated[NumericColumn | CategoricalColumn, Field(discriminator="type")]


def slots_taken(columns: Sequence[Column], conditions: Words) -> Indices:
    """[rule, column, (first, end)]"""
    taken = [column.slots_taken(conditions[:, at]) for at, column in enumerate(columns)]
    return np.stack(taken, axis=1)


def read_terms(columns: Sequence[Column], conditions: Words) -> list[list[str]]:
    """Word each term of packed conditions in its column's name and units."""
    phrases: list[list[str]] = [[] for _ in conditions]
    for position, column in enumerate(columns):
        taken = column.slots_taken(conditions[:, position])
        bounded = np.flatnonzero(taken[:, 1] - taken[:, 0] < len(column.all_slots()))
        for rule, (first, end) in zip(bounded.tolist(), taken[bounded].tolist(), strict=True):
            if phrase := column.phrase(first, end):
                phrases[rule].append(phrase)
    return phrases


def read_conditions(columns: Sequence[Column], conditions: Words) -> list[str]:
    return [" and ".join(terms) or "anything" for terms in read_terms(columns, conditions)]
