"""Which spaces the learner can use, and how an observation becomes its input."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xcs_engine import limits
from xcs_engine.encoding import Words, pack_inputs, pack_reals
from xcs_engine.gym import library
from xcs_engine.tables.sheets.columns import QUANTILES, NumericColumn

# Gymnasium's stand-in for "no bound" is often the largest float32, not infinity.
UNBOUNDED = 1e30
_KEPT_INPUTS = 4096


def count_actions(env: library.Env) -> int:
    actions: Any = env.action_space
    if not isinstance(actions, library.load().spaces.Discrete):
        raise ValueError(f"The action space should be Discrete, not {actions}")
    if actions.n > limits.MAX_ACTIONS:
        raise ValueError(f"There are {actions.n:,} actions. The limit is {limits.MAX_ACTIONS}")
    return int(actions.n)


class Observations:
    """A Box's values stay real. Whole numbers are written in binary, one after another."""

    def __init__(self, space: Any) -> None:
        kinds = library.load().spaces
        self.space, self.is_box = space, isinstance(space, kinds.Box)
        self.ranges = _ranges_of(space)
        if self.ranges:
            self.widths = [max(1, (len(span) - 1).bit_length()) for span in self.ranges]
        elif isinstance(space, kinds.Box | kinds.MultiBinary):
            self.widths = [math.prod(space.shape)]
        else:
            raise ValueError(
                "The observation space should be Discrete, MultiDiscrete, a Tuple of Discrete, "
                f"MultiBinary or Box, not {space}. "
                "gymnasium.wrappers.FlattenObservation turns most others into a Box"
            )
        self.length = sum(self.widths)
        if self.length > limits.MAX_INPUT_LENGTH:
            raise ValueError(
                f"An observation has {self.length:,} values. "
                f"The limit is {limits.MAX_INPUT_LENGTH:,}"
            )

    def values(self, observation: Any) -> NDArray[np.float64]:
        """Bits, or a Box's values in their own units."""
        if not self.ranges:
            values = np.asarray(observation, np.float64).ravel()
            if len(values) == self.length and not np.isnan(values).any():
                return values
        elif len(numbers := np.ravel(observation).tolist()) == len(self.ranges):
            parts = list(zip(map(int, numbers), self.ranges, self.widths, strict=True))
            if all(number in span for number, span, _ in parts):
                text = "".join(f"{number - span.start:0{width}b}" for number, span, width in parts)
                return np.array(list(text), np.float64)
        raise ValueError(f"The observation {observation!r:.200} is not in {self.space}")


def _ranges_of(space: Any) -> list[range]:
    """The range of each whole number, or none if the space holds anything else."""
    kinds = library.load().spaces
    if isinstance(space, kinds.MultiDiscrete):
        pairs = zip(space.start.ravel().tolist(), space.nvec.ravel().tolist(), strict=True)
        return [range(start, start + count) for start, count in pairs]
    parts = space.spaces if isinstance(space, kinds.Tuple) else [space]
    if not all(isinstance(part, kinds.Discrete) for part in parts):
        return []
    return [range(int(part.start), int(part.start) + int(part.n)) for part in parts]


class Senses:
    """Gives the learner's inputs for an environment's observations."""

    def __init__(self, space: Any, columns: Sequence[NumericColumn]) -> None:
        self._observations, self._are_real = Observations(space), bool(columns)
        # All columns are encoded at once, since this runs at every step.
        self._edges, self._slots = np.full((2, len(columns), QUANTILES), np.nan)
        for row, column in enumerate(columns):
            self._edges[row, : len(column.quantiles) - 1] = column.quantiles[1:]
            self._slots[row, : len(column.quantiles)] = column.all_slots()
        self._rows = np.arange(len(columns))
        self._packed_slots = pack_reals(np.nan_to_num(self._slots))
        self._pack_numbers = lru_cache(_KEPT_INPUTS)(self._pack)

    def inputs(self, observation: Any) -> NDArray[np.float64]:
        values = self._observations.values(observation)
        return self._slots[self._rows, self._bands(values)] if self._are_real else values

    def _bands(self, values: NDArray[np.float64]) -> NDArray[np.intp]:
        """The first edge that a value has not reached. Each row of edges ends with NaN."""
        bands: NDArray[np.intp] = (self._edges <= values[:, None]).argmin(axis=1)
        return bands

    def packed(self, observation: Any) -> Words:
        """One row."""
        if self._observations.ranges:
            return self._pack_numbers(tuple(np.ravel(observation).tolist()))
        return self._pack(observation)

    def _pack(self, observation: Any) -> Words:
        values = self._observations.values(observation)
        if self._are_real:
            return self._packed_slots[self._rows, self._bands(values)][None]
        return pack_inputs(values[None], len(values), are_real=False)


def scale(
    lows: ArrayLike, highs: ArrayLike, names: Sequence[str] | None = None
) -> tuple[NumericColumn, ...]:
    """Cut the range of each of a Box's values into equal bands."""
    lows, highs = np.ravel(lows), np.ravel(highs)
    names = [f"x{i}" for i in range(len(lows))] if names is None else list(map(str, names))
    if len(names) != len(lows):
        raise ValueError(f"names should name each of the {len(lows)} values of an observation")
    columns = []
    for name, low, high in zip(names, lows, highs, strict=True):
        if not -UNBOUNDED < low <= high < UNBOUNDED:
            raise ValueError(
                f"{name} runs from {low:g} to {high:g}. Rules need a finite range: give "
                "bounds=(lows, highs) that cover the values that matter"
            )
        edges = np.linspace(low, high, QUANTILES, endpoint=False)
        edges[np.abs(edges) < 1e-12 * (high - low)] = 0  # It may miss by a rounding error.
        # Fitting rounds the edges to numbers that are short to read.
        columns.append(NumericColumn.fit(name, edges))
    return tuple(columns)
