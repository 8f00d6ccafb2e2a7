"""The websocket that follows a run."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from cachetools import LRUCache
from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from xcs_dashboard.columns import rows
from xcs_dashboard.errors import BusyError, NotFoundError
from xcs_dashboard.server.api.dependencies import LabDep
from xcs_dashboard.server.api.runs.metrics import After, Names, check_names, encoded, points_size
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.turns import reserve
from xcs_dashboard.sharing import Sharing

router = APIRouter()

RUN_IS_GONE = 4404
TRY_AGAIN_LATER = 1013
# This keeps a message under the 1 MiB that common clients accept.
POINTS_A_MESSAGE = 2_000
# A viewer that stalls holds at most this many points of a long history in memory.
POINTS_A_READ = 8_000
MOST_THINNED_POINTS = 20_000
FEWEST_THINNED_POINTS = 12

# A crowd that follows one run needs each message made only once.
_recent: LRUCache[Hashable, list[str]] = LRUCache(
    16 * 2**20, getsizeof=lambda texts: 1024 + sum(map(len, texts))
)
_histories: Sharing[list[str]] = Sharing()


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
            run = self.lab.job_cache.job(self.run_id).run
            viewer.statuses.append((run.status, run.message))
            while True:
                # These are worded before the points, so `finished` never overtakes the last one.
                record = self.lab.job_cache.job(self.run_id).record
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
            texts = _recent.get(key)
            if texts is None and until - self.after > POINTS_A_READ * record_every:
                async with _histories.share(key, partial(self._long_history, until)) as texts:
                    _recent[key] = texts
            elif texts is None:
                texts = _recent[key] = await self._new_points(until)
            for text in texts:
                await self.socket.send_text(text)
                await asyncio.sleep(0)  # Sending need not yield, and a history may be long.
            self.after = until

    @asynccontextmanager
    async def _long_history(self, until: int) -> AsyncIterator[list[str]]:
        async with self.lab.turns.take(Follower, self.run_id):
            run = await self.lab.get(self.run_id)
            await reserve(points_size(run, self.names, self.after, until))
            texts = await self._new_points(until)
        yield texts

    async def _new_points(self, until: int) -> list[str]:
        """The messages, if thinned then as densely as `max_points` over the run so far."""
        allowed = self.max_points and max(
            round(self.max_points * (until - self.after) / until),
            min(self.max_points, FEWEST_THINNED_POINTS),
        )
        points = await self.lab.metrics(self.run_id, self.names, self.after, until, allowed)
        bodies = (
            b"".join(encoded(rows(points, slice(start, start + POINTS_A_MESSAGE)))).decode()
            for start in range(0, len(points["problems"]), POINTS_A_MESSAGE)
        )
        return [f'{{"type":"metrics","metrics":{body}}}' for body in bodies]


def _message(kind: str, **fields: object) -> str:
    return to_json({"type": kind, **fields}, inf_nan_mode="null").decode()


@router.websocket("/runs/{run_id}/stream")
async def stream(
    socket: WebSocket,
    lab: LabDep,
    run_id: str,
    columns: Names = None,
    after: After = None,
    max_points: Annotated[int | None, Query(ge=2, le=MOST_THINNED_POINTS)] = None,
    progress: bool = False,
) -> None:
    with suppress(NotFoundError):  # A browser can learn that only from a socket that has opened.
        check_names(await lab.get(run_id), columns)
    await socket.accept()
    follower = Follower(socket, lab, run_id, columns, after or 0, max_points, progress)

    async def send() -> None:
        with suppress(WebSocketDisconnect):
            try:
                await follower.follow()
            except NotFoundError:
                await socket.close(RUN_IS_GONE, "There is no such run.")
            except BusyError as error:
                await socket.close(TRY_AGAIN_LATER, str(error))

    async with asyncio.TaskGroup() as tasks:
        sending = tasks.create_task(send())
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        sending.cancel()
