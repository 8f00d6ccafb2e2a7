"""Work that is done once for all who want it, and dropped when nobody does any more."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Generic, TypeVar

import anyio

Result = TypeVar("Result")


class _Work(Generic[Result]):
    def __init__(self, making: AbstractAsyncContextManager[Result], fits: Callable[[], bool]):
        self.fits = fits
        self.users = 0
        self.result: asyncio.Future[Result] = asyncio.Future()
        self._scope = anyio.CancelScope()
        self._task = asyncio.create_task(self._make(making))

    async def _make(self, making: AbstractAsyncContextManager[Result]) -> None:
        with self._scope:
            try:
                async with making as result:
                    self.result.set_result(result)
                    await anyio.sleep_forever()
            except Exception as error:
                if self.users:
                    self.result.set_exception(error)

    async def drop(self) -> None:
        """Return once it has stopped, so that whoever counts work under way counts truly."""
        self._scope.cancel()
        with anyio.CancelScope(shield=True):
            await asyncio.wait([self._task])


class Sharing(Generic[Result]):
    """Shared work must start its threads with AnyIO, which does not lose track of them."""

    def __init__(self) -> None:
        self._under_way: dict[Hashable, _Work[Result]] = {}

    @asynccontextmanager
    async def share(
        self,
        key: Hashable,
        make: Callable[[], AbstractAsyncContextManager[Result]],
        fits: Callable[[], bool] = lambda: True,
    ) -> AsyncIterator[Result]:
        """Enter `make()`, or join a caller with this key. The last to leave exits it.

        Later callers join this one only until its result is made, and only while it `fits`.
        """
        work = self._under_way.get(key)
        if work is None or work.result.done() or not work.fits():
            work = self._under_way[key] = _Work(make(), fits)
        work.users += 1
        try:
            yield await asyncio.shield(work.result)
        finally:
            work.users -= 1
            if not work.users:
                if self._under_way.get(key) is work:
                    del self._under_way[key]
                await work.drop()
