"""Tells viewers that a run has changed.

No points are queued here. A viewer that wakes reads whatever it has not seen yet, so a stalled
one holds nothing up and takes no more memory as time goes on.
"""

import asyncio
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from xcs_dashboard.schemas.runs import RunSummary, Status

STATUSES_KEPT = 32
# Progress goes out at most this often, and less often to a crowd, to leave time for requests.
UPDATES_A_SECOND = 25
UPDATES_A_SECOND_IN_ALL = 1200


class Viewer:
    def __init__(self, watching: bool) -> None:
        self.watching = watching
        self.statuses: deque[tuple[Status, str | None]] = deque(maxlen=STATUSES_KEPT)
        self.woken = asyncio.Event()

    async def change(self) -> None:
        await self.woken.wait()
        self.woken.clear()


@dataclass
class Audience:
    """A run's viewers. They wake together, so they ask for the same points and can share them."""

    viewers: set[Viewer] = field(default_factory=set)
    woken_at: float = 0
    alarm: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        if self.alarm:
            self.alarm.cancel()
        self.alarm, self.woken_at = None, time.monotonic()
        for viewer in self.viewers:
            viewer.woken.set()


class Feed:
    def __init__(self) -> None:
        self._audiences: dict[str, Audience] = {}
        self._viewer_count = 0

    @contextmanager
    def viewer(self, run_id: str, *, watching: bool) -> Iterator[Viewer]:
        """Follow a run. One that someone is `watching` goes ahead of the others."""
        viewer = Viewer(watching)
        viewers = self._audiences.setdefault(run_id, Audience()).viewers
        viewers.add(viewer)
        self._viewer_count += 1
        try:
            yield viewer
        finally:
            self._viewer_count -= 1
            viewers.remove(viewer)
            if not viewers:
                del self._audiences[run_id]

    def is_watched(self, run_id: str) -> bool:
        audience = self._audiences.get(run_id)
        return audience is not None and any(viewer.watching for viewer in audience.viewers)

    def announce(self, run: RunSummary, *, new_status: bool = False) -> None:
        audience = self._audiences.get(run.id)
        if audience is None:
            return
        if new_status:
            for viewer in audience.viewers:
                viewer.statuses.append((run.status, run.message))
        interval = max(1 / UPDATES_A_SECOND, self._viewer_count / UPDATES_A_SECOND_IN_ALL)
        delay = audience.woken_at + interval - time.monotonic()
        if new_status or run.status != "running" or delay <= 0:
            audience.wake()
        elif audience.alarm is None:
            audience.alarm = asyncio.get_running_loop().call_later(delay, audience.wake)
