"""Inputs that each run evenly over a range, worded in their own units."""

import math
from collections.abc import Callable
from typing import NamedTuple

from xcs_engine.encoding import GRID_STEPS, Words, pack_reals
from xcs_engine.environments.info import EnvironmentInfo, Target
from xcs_engine.environments.wording import Wording, read_place, word_count

_TICKS = (0, 0.25, 0.5, 0.75, 1)


class Range(NamedTuple):
    name: str
    low: float
    high: float

    def at(self, place: float) -> float:
        return self.low + place * (self.high - self.low)

    def write(self, place: float) -> str:
        """To a thousandth of the range."""
        decimals = max(0, math.ceil(3 - math.log10(self.high - self.low)))
        return f"{round(self.at(place), decimals) + 0.0:.{decimals}f}"

    def place_of(self, text: str) -> float:
        return read_place(text, *self)


def word_input(ranges: list[Range], situation: Words) -> str:
    pairs = zip(ranges, (situation / GRID_STEPS).tolist(), strict=True)
    return ", ".join(f"{each.name} = {each.write(place)}" for each, place in pairs)


class RangeWording(Wording):
    def __init__(self, info: EnvironmentInfo, ranges: list[Range], target_name: str) -> None:
        super().__init__(info)
        self._ranges, self._target_name = ranges, target_name

    def target(self) -> Target:
        return Target(self._target_name)

    def exam(self, problems: int) -> str:
        return word_count(problems, "test input")

    def input_name(self, position: int) -> str:
        return self._ranges[position].name

    def ticks(self, position: int) -> list[tuple[float, str]]:
        return [(place, f"{float(self._ranges[position].write(place)):.12g}") for place in _TICKS]

    def writer(self, position: int) -> Callable[[float], str]:
        return self._ranges[position].write

    def parse_values(self, values: list[str]) -> Words:
        return pack_reals(list(map(Range.place_of, self._ranges, values)))

    def place_of(self, position: int, value: str) -> int:
        return int(pack_reals([self._ranges[position].place_of(value)])[0])
