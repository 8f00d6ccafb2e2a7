"""Dates as seconds since 1970, in UTC where they have a zone, and times as seconds since 0:00."""

import re
from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from xcs_engine.tables.sheets.cells.text import Cells
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import DateOrder

Seconds = NDArray[np.float64]

_WORD = r"[^\W\d_]{2,10}\.?"
_MOMENT = re.compile(
    rf"(?:{_WORD},\s)?"  # a weekday
    r"(?P<day>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}-\d\d|\d\d?/\d{4}"
    rf"|(?:\d\d?\.?[- ])?{_WORD}[- ](?:\d\d?,? )?\d{{2,4}})?"
    r"(?:(?:^|,?\s|T)(?P<hours>\d{1,4}):(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d([.,]\d+)?))?"
    r"\s?(?P<half>[AP]M)?\s?(?:Z|UTC|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?",
    re.IGNORECASE,
)
_SWAPPABLE = re.compile(r"\d\d?[-/]\d\d?[-/]\d{2,4}\b")
_PLAIN_FORMATS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m", "%m/%Y"),
    *("%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y", "%b %Y"),
)
_DOTTED_FORMATS = ("%d.%m.%Y", "%d.%m.%y")
_FORMATS: dict[DateOrder, tuple[str, ...]] = {
    "dmy": ("%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"),
    "mdy": ("%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"),
    "ymd": ("%y-%m-%d",),
}
_GERMAN_MONTHS = {"mär": "mar", "mrz": "mar", "mai": "may", "okt": "oct", "dez": "dec"}


def shape_of(text: str) -> Literal["date", "time"] | None:
    parts = _MOMENT.fullmatch(text)
    return parts and ("date" if parts["day"] else "time" if parts["hours"] else None)


def parse_times(texts: list[str]) -> Seconds:
    """NaN for what is not a time of day or a duration."""
    found = map(_MOMENT.fullmatch, texts)
    return np.array(
        [_clock(at) if at and at["hours"] and not at["day"] else np.nan for at in found]
    )


def parse_dates(texts: list[str], order: DateOrder | None) -> Seconds:
    """NaN for what is not a date."""
    found = [parts if parts and parts["day"] else None for parts in map(_MOMENT.fullmatch, texts)]
    days = list({parts["day"] for parts in found if parts})
    formats = _PLAIN_FORMATS + _DOTTED_FORMATS + (_FORMATS[order] if order else ())
    midnights = dict(zip(days, _parse_days(days, formats).tolist(), strict=True))
    return np.array([midnights[at["day"]] + _clock(at) if at else np.nan for at in found])


def _clock(parts: re.Match[str]) -> float:
    if not parts["hours"]:
        return 0
    hours = int(parts["hours"])
    if parts["half"]:
        hours = hours % 12 + 12 * (parts["half"].upper() == "PM")
    minutes = 60 * hours + int(parts["minutes"])
    if zone := parts["zone"]:
        minutes -= 60 * int(zone) + int(zone[0] + (parts["zone_minutes"] or "0"))
    return 60 * minutes + float((parts["seconds"] or "0").replace(",", "."))


def _parse_days(days: list[str], formats: tuple[str, ...]) -> Seconds:
    import pandas as pd  # Slow to import, and the server loads this module before its first page.

    texts = np.array([_with_short_month(day) for day in days], object)
    parsed = np.full(len(days), np.datetime64("NaT", "s"))
    for each in formats:
        left = np.isnat(parsed)
        parsed[left] = pd.to_datetime(texts[left], format=each, errors="coerce").to_numpy()
    return np.asarray((parsed - np.datetime64(0, "s")) / np.timedelta64(1, "s"))


def _with_short_month(day: str) -> str:
    """`1. März 2024` as `1 mar 2024`."""
    if not re.search(_WORD, day):
        return day
    words = (word if word.isdecimal() else word[:3] for word in re.findall(r"\w+", day.lower()))
    return " ".join(_GERMAN_MONTHS.get(word, word) for word in words)


def find_date_order(columns: Iterable[Cells], usual: DateOrder | None) -> DateOrder | None:
    """Pick the order in which most dates exist, if any needs one. `usual` settles a doubt."""
    dated = (cells for cells in columns if any(map(_SWAPPABLE.match, cells.sample())))
    found = (_SWAPPABLE.match(text) for cells in dated for text in cells.distinct()[0])
    days = list(dict.fromkeys(day[0] for day in found if day))
    if not days:
        return None
    readings = {order: _parse_days(days, formats) for order, formats in _FORMATS.items()}
    counts = {order: np.isfinite(seconds).sum() for order, seconds in readings.items()}
    first, *others = (order for order in counts if counts[order] == max(counts.values()))
    if usual in (first, *others):
        return usual
    if 2 * counts[first] <= len(days):
        return None
    for other in others:
        if (differ := np.abs(readings[first] - readings[other]) > 0).any():
            raise TableError(
                f"{days[differ.argmax()]!r} can be read as two different dates. "
                "Set Date order (`date_order`)."
            )
    return first
