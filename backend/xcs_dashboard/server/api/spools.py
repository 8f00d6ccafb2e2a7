"""Bodies that wait on disk, so that a slow client holds neither memory nor a turn."""

from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import IO

from anyio import to_thread

from xcs_dashboard import limits
from xcs_dashboard.errors import BusyError

PIECE_BYTES = 2**18


class Spool:
    """Written once, and then read by any number at their own speeds."""

    def __init__(self, file: IO[bytes]) -> None:
        self.size = 0
        self._file, self._lock = file, Lock()

    async def fill(self, pieces: AsyncIterable[str | bytes | memoryview]) -> None:
        async for piece in pieces:
            content = piece.encode() if isinstance(piece, str) else piece
            self.size += len(content)
            if self.size <= PIECE_BYTES:
                self._file.write(content)
            elif sum(each.size for each in _open) - self.size > limits.MAX_SPOOLED_BYTES:
                raise BusyError("Too many large files are on their way. Try again in a moment.")
            else:
                await to_thread.run_sync(self._file.write, content)

    async def pieces(self) -> AsyncIterator[bytes]:
        if self.size <= PIECE_BYTES:
            yield self.read()
            return
        for start in range(0, self.size, PIECE_BYTES):
            yield await to_thread.run_sync(self.read, start, PIECE_BYTES)

    def read(self, start: int = 0, size: int = -1) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


_open: set[Spool] = set()


@contextmanager
def open_spool(folder: Path) -> Iterator[Spool]:
    with SpooledTemporaryFile(PIECE_BYTES, dir=str(folder)) as file:
        _open.add(spool := Spool(file))
        try:
            yield spool
        finally:
            _open.remove(spool)
