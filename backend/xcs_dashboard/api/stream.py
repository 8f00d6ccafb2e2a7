"""The websocket that follows a run."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from xcs_dashboard.api.dependencies import LabDep
from xcs_dashboard.api.metrics import After, MaxPoints, Names, encode
from xcs_dashboard.columns import Columns, rows
from xcs_dashboard.downsampling import downsample
from xcs_dashboard.errors import NotFoundError
from xcs_dashboard.lab import Lab
from xcs_dashboard.models import RunSummary

router = APIRouter()

RUN_IS_GONE = 4404
# This keeps a message under the 1 MiB that common clients accept.
POINTS_A_MESSAGE = 2_000
# A viewer that stalls holds at most this many points of a long history in memory.
POINTS_A_READ = 20_000
FEWEST_THINNED_POINTS = 12
SECONDS_BETWEEN_UPDATES = 0.04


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
                # Both are taken before the points, so `finished` never overtakes the last one.
                run = self.lab.ledger.job(self.run_id).run.model_copy()
                statuses = list(viewer.statuses)
                viewer.statuses.clear()
                await self._send_points(run)
                for status, message in statuses:
                    await self._send({"type": "status", "status": status, "message": message})
                if self.progress:
                    await self._send({"type": "progress", "run": run})
                await asyncio.sleep(SECONDS_BETWEEN_UPDATES)
                await viewer.change()

    async def _send_points(self, run: RunSummary) -> None:
        if self.after >= run.problems_done:
            return
        if self.max_points:
            await self._send_columns(await self._thinned(run, self.max_points))
            self.after = run.problems_done
            return
        stride = POINTS_A_READ * self.lab.ledger.job(run.id).record.details.spec.record_every
        while self.after < run.problems_done:
            until = min(self.after + stride, run.problems_done)
            await self._send_columns(await self.lab.metrics(run.id, self.names, self.after, until))
            self.after = until

    async def _thinned(self, run: RunSummary, max_points: int) -> Columns:
        """The new points, as dense as `max_points` over the run so far would be."""
        points = await self.lab.metrics(run.id, self.names, self.after, run.problems_done)
        share = (run.problems_done - self.after) / run.problems_done
        allowed = max(round(share * max_points), min(max_points, FEWEST_THINNED_POINTS))
        if len(points["problems"]) > POINTS_A_READ:
            return await asyncio.to_thread(downsample, points, allowed)
        return downsample(points, allowed)

    async def _send_columns(self, points: Columns) -> None:
        for start in range(0, len(points["problems"]), POINTS_A_MESSAGE):
            body = encode(rows(points, slice(start, start + POINTS_A_MESSAGE))).decode()
            await self.socket.send_text(f'{{"type":"metrics","metrics":{body}}}')
            await asyncio.sleep(0)  # Sending need not yield, and a history may be long.

    async def _send(self, message: dict[str, object]) -> None:
        await self.socket.send_text(to_json(message, inf_nan_mode="null").decode())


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
