"""The form in which a column's ordered values are written, to read them and to show them again."""

from collections import Counter
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from xcs_engine.model import SpecModel
from xcs_engine.tables.sheets.cells import dates
from xcs_engine.tables.sheets.cells.numbers import CURRENCY, parse_number, split_unit
from xcs_engine.tables.sheets.options import DateOrder, DecimalMark

FormKind = Literal["number", "percent", "money", "date", "time"]

# Some 30,000 years, which NumPy can still count in microseconds.
_MOST_SECONDS = 1e12


class Form(SpecModel):
    """12% is held as 12, a date as seconds since 1970, and a time as seconds since 0:00."""

    kind: FormKind = "number"
    prefix: str = Field(default="", max_length=20, description="Such as a currency's sign.")
    suffix: str = Field(default="", max_length=20, description="Such as % or a unit.")
    decimal: DecimalMark = "."
    date_order: DateOrder | None = Field(default=None, description="That of training's text.")

    @property
    def is_moment(self) -> bool:
        return self.kind in ("date", "time")

    def parse(
        self, texts: list[str], decimal: DecimalMark, date_order: DateOrder | None
    ) -> NDArray[np.float64]:
        """NaN for each text that is not in this form."""
        if self.kind == "date":
            return dates.parse_dates(texts, date_order)
        if self.kind == "time":
            return dates.parse_times(texts)
        return np.array([self._parse_amount(text, decimal) for text in texts], np.float64)

    def _parse_amount(self, text: str, decimal: DecimalMark) -> float | None:
        amount = split_unit(text)
        if not amount or amount.unit not in ("", (self.prefix + self.suffix).strip()):
            return None
        number = parse_number(amount.digits, decimal)
        # Among percentages, a bare 0.5 may be a half or half a percent.
        is_unclear = self.kind == "percent" and not amount.unit and number and abs(number) <= 1
        return None if is_unclear else number

    def write(self, value: float) -> str:
        if self.is_moment:
            seconds = min(max(value, -_MOST_SECONDS), _MOST_SECONDS)
            return _write_date(seconds) if self.kind == "date" else _write_time(seconds)
        digits = repr(abs(value)).removesuffix(".0")
        if self.kind == "money":
            in_cents = f"{abs(value):,.2f}".removesuffix(".00")
            digits = in_cents if round(value, 2) == value else f"{abs(value):,}"
        if self.decimal == ",":
            digits = digits.translate(str.maketrans(",.", ".,"))
        return f"{'-' * (value < 0)}{self.prefix}{digits}{self.suffix}"


PLAIN = Form()


def _write_date(seconds: float) -> str:
    moment = np.datetime64(round(seconds * 1e6), "us")
    return str(np.datetime_as_string(moment, unit="auto")).replace("T", " ")


def _write_time(seconds: float) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    clock = f"{'-' * (seconds < 0)}{minutes // 60:02.0f}:{minutes % 60:02.0f}"
    return f"{clock}:{rest:09.6f}".rstrip("0").rstrip(".") if rest else clock


def guess_form(texts: list[str], decimal: DecimalMark, date_order: DateOrder | None) -> Form:
    """The form that most of the texts have. One currency sign among numbers is enough."""
    amounts = [amount for amount in map(split_unit, texts) if amount]
    shapes = Counter(filter(None, map(dates.shape_of, texts)))
    if shapes.total() > len(amounts):
        return Form(kind=max(shapes, key=shapes.__getitem__), date_order=date_order)
    units = Counter((amount.prefix, amount.suffix) for amount in amounts if amount.unit)
    prefix, suffix = max(units, key=units.__getitem__, default=("", ""))
    unit = (prefix + suffix).strip()
    kind: FormKind = "percent" if unit == "%" else "money" if CURRENCY.fullmatch(unit) else "number"
    if kind != "money" and 2 * units.total() <= len(amounts):
        return PLAIN
    return Form(kind=kind, prefix=prefix, suffix=suffix, decimal=decimal)
