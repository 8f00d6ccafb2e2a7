"""Opens the store and runs its transactions off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import filelock

from xcs_dashboard.errors import InUseError, StorageError, UnusableStoreError

# The script `formats/N.sql` takes a store from format N − 1 to N.
FORMAT_VERSION = 2
FILE_NAME = "runs.sqlite"
READERS = 4

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Query = Callable[Concatenate[sqlite3.Connection, Arguments], Result]


class Database:
    """One writer thread, so that writes commit in the order asked, and a few readers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writing = self._connect()
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(READERS, "store-reader")
        self._idle = [self._connect() for _ in range(READERS + 1)]

    async def write(
        self, query: Query[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run `query` as one transaction. Raises `StorageError` if it cannot be committed."""

        def transact() -> Result:
            with self._writing:
                self._writing.execute("BEGIN IMMEDIATE")
                return query(self._writing, *args, **kwargs)

        try:
            return await asyncio.wrap_future(self._writer.submit(transact))
        except sqlite3.OperationalError as error:
            raise StorageError(
                f"Cannot save to {self.path.parent}: the disk is full or cannot be written "
                f"({error}). Free some space, then resume."
            ) from error

    async def read(
        self, query: Query[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run `query` in a thread, on one consistent view of the store."""
        reading = self._readers.submit(lambda: self.peek(query, *args, **kwargs))
        return await asyncio.wrap_future(reading)

    def peek(
        self, query: Query[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run `query` here and now. On the event loop this suits only look-ups by key."""
        connection = self._idle.pop()
        try:
            connection.execute("BEGIN")
            return query(connection, *args, **kwargs)
        finally:
            connection.rollback()
            self._idle.append(connection)

    def close(self) -> None:
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()
        for connection in (*self._idle, self._writing):
            connection.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        # In WAL mode NORMAL survives any crash; a power cut may undo the last few commits.
        connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF;"
            "PRAGMA journal_size_limit = 67108864;"
        )
        return connection


@contextmanager
def open_database(data_dir: Path) -> Iterator[Database]:
    """Open the store in `data_dir`, making it if need be. Only one process may have it open."""
    path = data_dir.resolve() / FILE_NAME
    with ExitStack() as stack:
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(data_dir / "server.lock", blocking=False))
            _prepare(path)
            database = stack.enter_context(closing(Database(path)))
        except filelock.Timeout:
            raise InUseError(f"Another xcs-dashboard is using {data_dir}.") from None
        except (OSError, sqlite3.Error) as error:
            raise UnusableStoreError(f"Cannot open the store {path}: {error}.") from error
        yield database


def _prepare(path: Path) -> None:
    version = _format_version(path) if path.exists() else 0
    if version > FORMAT_VERSION:
        raise UnusableStoreError(
            f"{path} has format {version}, from a newer xcs-dashboard; this one reads up to "
            f"format {FORMAT_VERSION}. Upgrade to open it."
        )
    _keep_private(path)
    for step in range(version + 1, FORMAT_VERSION + 1):
        script = (Path(__file__).with_name("formats") / f"{step}.sql").read_text("utf-8")
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {script} PRAGMA user_version = {step}; COMMIT;"
            )


def _keep_private(path: Path) -> None:
    """The folder may be one that others can read. SQLite gives new side files the store's mode."""
    path.touch(0o600)
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError, PermissionError):  # Some file systems have no modes.
            path.with_name(path.name + suffix).chmod(0o600)


def _format_version(path: Path) -> int:
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])
