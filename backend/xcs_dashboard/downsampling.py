"""Thin a curve for drawing without hiding its spikes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_dashboard.columns import Columns, rows


def downsample(columns: Columns, max_points: int) -> Columns:
    """At most `max_points` of the rows, chosen by `kept_rows`."""
    return rows(columns, kept_rows(columns.values(), max_points))


def kept_rows(curves: Iterable[NDArray[Any]], max_points: int) -> NDArray[np.intp]:
    """The first and last row, and those where a curve is lowest or highest within its bin.

    `max_points` is at least 2. If it is too small for the extremes of every curve, the
    earlier curves get theirs.
    """
    curves = list(curves)
    length = len(curves[0])
    if length <= max_points:
        return np.arange(length)
    # A curve that only rises, such as a count of events, has no spike to keep.
    spiky = [curve for curve in curves if not np.all(curve[1:] >= curve[:-1])]
    spiky = spiky[: (max_points - 2) // 2]
    if not spiky:
        return np.linspace(0, length - 1, max_points).round().astype(np.intp)
    bins = (max_points - 2) // (2 * len(spiky))
    width = -(-length // bins)
    starts = np.arange(0, length, width)
    kept = [np.array([0, length - 1])]
    for curve in spiky:
        binned = np.pad(curve, (0, -length % width), mode="edge").reshape(-1, width)
        kept += [starts + binned.argmin(axis=1), starts + binned.argmax(axis=1)]
    return np.unique(np.concatenate(kept))
