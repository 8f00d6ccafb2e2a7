"""Opens a run's latest or an earlier state as an engine `Run`, for looking at."""

from __future__ import annotations

import asyncio
import time
from typing import TYPE_CHECKING

from cachetools import LRUCache

import xcs_engine
from xcs_dashboard import history, limits
from xcs_dashboard.errors import ConflictError, InvalidError
from xcs_dashboard.models import Progress
from xcs_dashboard.scheduler.job import Job
from xcs_dashboard.scheduler.scheduler import Scheduler
from xcs_dashboard.store import constants, states
from xcs_dashboard.workers.slices import open_run

if TYPE_CHECKING:
    from xcs_engine import Run

CACHE_BYTES = 128 * 2**20
CACHE_RUNS = 16
OPENED_AT_ONCE = 2


class States:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._ledger = scheduler.ledger
        self._cache: LRUCache[tuple[str, int], tuple[Run, int]] = LRUCache(
            CACHE_BYTES, getsizeof=lambda entry: entry[1]
        )
        self._constants: LRUCache[str, bytes] = LRUCache(1)
        self._opening: dict[tuple[str, int], asyncio.Task[Run]] = {}
        self._room = asyncio.Semaphore(OPENED_AT_ONCE)
        self._engine: asyncio.Task[None] | None = None

    def load_engine(self) -> asyncio.Future[None]:
        """Load the compiled engine into this process, once a worker has left it in the cache."""

        async def load() -> None:
            while self._scheduler.workers.engine == "compiling":
                await asyncio.sleep(0.05)
            await asyncio.to_thread(lambda: xcs_engine.warm_up())

        self._engine = self._engine or asyncio.create_task(load())
        return asyncio.shield(self._engine)

    async def get(self, run_id: str, at: int | None = None) -> Run:
        """A shared `Run` that nobody may advance. Callers who ask together get the same one."""
        job = self._ledger.job(run_id)
        key = (run_id, job.run.problems_done if at is None else at)
        if cached := self._cache.get(key):
            return cached[0]
        if key not in self._opening:
            in_memory = job.state if key[1] == job.run.problems_done else None
            task = self._opening[key] = asyncio.create_task(self._open(job, key[1], in_memory))
            task.add_done_callback(lambda _: self._opening.pop(key))
        return await asyncio.shield(self._opening[key])

    async def landmarks(self, job: Job) -> list[Progress]:
        stored = await self._ledger.database.read(states.index, job.run.id)
        return history.landmarks(job.record, stored)

    async def constant(self, key: str | None) -> bytes | None:
        if key is None:
            return None
        data = self._constants.get(key) or await self._ledger.database.read(constants.find, key)
        if data is not None:
            self._constants[key] = data
        return data

    async def _open(self, job: Job, at: int, state: bytes | None) -> Run:
        await self.load_engine()
        details = job.record.details
        async with self._room:
            if state is None:
                state, at = await self._stored(job, at)
            if state is None and not details.from_spec:
                raise ConflictError(f"The run's state at {at:,} problems is damaged.")
            data = await self.constant(details.spec.environment.data_hash())
            run = await asyncio.to_thread(lambda: _replay(open_run(details.spec, state, data), at))
        size = min(max(3 * details.full_state_bytes, CACHE_BYTES // CACHE_RUNS), CACHE_BYTES)
        self._cache[job.run.id, at] = run, size
        return run

    async def _stored(self, job: Job, at: int) -> tuple[bytes | None, int]:
        """The state to go on from, and the problem count to reach from it."""
        history.check_reachable(await self.landmarks(job), at)
        found = await self._ledger.database.read(states.newest_intact, job.run.id, at)
        intact = found is not None and found.progress.problems_done == at
        if not intact and at == job.run.problems_done and at > 0 and job.state is None:
            state = await self._scheduler.load_state(job)  # which goes back to an intact one
            return state, self._ledger.job(job.run.id).run.problems_done
        return found.state if found else None, at


def _replay(run: Run, at: int) -> Run:
    deadline = time.monotonic() + 2 * limits.MAX_REPLAY_SECONDS
    while run.problems_done < at:
        if run.finished or time.monotonic() > deadline:
            raise InvalidError("at", f"The population at {at:,} problems cannot be computed again.")
        run.advance_for(1.0, at - run.problems_done)
    return run
