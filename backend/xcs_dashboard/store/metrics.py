"""The `metrics` table, kept by column so that reading one curve does not read the others."""

import json
from collections import defaultdict
from collections.abc import Sequence
from sqlite3 import Connection

import numpy as np

from xcs_dashboard.columns import Columns, between, join, rows
from xcs_engine.limits import MAX_PROBLEMS
from xcs_engine.spec.point import COLUMNS

# Small enough that zooming into a long run reads little more than it shows.
POINTS_A_ROW = 16_384


def append(db: Connection, run_id: str, points: Columns) -> None:
    for start in range(0, len(points["problems"]), POINTS_A_ROW):
        chunk = rows(points, slice(start, start + POINTS_A_ROW))
        first, last = chunk["problems"][[0, -1]].tolist()
        db.executemany(
            "INSERT INTO metrics VALUES (?, ?, ?, ?, ?, ?)",
            [
                (run_id, name, last, first, values.dtype.str, values.tobytes())
                for name, values in chunk.items()
            ],
        )


def read(
    db: Connection,
    run_id: str,
    names: Sequence[str] | None = None,
    after: int | None = None,
    until: int | None = None,
) -> Columns:
    """The points with `after < problems <= until`: their `problems` and the named columns."""
    found = db.execute(
        "SELECT name, dtype, data FROM metrics "
        "WHERE run_id = :run AND last_problem > :after AND first_problem <= :until "
        "AND (:names IS NULL OR name IN (SELECT value FROM json_each(:names))) "
        "ORDER BY last_problem",
        {
            "run": run_id,
            "after": -1 if after is None else after,
            "until": MAX_PROBLEMS if until is None else until,
            "names": None if names is None else json.dumps(["problems", *names]),
        },
    )
    pieces = defaultdict(list)
    for name, dtype, data in found:
        pieces[name].append(np.frombuffer(data, dtype))
    if not pieces:
        return join([])
    order = [*(name for name in COLUMNS if name in pieces), *sorted(pieces.keys() - COLUMNS.keys())]
    return between({name: np.concatenate(pieces.pop(name)) for name in order}, after, until)


def truncate(db: Connection, run_id: str, problems: int) -> None:
    """Drop the points after `problems`."""
    span = (run_id, problems)
    (first,) = db.execute(
        "SELECT min(first_problem) FROM metrics WHERE run_id = ? AND last_problem > ?", span
    ).fetchone()
    if first is not None:
        kept = read(db, run_id, after=first - 1, until=problems)
        db.execute("DELETE FROM metrics WHERE run_id = ? AND last_problem > ?", span)
        append(db, run_id, kept)
