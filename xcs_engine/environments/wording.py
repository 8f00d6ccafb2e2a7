"""A task's inputs, actions and rules in words. A task with words of its own has a subclass."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import (
    GRID_STEPS,
    Words,
    pack_bits,
    pack_reals,
    unpack_bits,
    unpack_intervals,
    unpack_ternary,
)
from xcs_engine.environments.info import EnvironmentInfo, InputGroup, Target
from xcs_engine.metrics import PERFORMANCE, Metric

_MAX_QUOTED_BITS = 10


def word_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 4) + 0.0:.3g}"


def word_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def word_list(items: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def read_place(text: str, name: str = "Each value", low: float = 0, high: float = 1) -> float:
    """Where a typed number lies in its range, from 0 to 1."""
    try:
        value = float(text)
    except ValueError:
        value = np.nan
    if not low <= value <= high:
        raise ValueError(f"{name} should be a number from {low:g} to {high:g}")
    return (value - low) / (high - low)


class Scale(NamedTuple):
    """The places, as `Wording.places` numbers them, of the values that one input can have."""

    first: int
    last: int
    is_ordered: bool = True


class Wording:
    def __init__(self, info: EnvironmentInfo) -> None:
        self.info = info

    def performance(self) -> Metric:
        """What its first curve shows. `reworded` gives that a task's own title, gist or help."""
        return PERFORMANCE[self.info.measure]

    def exam(self, problems: int) -> str:
        """What an exact score was measured on."""
        return f"all {word_count(problems, 'input' if self.info.single_step else 'start')}"

    def cases(self, count: int, is_complete: bool) -> str:
        """What rules were judged on, out of all that a run learns from."""
        return f"{'all' if is_complete else 'a sample of'} {word_count(count, 'input')}"

    def caveat(self) -> str:
        """What to bear in mind about a rule's record, if anything."""
        return ""

    def target(self) -> Target:
        """What formulas and fits give, if not the payoff as it is."""
        return Target()

    def amount(self, error: float) -> str | None:
        """An error in the form of the target, if that has one of its own."""
        return None

    def input_name(self, position: int) -> str:
        return f"x{position}"

    def writer(self, position: int) -> Callable[[float], str]:
        """Gives the text of a real input's value, from its place between 0 and 1."""
        return "{:.3f}".format

    def ticks(self, position: int) -> list[tuple[float, str]]:
        """The places worth marking on a real input's axis, with their labels."""
        return [(place, f"{place:g}") for place in (0, 0.5, 1)]

    def input(self, situation: Words) -> str:
        if self.info.conditions == "ternary":
            return "".join(map(str, unpack_bits(situation, self.info.input_length)))
        return ", ".join(
            f"{self.input_name(position)} = {self.writer(position)(word / GRID_STEPS)}"
            for position, word in enumerate(situation.tolist())
        )

    def remembered(self, situation: Words) -> str:
        """A sentence on the part of an input that is memory, if there is one."""
        return ""

    def parse_input(self, text: str) -> Words:
        """Read bits, or values between commas. Raises ValueError."""
        length = self.info.input_length
        if self.info.conditions == "ternary":
            if len(text) != length or text.strip("01"):
                raise ValueError(f"An input here is {length} bits, each 0 or 1")
            return pack_bits([bit == "1" for bit in text])
        if len(values := text.split(",")) != length:
            raise ValueError(f"An input here is {length} values, separated by commas")
        return self.parse_values(values)

    def parse_values(self, values: list[str]) -> Words:
        return pack_reals([read_place(value) for value in values])

    def places(self, conditions: Words) -> NDArray[Any]:
        """[rule, input, (first, last)] of the values that intervals take, in whole numbers."""
        return conditions

    def scale(self, position: int) -> Scale:
        return Scale(0, GRID_STEPS - 1)

    def place_of(self, position: int, value: str) -> int:
        """Raises ValueError for what is no value of that input."""
        return int(pack_reals([read_place(value)])[0])

    def conditions(self, conditions: Words) -> list[str]:
        """Packed conditions as text. The methods below take one such text."""
        if self.info.conditions == "ternary":
            return unpack_ternary(conditions, self.info.input_length)
        inputs = [(self.input_name(at), self.writer(at)) for at in range(self.info.input_length)]
        return [
            " and ".join(
                f"{write(low)} ≤ {name} < {write(high)}"
                for (name, write), (low, high) in zip(inputs, intervals, strict=True)
                if high - low < 1
            )
            or "anything"
            for intervals in unpack_intervals(conditions).tolist()
        ]

    def briefs(self, conditions: Words) -> list[str] | None:
        """The same for a crowded table, if this task has a shorter form."""
        return None

    def clauses(self, condition: str) -> list[str]:
        """What must hold, such as "data bit 1 is 0"."""
        if self.info.conditions == "interval":
            return [condition]
        whole = InputGroup(name="input", start=0, length=self.info.input_length)
        clauses = []
        for group in self.info.input_groups or [whole]:
            symbols = condition[group.start :][: group.length]
            if "#" not in symbols and 1 < len(symbols) <= _MAX_QUOTED_BITS:
                clauses.append(f"the {group.name} bits are {symbols}")
            else:
                clauses += [
                    f"{group.name} bit {position} is {symbol}"
                    for position, symbol in enumerate(symbols)
                    if symbol != "#"
                ]
        return clauses

    def action_name(self, action: int) -> str:
        return self.info.action_names[action] if self.info.action_names else str(action)

    def action(self, action: int) -> str:
        """Such as "answering 1"."""
        return f"{'answering' if self.info.single_step else 'action'} {self.action_name(action)}"

    def outcome(self, action: int, prediction: float, experience: int) -> str:
        """Such as "answering 1 pays 1,000"."""
        verb = "pays" if self.info.single_step else "is worth"
        return f"{self.action(action)} {verb} {word_number(prediction)}"

    def meaning(self, prediction: float, gamma: float) -> str:
        """A sentence on what a prediction amounts to in this task, if there is one to say."""
        return ""

    def reach(self, condition: str) -> str | None:
        """How much the condition matches, if that can be counted exactly."""
        return None

    def examples(self, condition: str, seed: int) -> list[str]:
        """A few inputs that the condition matches."""
        return []

    def cells(self, condition: str) -> list[int]:
        """On a map: the blank cells that the condition matches."""
        return []

    def sensors(self, condition: str) -> list[str] | None:
        """On a map: the symbols that the condition accepts in each direction, view by view."""
        return None
