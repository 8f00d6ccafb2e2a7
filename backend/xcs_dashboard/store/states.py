"""The `states` table: each run's checkpoint and a bounded number of earlier states."""

import zlib
from sqlite3 import Connection
from typing import NamedTuple

from xcs_dashboard.models import Progress

FEWEST_KEPT = 4
MOST_KEPT = 32
BYTES_KEPT = 64 * 2**20


class Snapshot(NamedTuple):
    progress: Progress
    state: bytes


def put(db: Connection, run_id: str, snapshot: Snapshot, *, in_group: bool = False) -> None:
    """Add a state, and thin out the run's earlier ones if they have become too many."""
    progress, state = snapshot
    db.execute(
        "INSERT OR REPLACE INTO states VALUES (?, ?, ?, ?, ?)",
        (run_id, progress.problems_done, progress.model_dump_json(), zlib.crc32(state), state),
    )
    allowed = FEWEST_KEPT if in_group else min(MOST_KEPT, BYTES_KEPT // len(state))
    kept = index(db, run_id)
    while len(kept) > max(allowed, FEWEST_KEPT):
        delete(db, run_id, kept.pop(_least_needed(kept)).problems_done)


def _least_needed(kept: list[Progress]) -> int:
    """The state whose loss leaves the shortest stretch to compute again.

    The first stays, since a fork cannot do without it, and so do the last two, so that a
    damaged checkpoint costs little.
    """
    return min(
        range(1, len(kept) - 2),
        key=lambda place: kept[place + 1].compute_seconds - kept[place - 1].compute_seconds,
    )


def index(db: Connection, run_id: str) -> list[Progress]:
    """Where the run has stored states, earliest first."""
    found = db.execute("SELECT progress FROM states WHERE run_id = ? ORDER BY problems", [run_id])
    return [Progress.model_validate_json(progress) for (progress,) in found]


def newest_intact(db: Connection, run_id: str, until: int) -> Snapshot | None:
    """The last state at or before `until` problems that still matches its checksum."""
    found = db.execute(
        "SELECT problems FROM states WHERE run_id = ? AND problems <= ? ORDER BY problems DESC",
        (run_id, until),
    )
    for (problems,) in found.fetchall():
        progress, checksum, state = db.execute(
            "SELECT progress, checksum, CAST(state AS BLOB) FROM states "
            "WHERE run_id = ? AND problems = ?",
            (run_id, problems),
        ).fetchone()
        if zlib.crc32(state) == checksum:
            return Snapshot(Progress.model_validate_json(progress), state)
    return None


def delete(db: Connection, run_id: str, problems: int) -> None:
    db.execute("DELETE FROM states WHERE run_id = ? AND problems = ?", (run_id, problems))


def truncate(db: Connection, run_id: str, problems: int) -> None:
    """Drop the states after `problems`."""
    db.execute("DELETE FROM states WHERE run_id = ? AND problems > ?", (run_id, problems))
