"""The `states` table: each run's checkpoint and a bounded number of earlier states."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from xcs_dashboard.schemas.runs import Progress

FEWEST_KEPT = 4
MOST_KEPT = 32
BYTES_KEPT = 64 * 2**20


class StoredState(NamedTuple):
    progress: Progress
    state: bytes


def put(db: Connection, run_id: str, stored: StoredState, *, in_group: bool = False) -> None:
    """Add a state, and thin out the run's earlier ones if they have become too many."""
    progress, state = stored
    blob_id = db.execute("INSERT INTO blobs (state) VALUES (?)", [state]).lastrowid
    db.execute(
        "INSERT INTO states VALUES (?, ?, ?, ?, ?)",
        (run_id, progress.problems_done, progress.model_dump_json(), zlib.crc32(state), blob_id),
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


def newest_intact(db: Connection, run_id: str, until: int) -> StoredState | None:
    """The last state at or before `until` problems that still matches its checksum."""
    found = db.execute(
        "SELECT progress, checksum, blob_id FROM states "
        "WHERE run_id = ? AND problems <= ? ORDER BY problems DESC",
        (run_id, until),
    )
    for progress, checksum, blob_id in found.fetchall():
        with suppress(DatabaseError):
            for (state,) in db.execute("SELECT state FROM blobs WHERE id = ?", [blob_id]):
                if isinstance(state, bytes) and zlib.crc32(state) == checksum:
                    return StoredState(Progress.model_validate_json(progress), state)
    return None


def delete(db: Connection, run_id: str, problems: int) -> None:
    db.execute("DELETE FROM states WHERE run_id = ? AND problems = ?", (run_id, problems))


def truncate(db: Connection, run_id: str, problems: int) -> None:
    """Drop the states after `problems`."""
    db.execute("DELETE FROM states WHERE run_id = ? AND problems > ?", (run_id, problems))


def discarded(db: Connection) -> list[int]:
    """The blobs that no state refers to any more."""
    return [blob_id for (blob_id,) in db.execute("SELECT id FROM discarded_blobs")]


def erase(db: Connection, blob_ids: Sequence[int]) -> None:
    listed = "SELECT id FROM discarded_blobs WHERE id = ?"
    db.executemany(f"DELETE FROM blobs WHERE id = ({listed})", [(key,) for key in blob_ids])
    abandon(db, blob_ids)


def abandon(db: Connection, blob_ids: Sequence[int]) -> None:
    db.executemany("DELETE FROM discarded_blobs WHERE id = ?", [(key,) for key in blob_ids])
