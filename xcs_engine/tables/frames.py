"""A data frame's columns as inputs. Its text is read as a file's is, but labels count as spelt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from xcs_engine.tables.sheets.cells.forms import Form
from xcs_engine.tables.sheets.cells.labels import Categories, read_labels, too_many_categories
from xcs_engine.tables.sheets.cells.text import Cells
from xcs_engine.tables.sheets.columns import Column, NumericColumn, Reals
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.survey import read_content
from xcs_engine.tables.sheets.values import Numbers, encode_column, read_numbers


def is_mixed(rows: object) -> bool:
    """Whether this is a frame with a column of something other than numbers."""
    is_numeric = types.is_any_real_numeric_dtype
    return isinstance(rows, pd.DataFrame) and not all(map(is_numeric, rows.dtypes))


def read_frame(frame: pd.DataFrame, names: Sequence[str]) -> Iterator[Numbers | Categories]:
    """What each column holds, to make a scale from."""
    for name, (_, series) in zip(names, frame.infer_objects().items(), strict=True):
        yield _typed_numbers(name, series) or _read_text(name, series)


def encode_frame(frame: pd.DataFrame, columns: Sequence[Column]) -> Iterator[Reals]:
    """Put each column on the scale that was made for its position."""
    for column, (_, series) in zip(columns, frame.infer_objects().items(), strict=True):
        if isinstance(column, NumericColumn):
            yield column.encode(_numbers_for(column, series))
            continue
        if set(column.categories) <= {"True", "False"} and types.is_numeric_dtype(series):
            series = series.astype("boolean")
        yield encode_column(_as_sheet(column.name, series), column)


def _typed_numbers(name: str, series: pd.Series[Any]) -> Numbers | None:
    if types.is_any_real_numeric_dtype(series):
        values = np.asarray(series.to_numpy(np.float64, na_value=np.nan), np.float64)
        if np.isinf(values).any():
            raise TableError(f"The column {name!r} holds infinity. Replace it with NaN.")
        return Numbers(values)
    if types.is_datetime64_any_dtype(series):
        since = pd.to_datetime(series, utc=True).dt.tz_localize(None) - np.datetime64(0, "s")
        return Numbers(np.asarray(since.dt.total_seconds(), np.float64), Form(kind="date"))
    if types.is_timedelta64_dtype(series):
        return Numbers(np.asarray(series.dt.total_seconds(), np.float64), Form(kind="time"))
    return None


def _read_text(name: str, series: pd.Series[Any]) -> Numbers | Categories:
    sheet = _as_sheet(name, series)
    labels = read_labels(sheet.columns[name], verbatim=True)
    if isinstance(series.dtype, pd.CategoricalDtype):
        return labels
    content = read_content(_with_date_order(sheet, FileFormat()), name)
    if isinstance(content, Categories):
        return labels
    if not len(content.strays):
        return content
    if too_many_categories(len(labels.names), len(series)):
        raise _stray(name, series, content)
    return labels


def _numbers_for(column: NumericColumn, series: pd.Series[Any]) -> Reals:
    name, form = column.name, column.form
    numbers = _typed_numbers(name, series.astype("Int8") if series.dtype.kind == "b" else series)
    if numbers is None:
        sheet = _with_date_order(_as_sheet(name, series), FileFormat(date_order=form.date_order))
        numbers = read_numbers(sheet, name, form)
    if len(numbers.strays):
        raise _stray(name, series, numbers)
    if numbers.form.is_moment != form.is_moment and series.notna().any():
        raise TableError(f"The column {name!r} held {form.kind} values in training.")
    return numbers.values


def _as_sheet(name: str, series: pd.Series[Any]) -> Sheet:
    cells = Cells(map(str.strip, series.astype("string").to_numpy(object, na_value="")))
    return Sheet({name: cells}, np.arange(len(cells)), decimal=".", notes=[])


def _with_date_order(sheet: Sheet, usual: FileFormat) -> Sheet:
    try:
        return sheet.settle(sheet.columns, usual)
    except TableError:
        (name,) = sheet.columns
        raise TableError(
            f"In the column {name!r}, day and month could be swapped. Use pandas.to_datetime first."
        ) from None


def _stray(name: str, series: pd.Series[Any], numbers: Numbers) -> TableError:
    return TableError(
        f"The column {name!r} has {series.iloc[numbers.strays[0]]!r:.60} among its "
        f"{numbers.form.kind} values. Replace it with NaN, or make the column categorical."
    )
