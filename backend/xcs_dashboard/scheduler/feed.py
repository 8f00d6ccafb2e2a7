"""Tells viewers that a run has changed.

No points are queued here. A viewer that wakes reads whatever it has not seen yet, so a stalled
one holds nothing up and takes no more memory as time goes on.
"""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from xcs_dashboard.models import RunSummary, Status

STATUSES_KEPT = 32


class Viewer:
    def __init__(self, watching: bool) -> None:
        self.watching = watching
        self.statuses: deque[tuple[Status, str | None]] = deque(maxlen=STATUSES_KEPT)
        self.woken = asyncio.Event()

    async def change(self) -> None:
        await self.woken.wait()
        self.woken.clear()


class Feed:
    def __init__(self) -> None:
        self._viewers: dict[str, set[Viewer]] = {}

    @contextmanager
    def viewer(self, run_id: str, *, watching: bool) -> Iterator[Viewer]:
        """Follow a run. One that someone is `watching` goes ahead of the others."""
        viewer = Viewer(watching)
        viewers = self._viewers.setdefault(run_id, set())
        viewers.add(viewer)
        try:
            yield viewer
        finally:
            viewers.remove(viewer)
            if not viewers:
                del self._viewers[run_id]

    def is_watched(self, run_id: str) -> bool:
        return any(viewer.watching for viewer in self._viewers.get(run_id, ()))

    def announce(self, run: RunSummary, *, new_status: bool = False) -> None:
        for viewer in self._viewers.get(run.id, ()):
            if new_status:
                viewer.statuses.append((run.status, run.message))
            viewer.woken.set()
