"""A table's rows and rules in its own names and units."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from xcs_engine.encoding import Words, pack_reals
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.environments.wording import Wording
from xcs_engine.metrics import Metric
from xcs_engine.tables.sheets.columns import Column, read_conditions, read_input
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.values import encode_column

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
        return read_input(self._columns, situation)

    def parse_values(self, values: list[str]) -> Words:
        cells = {}
        for column, value in zip(self._columns, values, strict=True):
            # A search term cannot hold a space, so an underscore stands for one.
            spelt = {name.replace(" ", "_"): name for name in getattr(column, "categories", ())}
            cells[column.name] = np.array([spelt.get(value, value)], np.dtypes.StringDType())
        row = Sheet(columns=cells, lines=np.array([1]), decimal=".", notes=[])
        return pack_reals([encode_column(row, column)[0] for column in self._columns])

    def conditions(self, conditions: Words) -> list[str]:
        return read_conditions(self._columns, conditions)


class TableWording(ColumnWording):
    def __init__(
        self, info: EnvironmentInfo, columns: Sequence[Column], class_column: str, holds_out: bool
    ) -> None:
        super().__init__(info, columns)
        self._class_column = class_column
        self._holds_out = holds_out

    def performance(self) -> Metric:
        accuracy = super().performance()
        rows = "held-out rows" if self._holds_out else "the rows it learns from"
        return accuracy.reworded(
            gist=f"accuracy on {rows}",
            help="The share of those rows that the rules, as they stand at each point, get right. "
            "If the run's window is smaller than their number, it is of a sample of that size.",
        )

    def outcome(self, action: int, prediction: float, experience: int) -> str:
        if not (experience and self.info.action_names):
            return super().outcome(action, prediction, experience)
        # A right class pays in full and a wrong one nothing, so a prediction is a frequency.
        often = _FREQUENCIES[bisect(_FREQUENCY_LIMITS, prediction / self.info.payoff_range)]
        return f"{self._class_column} is {often} {self.info.action_names[action]}"
