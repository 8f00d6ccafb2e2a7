"""The `constants` table: large inputs that many runs may share, such as a user's table."""

import hashlib
from sqlite3 import Connection


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def put(db: Connection, data: bytes) -> str:
    key = hash_of(data)
    db.execute("INSERT OR IGNORE INTO constants VALUES (?, ?)", (key, data))
    return key


def exists(db: Connection, key: str) -> bool:
    return db.execute("SELECT 1 FROM constants WHERE hash = ?", [key]).fetchone() is not None


def find(db: Connection, key: str) -> bytes | None:
    row = db.execute("SELECT data FROM constants WHERE hash = ?", [key]).fetchone()
    return row[0] if row else None
