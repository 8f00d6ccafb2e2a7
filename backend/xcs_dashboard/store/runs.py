"""The `runs` table."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from xcs_dashboard.schemas.runs import RunDetails, RunSummary, RunView, Status

_parse_details = lru_cache(maxsize=512)(RunDetails.model_validate_json)


@dataclass
class Record:
    """A run's row. The details stay JSON until asked for, which keeps a long queue small."""

    summary: RunSummary
    details_json: str

    @property
    def details(self) -> RunDetails:
        return _parse_details(self.details_json)

    def copy(self) -> "Record":
        return Record(self.summary.model_copy(), self.details_json)

    def view(self) -> RunView:
        return RunView.model_construct(**vars(self.summary), **vars(self.details))

    def change_spec(self, **changes: Any) -> None:
        details = self.details
        spec = details.spec.changed(changes)
        self.details_json = details.model_copy(update={"spec": spec}).model_dump_json()


def insert(db: Connection, record: Record, table: str | None) -> None:
    run = record.summary
    keys = (run.number, run.id, run.group_id, run.status, table)
    db.execute(
        "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*keys, run.model_dump_json(), record.details_json),
    )


def update(db: Connection, record: Record) -> bool:
    """Returns whether the run still exists."""
    run = record.summary
    changed = db.execute(
        "UPDATE runs SET status = ?, summary = ?, details = ? WHERE id = ?",
        (run.status, run.model_dump_json(), record.details_json, run.id),
    )
    return changed.rowcount > 0


def delete(db: Connection, ids: Iterable[str]) -> None:
    db.executemany("DELETE FROM runs WHERE id = ?", [(run_id,) for run_id in ids])


def last_number(db: Connection) -> int:
    return int(db.execute("SELECT number FROM last_run").fetchone()[0])


def find(db: Connection, run_id: str) -> Record | None:
    return next(iter(_select(db, "id = ?", [run_id])), None)


def active(db: Connection) -> list[Record]:
    return _select(db, "status IN ('queued', 'running') ORDER BY number", [])


def in_group(db: Connection, group_id: str) -> list[Record]:
    return _select(db, "group_id = ? ORDER BY number", [group_id])


def summaries_in_group(db: Connection, group_id: str) -> list[RunSummary]:
    found = db.execute("SELECT summary FROM runs WHERE group_id = ? ORDER BY number", [group_id])
    return [RunSummary.model_validate_json(summary) for (summary,) in found]


def statuses_in_group(db: Connection, group_id: str) -> dict[str, Status]:
    return dict(db.execute("SELECT id, status FROM runs WHERE group_id = ?", [group_id]))


@dataclass(frozen=True)
class Selection:
    """Which runs to list. Grouped ones are left out unless `grouped` or `group` is given."""

    group: str | None = None
    grouped: bool = False
    statuses: Sequence[Status] = ()
    offset: int = 0
    limit: int = 100
    parent: str | None = None


def page(db: Connection, selection: Selection) -> tuple[int, list[Record]]:
    """How many runs the selection holds, and the asked page of them, newest first."""
    conditions: list[str] = ["1"]
    values: list[object] = []
    if selection.group is not None or not selection.grouped:
        conditions.append("group_id IS ?")
        values.append(selection.group)
    if selection.statuses:
        conditions.append("status IN (SELECT value FROM json_each(?))")
        values.append(json.dumps(selection.statuses))
    if selection.parent is not None:
        conditions.append("json_extract(details, '$.parent.id') = ?")
        values.append(selection.parent)
    where = " AND ".join(conditions)
    (total,) = db.execute(f"SELECT count(*) FROM runs WHERE {where}", values).fetchone()
    values += [selection.limit, selection.offset]
    return total, _select(db, f"{where} ORDER BY number DESC LIMIT ? OFFSET ?", values)


def _select(db: Connection, where: str, values: Sequence[object]) -> list[Record]:
    found = db.execute(f"SELECT summary, details FROM runs WHERE {where}", values)
    return [Record(RunSummary.model_validate_json(summary), details) for summary, details in found]
