"""Takes a slice to a worker, with the table and the plugins that it needs."""

import asyncio
from dataclasses import replace

from xcs_dashboard.store import tables
from xcs_dashboard.store.database import Database
from xcs_dashboard.workers.parcels import Packer, needs_parcel
from xcs_dashboard.workers.protocol import Workers
from xcs_dashboard.workers.slices import Answer, Failed, NeedsTable, Slice
from xcs_engine import RunSpec
from xcs_engine.errors import PluginError

# A dropped slice that is this late may be in an endless loop, and is taken from its worker.
GRACE_SECONDS = 2.0


class Courier:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._database = database
        self._workers = workers
        self._packer = Packer()

    async def deliver(self, work: Slice, dropped: asyncio.Event) -> Answer:
        """Raises `WorkerLostError`, or `TimeoutError` for a slice that was dropped."""
        spec = work.spec
        assert isinstance(spec, RunSpec)
        if not needs_parcel(spec):
            return await self._submit(work, spec)
        try:
            parcel = await asyncio.to_thread(self._packer.pack, spec)
        except PluginError as error:
            return Failed(str(error))

        async def lose_patience() -> None:
            await dropped.wait()
            patience.reschedule(asyncio.get_running_loop().time() + work.seconds + GRACE_SECONDS)

        async with asyncio.timeout(None) as patience:
            waiting = asyncio.create_task(lose_patience())
            try:
                return await self._submit(replace(work, spec=parcel), spec)
            finally:
                waiting.cancel()

    async def _submit(self, work: Slice, spec: RunSpec) -> Answer:
        answer = await self._workers.submit(work)
        if isinstance(answer, NeedsTable):
            data = await self._database.read(tables.find, spec.environment.data_hash() or "")
            if data is None:
                return Failed("The run's table is missing from the store.")
            answer = await self._workers.submit(replace(work, table=data))
        return answer
