"""A table's rows and rules in its own names and units."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words, pack_reals, unpack_intervals
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.environments.info import Target
from xcs_engine.environments.wording import Scale, Wording, word_count
from xcs_engine.errors import suggest
from xcs_engine.metrics import PERFORMANCE, Metric
from xcs_engine.tables.learning.target import NumberTarget
from xcs_engine.tables.sheets.cells.text import Cells
from xcs_engine.tables.sheets.columns import Column, read_conditions
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.values import encode_column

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
            slot = slots[[np.abs(slots - word / GRID_STEPS).argmin()]]
            [phrase] = column.read(slot, np.nextafter(slot, 1))
            phrases.append(phrase or f"{column.name} is {column.read_value(slot[0])}")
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
        places = np.empty(conditions.shape, np.int32)
        for position, column in enumerate(self._columns):
            bounds = unpack_intervals(conditions[:, position])
            places[:, position] = np.searchsorted(column.all_slots(), bounds) - [0, 1]
        return places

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
        places = self.places(conditions).swapaxes(0, 1)
        by_rule = zip(*map(_brief_terms, self._columns, places), strict=True)
        return [" and ".join(filter(None, terms)) or "anything" for terms in by_rule]


def _category(column: Column, value: str) -> str:
    """As the column spells it. A search term cannot hold a space, so `_` stands for one."""
    names = getattr(column, "categories", ())
    spelt = {name.replace(" ", "_").casefold(): name for name in names}
    return value if value in names else spelt.get(value.replace(" ", "_").casefold(), value)


def _brief_terms(column: Column, places: NDArray[np.int32]) -> list[str]:
    """Word each interval as if no value were missing, and mark it if it takes the missing too."""
    takes_gap = column.gaps & (places[:, 0] == 0) & (places[:, 1] >= 0)
    bounds = np.maximum(places + np.array([0, 1]) - column.gaps, 0) / len(column.landmarks)
    phrases = column.model_copy(update={"gaps": False}).read(*bounds.T)
    terms = []
    for phrase, (low, high), gap in zip(phrases, bounds.tolist(), takes_gap.tolist(), strict=True):
        if gap and low >= high:
            terms.append(f"{column.name} is missing")
        elif phrase:
            terms.append(phrase + _OR_MISSING * gap)
        else:
            terms.append(f"{column.name} is known" if column.gaps and not gap else "")
    return terms


class TableWording(ColumnWording):
    def __init__(
        self,
        info: EnvironmentInfo,
        columns: Sequence[Column],
        class_column: str,
        holds_out: bool,
        is_weighted: bool = False,
    ) -> None:
        super().__init__(info, columns)
        self._is_weighted = is_weighted
        self._class_column = class_column
        self._holds_out = holds_out
        self._scored = "held-out rows" if holds_out else "the rows it learns from"

    def performance(self) -> Metric:
        accuracy = super().performance()
        return accuracy.reworded(
            gist=f"accuracy on {self._scored}",
            help="The share of those rows that the rules, as they stand at each point, get right. "
            + _SAMPLE,
        )

    def exam(self, problems: int) -> str:
        if self._holds_out:
            return word_count(problems, "held-out row")
        return f"the {word_count(problems, 'training row')}, since none is held out"

    def caveat(self) -> str:
        if not self._is_weighted:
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
    def __init__(
        self,
        info: EnvironmentInfo,
        columns: Sequence[Column],
        class_column: str,
        holds_out: bool,
        target: NumberTarget,
    ) -> None:
        super().__init__(info, columns, class_column, holds_out)
        self._target = target

    def target(self) -> Target:
        return Target(self._class_column)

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
