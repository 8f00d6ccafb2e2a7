"""Metrics as named columns of one length, sorted by their `problems` column."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.spec.point import COLUMNS, OPTIONAL

Columns = dict[str, NDArray[Any]]


def join(chunks: Sequence[Columns]) -> Columns:
    """Put consecutive chunks end to end."""
    chunks = [chunk for chunk in chunks if len(chunk["problems"])] or chunks[-1:]
    if not chunks:
        return {name: np.empty(0, kind) for name, kind in COLUMNS.items() if name not in OPTIONAL}
    if len(chunks) == 1:
        return chunks[0]
    return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}


def rows(columns: Mapping[str, NDArray[Any]], index: slice | NDArray[np.intp]) -> Columns:
    return {name: values[index] for name, values in columns.items()}


def between(columns: Columns, after: int | None, until: int | None) -> Columns:
    """The points with `after < problems <= until`."""
    problems = columns["problems"]
    start = None if after is None else np.searchsorted(problems, after, side="right")
    stop = None if until is None else np.searchsorted(problems, until, side="right")
    return rows(columns, slice(start, stop))


def only(columns: Columns, names: Iterable[str] | None) -> Columns:
    """The named columns and `problems`, or all if `names` is None."""
    if names is None:
        return columns
    return {name: columns[name] for name in ("problems", *names) if name in columns}


def last_point(columns: Columns) -> dict[str, float]:
    return {name: float(values[-1]) for name, values in columns.items() if len(values)}
