"""Tasks that run beside their owner and end with it."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class Background:
    """Unlike a `TaskGroup`, it needs no enclosing block, and one failure cancels no other task."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
