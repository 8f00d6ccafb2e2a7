"""Uploaded tables, which many runs may share. The SQL table that holds them is `constants`."""

import hashlib
import time
from sqlite3 import Connection

UNUSED_UPLOAD_SECONDS = 7 * 24 * 3600


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def put(db: Connection, data: bytes) -> str:
    key = hash_of(data)
    db.execute("INSERT OR IGNORE INTO constants VALUES (?, ?)", (key, data))
    db.execute("INSERT OR REPLACE INTO uploads VALUES (?, ?)", (key, time.time()))
    return key


def claim(db: Connection, key: str) -> None:
    """From now on the table lasts as long as some run needs it."""
    db.execute("DELETE FROM uploads WHERE hash = ?", [key])


def prune(db: Connection) -> None:
    """Drop the tables that no run needs, except recent uploads that await their first run."""
    db.execute(
        "DELETE FROM constants "
        "WHERE NOT EXISTS (SELECT 1 FROM runs WHERE constant = constants.hash) "
        "AND hash NOT IN (SELECT hash FROM uploads WHERE unix_time > ?)",
        [time.time() - UNUSED_UPLOAD_SECONDS],
    )


def exists(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM constants WHERE hash = ?", [key]).fetchone() is not None


def find(db: Connection, key: str) -> bytes | None:
    row = db.execute("SELECT data FROM constants WHERE hash = ?", [key]).fetchone()
    return row[0] if row else None
