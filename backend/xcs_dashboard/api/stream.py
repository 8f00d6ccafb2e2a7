"""The websocket that follows a run."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass

from cachetools import LRUCache
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from xcs_dashboard.api.dependencies import LabDep
from xcs_dashboard.api.metrics import After, MaxPoints, Names, encode
from xcs_dashboard.columns import Columns, rows
from xcs_dashboard.downsampling import downsample
from xcs_dashboard.errors import NotFoundError
from xcs_dashboard.lab import Lab

router = APIRouter()

RUN_IS_GONE = 4404
# This keeps a message under the 1 MiB that common clients accept.
POINTS_A_MESSAGE = 2_000
# A viewer that stalls holds at most this many points of a long history in memory.
POINTS_A_READ = 20_000
FEWEST_THINNED_POINTS = 12

# A crowd that follows one run needs each message made only once.
_recent: LRUCache[Hashable, str] = LRUCache(4 * 2**20, getsizeof=len)


@dataclass
class Follower:
    """One viewer's place in a run's curves."""

    socket: WebSocket
    lab: Lab
    run_id: str
    names: list[str] | None
    after: int
    max_points: int | None
    progress: bool

    async def follow(self) -> None:
        with self.lab.scheduler.feed.viewer(self.run_id, watching=True) as viewer:
            run = self.lab.ledger.job(self.run_id).run
            viewer.statuses.append((run.status, run.message))
            while True:
                # These are worded before the points, so `finished` never overtakes the last one.
                record = self.lab.ledger.job(self.run_id).record
                news = [_message("status", status=new, message=why) for new, why in viewer.statuses]
                news += [_message("progress", run=record.summary)] if self.progress else []
                viewer.statuses.clear()
                await self._catch_up(record.summary.problems_done, record.details.spec.record_every)
                for text in news:
                    await self.socket.send_text(text)
                await viewer.change()

    async def _catch_up(self, problems_done: int, record_every: int) -> None:
        stride = problems_done if self.max_points else POINTS_A_READ * record_every
        while self.after < problems_done:
            until = min(self.after + stride, problems_done)
            key = (self.run_id, self.after, until, self.max_points, *(self.names or ()))
            if shared := _recent.get(key):
                await self.socket.send_text(shared)
            else:
                await self._send_points(await self._points(until), key)
            self.after = until

    async def _points(self, until: int) -> Columns:
        """The new points, if thinned then as densely as `max_points` over the run so far."""
        points = await self.lab.metrics(self.run_id, self.names, self.after, until)
        if not self.max_points:
            return points
        in_proportion = round(self.max_points * (until - self.after) / until)
        allowed = max(in_proportion, min(self.max_points, FEWEST_THINNED_POINTS))
        if len(points["problems"]) > POINTS_A_READ:
            return await asyncio.to_thread(downsample, points, allowed)
        return downsample(points, allowed)

    async def _send_points(self, points: Columns, key: Hashable) -> None:
        count = len(points["problems"])
        for start in range(0, count, POINTS_A_MESSAGE):
            body = encode(rows(points, slice(start, start + POINTS_A_MESSAGE))).decode()
            text = f'{{"type":"metrics","metrics":{body}}}'
            if count <= POINTS_A_MESSAGE:
                _recent[key] = text
            await self.socket.send_text(text)
            await asyncio.sleep(0)  # Sending need not yield, and a history may be long.


def _message(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}, inf_nan_mode="null").decode()


@router.websocket("/runs/{run_id}/stream")
async def stream(
    socket: WebSocket,
    lab: LabDep,
    run_id: str,
    columns: Names = None,
    after: After = None,
    max_points: MaxPoints = None,
    progress: bool = False,
) -> None:
    await socket.accept()
    follower = Follower(socket, lab, run_id, columns, after or 0, max_points, progress)

    async def send() -> None:
        with suppress(WebSocketDisconnect):
            try:
                await follower.follow()
            except NotFoundError:
                await socket.close(RUN_IS_GONE, "There is no such run.")

    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(send())
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        sending.cancel()
