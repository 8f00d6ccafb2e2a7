"""Opens a run's latest or an earlier state as an engine `Run`, for looking at."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from anyio import from_thread, to_thread
from cachetools import LRUCache

from xcs_dashboard import limits
from xcs_dashboard.errors import ConflictError, InvalidError
from xcs_dashboard.schemas.runs import Progress
from xcs_dashboard.service import history
from xcs_dashboard.service.plugins import advance_here
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.service.scheduler.scheduler import Scheduler
from xcs_dashboard.service.turns import reserve
from xcs_dashboard.sharing import Sharing
from xcs_dashboard.store import states, tables
from xcs_dashboard.workers.slices import open_run, prepare

if TYPE_CHECKING:
    from xcs_engine import Run

CACHE_BYTES = 128 * 2**20
# So the cache holds 16 runs at most, and a few small ones beside even the largest.
LEAST_ENTRY_BYTES, MOST_ENTRY_BYTES = 8 * 2**20, 96 * 2**20
# An open run, with its index and its views, takes about this many times its stored state.
OPEN_SIZE = 6
# A replay that nobody waits for any more ends within this time.
BURST_SECONDS = 0.1


class States:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._job_cache = scheduler.job_cache
        self._cache: LRUCache[tuple[str, int], tuple[Run, int]] = LRUCache(
            CACHE_BYTES, getsizeof=lambda entry: entry[1]
        )
        self._tables: LRUCache[str, bytes] = LRUCache(1)
        self._opening: Sharing[Run] = Sharing()
        self._engine: asyncio.Task[None] | None = None

    def load_engine(self) -> asyncio.Future[None]:
        """Load the compiled engine into this process, once a worker has left it in the cache."""

        async def load() -> None:
            while self._scheduler.workers.engine == "compiling":
                await asyncio.sleep(0.01)
            await asyncio.to_thread(prepare)

        self._engine = self._engine or asyncio.create_task(load())
        return asyncio.shield(self._engine)

    async def get(self, run_id: str, at: int | None = None) -> Run:
        """A shared `Run` that nobody may advance. Callers who ask together get the same one."""
        job = self._job_cache.job(run_id)
        await reserve(OPEN_SIZE * job.record.details.full_state_bytes)
        job = self._job_cache.job(run_id)  # which may have moved on meanwhile
        at = job.run.problems_done if at is None else at
        if cached := self._cache.get((run_id, at)):
            return cached[0]
        in_memory = job.state if at == job.run.problems_done else None
        async with self._opening.share((run_id, at), lambda: self._open(job, at, in_memory)) as run:
            return run

    async def landmarks(self, job: Job) -> list[Progress]:
        stored = await self._job_cache.database.read(states.index, job.run.id)
        return history.landmarks(job.record, stored)

    async def table(self, key: str | None) -> bytes | None:
        if key is None:
            return None
        data = self._tables.get(key) or await self._job_cache.database.read(tables.find, key)
        if data is not None:
            self._tables[key] = data
        return data

    @asynccontextmanager
    async def _open(self, job: Job, at: int, state: bytes | None) -> AsyncIterator[Run]:
        await self.load_engine()
        details = job.record.details
        if state is None:
            state, at = await self._stored(job, at)
        if state is None and not details.from_spec:
            raise ConflictError(f"The run's state at {at:,} problems is damaged.")
        data = await self.table(details.spec.environment.data_hash())
        size = min(max(OPEN_SIZE * details.full_state_bytes, LEAST_ENTRY_BYTES), MOST_ENTRY_BYTES)
        while self._cache.currsize + size > CACHE_BYTES:  # Make room before it is taken.
            self._cache.popitem()
        run = await to_thread.run_sync(lambda: replay(open_run(details.spec, state, data), at))
        self._cache[job.run.id, at] = run, size
        yield run

    async def _stored(self, job: Job, at: int) -> tuple[bytes | None, int]:
        """The state to go on from, and the problem count to reach from it."""
        history.check_reachable(await self.landmarks(job), at)
        found = await self._job_cache.database.read(states.newest_intact, job.run.id, at)
        intact = found is not None and found.progress.problems_done == at
        if not intact and at == job.run.problems_done and at > 0 and job.state is None:
            state = await self._scheduler.load_state(job)  # which goes back to an intact one
            return state, self._job_cache.job(job.run.id).run.problems_done
        return found.state if found else None, at


def replay(run: Run, at: int) -> Run:
    """For a thread of AnyIO's: advance a copy of a run to a count that the run has passed."""
    deadline = time.monotonic() + 2 * limits.MAX_REPLAY_SECONDS
    while run.problems_done < at:
        if run.finished or time.monotonic() > deadline:
            raise InvalidError("at", f"The population at {at:,} problems cannot be computed again.")
        from_thread.check_cancelled()
        advance_here(run.spec, lambda: run.advance_for(BURST_SECONDS, at - run.problems_done))
    return run
