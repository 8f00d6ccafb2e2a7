"""The `groups` table."""

from sqlite3 import Connection
from typing import Any

from xcs_dashboard.schemas.runs import Group


def insert(db: Connection, group: Group) -> None:
    db.execute("INSERT INTO groups VALUES (?, ?)", (group.id, group.model_dump_json()))


def edit(db: Connection, group_id: str, changes: dict[str, Any]) -> None:
    if group := find(db, group_id):
        document = group.model_copy(update=changes).model_dump_json()
        db.execute("UPDATE groups SET document = ? WHERE id = ?", (document, group_id))


def delete(db: Connection, group_id: str) -> None:
    db.execute("DELETE FROM groups WHERE id = ?", [group_id])


def find(db: Connection, group_id: str) -> Group | None:
    row = db.execute("SELECT document FROM groups WHERE id = ?", [group_id]).fetchone()
    return Group.model_validate_json(row[0]) if row else None


def newest_first(db: Connection) -> list[Group]:
    found = db.execute("SELECT document FROM groups ORDER BY rowid DESC")
    return [Group.model_validate_json(document) for (document,) in found]
