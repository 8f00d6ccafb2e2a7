"""A worker inside this process, which spares a small run the wait for another Python to start."""

import asyncio
from collections.abc import Callable

from xcs_dashboard.background import Background
from xcs_dashboard.loading import loading_for_good
from xcs_dashboard.workers import slices
from xcs_dashboard.workers.protocol import EngineStatus
from xcs_engine.errors import word_error


class ThreadWorker:
    """It cannot be killed, so it is not for users' code, nor for a run that may use up memory."""

    usual_overhead = 0.001

    def __init__(self) -> None:
        self.engine: EngineStatus = "compiling"
        self.message: str | None = None
        self._tasks = Background()

    @property
    def capacity(self) -> int:
        return int(self.engine == "ready")

    async def start(self, on_change: Callable[[], None]) -> None:
        async def load() -> None:
            try:
                await asyncio.to_thread(loading_for_good()(slices.prepare))
                self.engine = "ready"
            except Exception as error:
                self.engine = "failed"
                self.message = f"The engine did not load. {word_error(error)}"
            on_change()

        self._tasks.start(load())

    async def submit(self, work: slices.Slice) -> slices.Answer:
        return await asyncio.to_thread(slices.compute, work)

    async def close(self) -> None:
        await self._tasks.cancel()
