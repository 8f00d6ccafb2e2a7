"""The queue for costly reading, which bounds its threads and its memory.

Work waits in a line of its own kind and subject, and only the head of each line goes on. So a
crowd that asks for one thing delays another by one turn, however large the crowd is.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from xcs_dashboard import limits
from xcs_dashboard.errors import BusyError

AT_ONCE = 10
OF_ONE_KIND = 2
# Work that needs more memory than this is done one at a time, beside the rest.
LARGE_BYTES = 32 * 2**20


class Turns:
    def __init__(self) -> None:
        self._gates: dict[Hashable, asyncio.Semaphore] = {}
        self._users: Counter[Hashable] = Counter()

    @asynccontextmanager
    async def take(self, kind: Hashable, subject: Hashable) -> AsyncIterator[None]:
        """Wait for a turn. It is a small one until the work calls `reserve`."""
        async with self.gate(("line", kind, subject), 1), AsyncExitStack() as places:
            await places.enter_async_context(self.gate(("kind", kind), OF_ONE_KIND))
            await places.enter_async_context(self.gate("small", AT_ONCE))
            token = _turn.set(_Turn(self, places))
            try:
                yield
            finally:
                _turn.reset(token)

    @asynccontextmanager
    async def gate(self, key: Hashable, places: int) -> AsyncIterator[None]:
        if self._users[key] >= limits.MAX_WAITING_READS:
            raise BusyError("Too many such requests are waiting. Try again in a moment.")
        self._users[key] += 1
        try:
            async with self._gates.setdefault(key, asyncio.Semaphore(places)):
                yield
        finally:
            self._users[key] -= 1
            if not self._users[key]:
                del self._users[key], self._gates[key]


@dataclass
class _Turn:
    turns: Turns
    places: AsyncExitStack
    is_large: bool = False


_turn: ContextVar[_Turn | None] = ContextVar("turn", default=None)


async def reserve(size: int) -> None:
    """Wait until the caller's turn, if it has one, may take `size` bytes of memory."""
    turn = _turn.get()
    if turn and size > LARGE_BYTES and not turn.is_large:
        turn.is_large = True
        await turn.places.aclose()
        await turn.places.enter_async_context(turn.turns.gate("large", 1))
