"""A table's rows and rules in its own names and units."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words, pack_reals
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.environments.info import Target
from xcs_engine.environments.wording import Scale, Wording, word_count
from xcs_engine.errors import suggest
from xcs_engine.metrics import PERFORMANCE, Metric
from xcs_engine.tables.learning.target import NumberTarget
from xcs_engine.tables.sheets.cells.text import Cells
from xcs_engine.tables.sheets.columns import Column, read_conditions, slots_taken
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.values import encode_column

if TYPE_CHECKING:
    from xcs_engine.tables.environment import Table

_OR_MISSING = "†"
_SAMPLE = "If the run's window is smaller than their number, it is of a sample of that size."
_MOST_TICKS = 9
_FREQUENCIES = ("almost never", "seldom", "about half the time", "usually", "almost always")
_FREQUENCY_LIMITS = (0.05, 0.35, 0.65, 0.95)


class ColumnWording(Wording):
    """For inputs that each have a name and a scale."""

    def __init__(self, info: EnvironmentInfo, columns: Sequence[Column]) -> None:
        super().__init__(info)
        self._columns = columns

    def input_name(self, position: int) -> str:
        return self._columns[position].name

    def ticks(self, position: int) -> list[tuple[float, str]]:
        column = self._columns[position]
        slots = column.all_slots()
        picks = np.linspace(0, len(slots) - 1, min(len(slots), _MOST_TICKS)).round().astype(int)
        return [(slot, column.read_value(slot)) for slot in slots[picks].tolist()]

    def input(self, situation: Words) -> str:
        """A number is known only by its band, except to formulas."""
        phrases = []
        for column, word in zip(self._columns, situation.tolist(), strict=True):
            slots = column.all_slots()
            slot = int(np.abs(slots - word / GRID_STEPS).argmin())
            phrase = column.phrase(slot, slot + 1)
            phrases.append(phrase or f"{column.name} is {column.read_value(slots[slot])}")
            if column.type == "numeric" and column.span:
                phrases[-1] += f" (taken as {column.read_exactly(word / GRID_STEPS)})"
        return ", ".join(phrases)

    def parse_values(self, values: list[str]) -> Words:
        cells = {
            column.name: Cells([_category(column, value)])
            for column, value in zip(self._columns, values, strict=True)
        }
        row = Sheet(columns=cells, lines=np.array([1]), decimal=".", notes=[])
        return pack_reals([encode_column(row, column)[0] for column in self._columns])

    def places(self, conditions: Words) -> NDArray[np.int32]:
        """The numbers of slots, since bounds between the same two slots mean the same."""
        return (slots_taken(self._columns, conditions) - [0, 1]).astype(np.int32)

    def scale(self, position: int) -> Scale:
        column = self._columns[position]
        return Scale(int(column.gaps), len(column.all_slots()) - 1, column.type == "numeric")

    def place_of(self, position: int, value: str) -> int:
        column = self._columns[position]
        if column.type == "categorical":
            if (name := _category(column, value)) not in column.categories:
                hint = suggest(value, column.categories)
                raise ValueError(f"{column.name} has no such value. {hint:.200}")
            return column.gaps + column.categories.index(name)
        form = column.form
        number = form.parse([value.replace("_", " ")], form.decimal, None)
        if np.isnan(number[0]):
            raise ValueError(f"Write a value of {column.name} as in {form.write(column.usual)}")
        return int(np.abs(column.all_slots() - column.encode(number)).argmin())

    def conditions(self, conditions: Words) -> list[str]:
        return read_conditions(self._columns, conditions)

    def briefs(self, conditions: Words) -> list[str] | None:
        if not any(column.gaps for column in self._columns):
            return None
        taken = slots_taken(self._columns, conditions).swapaxes(0, 1).tolist()
        by_rule = zip(*map(_brief_terms, self._columns, taken), strict=True)
        return [" and ".join(filter(None, terms)) or "anything" for terms in by_rule]


def _category(column: Column, value: str) -> str:
    """As the column spells it. A search term cannot hold a space, so `_` stands for one."""
    names = getattr(column, "categories", ())
    spelt = {name.replace(" ", "_").casefold(): name for name in names}
    return value if value in names else spelt.get(value.replace(" ", "_").casefold(), value)


def _brief_terms(column: Column, taken: list[list[int]]) -> list[str]:
    """Word each interval as if no value were missing, and mark it if it takes the missing too."""
    gapless, terms = column.model_copy(update={"gaps": False}), []
    for first, end in taken:
        gap = column.gaps and first == 0 < end
        if gap and end == 1:
            terms.append(f"{column.name} is missing")
        elif phrase := gapless.phrase(max(first - column.gaps, 0), max(end - column.gaps, 0)):
            terms.append(phrase + _OR_MISSING * gap)
        else:
            terms.append(f"{column.name} is known" if column.gaps and not gap else "")
    return terms


class TableWording(ColumnWording):
    def __init__(self, table: Table) -> None:
        super().__init__(table.info(), table.columns)
        self._table, self._class_column = table, table.source.class_column
        self._scored = "held-out rows" if table.held_out_rows else "the rows it learns from"

    def performance(self) -> Metric:
        accuracy = super().performance()
        return accuracy.reworded(
            gist=f"accuracy on {self._scored}",
            help="The share of those rows that the rules, as they stand at each point, get right. "
            + _SAMPLE,
        )

    def exam(self, problems: int) -> str:
        if self._table.held_out_rows:
            return word_count(problems, "held-out row")
        return f"the {word_count(problems, 'training row')}, since none is held out"

    def caveat(self) -> str:
        if not self._table.has_row_weights and self._table.class_weight == "none":
            return ""
        return "Rows are drawn by weight, so on the rows as they are it may do worse or better."

    def cases(self, count: int, is_complete: bool) -> str:
        return word_count(count, "distinct training row")

    def outcome(self, action: int, prediction: float, experience: int) -> str:
        if not (experience and self.info.action_names):
            return super().outcome(action, prediction, experience)
        # A right class pays in full and a wrong one nothing, so a prediction is a frequency.
        often = bisect(_FREQUENCY_LIMITS, prediction / self.info.payoff_range)
        classes = self.info.action_names
        said = f"{_FREQUENCIES[often]} {classes[action]}"
        if len(classes) == 2 and 2 * often < len(_FREQUENCY_LIMITS):
            said = f"{_FREQUENCIES[-1 - often]} {classes[1 - action]} ({said})"
        return f"{self._class_column} is {said}"


class RegressionWording(TableWording):
    def __init__(self, table: Table, target: NumberTarget) -> None:
        super().__init__(table)
        self._target = target

    def target(self) -> Target:
        if self._target.form.decimal == ",":
            return Target(self._class_column, thousands=".", decimal=",")
        # Bare numbers are shown with a point, but who writes 2,5 would misread 1,250.
        return Target(self._class_column, thousands="," * (self._table.source.decimal != ","))

    def amount(self, error: float) -> str:
        return self._target.write_error(error)

    def performance(self) -> Metric:
        form = self._target.form
        prefix, suffix = ("", " seconds") if form.is_moment else (form.prefix, form.suffix)
        unit = (prefix + suffix).strip()
        return PERFORMANCE["error"].reworded(
            label=f"Mean absolute error in {self._class_column}" + f" ({unit})" * bool(unit),
            gist=f"in {self._class_column}, on {self._scored}",
            help=f"How far off the rules are on those rows, at each point. {_SAMPLE}",
            format="money" if form.kind == "money" else "significant",
            unit=unit,
            form=f"{prefix}{{}}{suffix}",
            phrase=f"an error of {prefix}{{}}{suffix}",
        )
