"""Workers on a Dask cluster.

Each slice is sent to one chosen worker. That lets the server leave out a worker with another
engine, and know whose slice it was when a worker dies. Dask is only the transport: states and
tables travel in the tasks, so no disk is shared.
"""

import asyncio
import logging
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, TypeVar

import dask.config
from distributed import Client, get_worker

from xcs_dashboard.background import Background
from xcs_dashboard.errors import StartupError
from xcs_dashboard.workers import slices
from xcs_dashboard.workers.interrupting import call_while
from xcs_dashboard.workers.parcels import Parcel
from xcs_dashboard.workers.protocol import EngineStatus, WorkerLostError

CONNECT_SECONDS = 10
POLL_SECONDS = 0.5
# A pause often ends with the slice that caused it, which is then not worth taking away.
PAUSE_SECONDS = 3
PAUSED = "was paused by Dask, since its memory is nearly full"
LEFT = "left the Dask cluster"

Result = TypeVar("Result")
log = logging.getLogger(__name__)


@dataclass
class Member:
    address: str
    threads: int
    busy: int = 0
    standing: Literal["preparing", "ready", "refused"] = "preparing"
    calls: set[asyncio.Task[Any]] = field(default_factory=set)
    gone: bool = False
    paused_at: float | None = None
    parting: str = LEFT

    def give_up_calls(self, parting: str) -> None:
        self.parting = parting
        for call in self.calls:
            call.cancel()


def _compute_while_wanted(work: slices.Slice) -> slices.Answer:
    """Dask marks a task that its client has let go of or left, but never ends it."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def check() -> None:
        if task.state == "cancelled":
            raise WorkerLostError("was asked to give the slice up")

    return call_while(check, lambda: slices.compute(work))


class DaskWorkers:
    usual_overhead = 0.025

    def __init__(self, address: str) -> None:
        self._address = address
        self._client: Any = None
        self._members: dict[str, Member] = {}
        self._refusals: dict[str, str] = {}
        self._outage: str | None = None
        self._tasks = Background()

    @property
    def capacity(self) -> int:
        return sum(member.threads for member in self._with("ready"))

    @property
    def engine(self) -> EngineStatus:
        return "compiling" if self._with("preparing") and not self.capacity else "ready"

    @property
    def message(self) -> str | None:
        waiting = None if self._members else "Waiting for a Dask worker to join the cluster."
        pauses = (
            f"The Dask worker {member.address} {PAUSED}. Give it a higher --memory-limit."
            for member in self._members.values()
            if member.paused_at is not None
        )
        return self._outage or next(chain(self._refusals.values(), pauses), waiting)

    async def start(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        # Dask would advise against every large state that is sent.
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"})
        try:
            await self._connect()
        except (OSError, ValueError) as error:
            raise StartupError(
                f"Cannot reach a Dask scheduler at {self._address}. Start one with "
                f"`dask scheduler` and give the address that it prints. ({error})"
            ) from None
        self._tasks.start(self._watch())

    async def submit(self, work: slices.Slice) -> slices.Answer:
        if not self.capacity:
            raise WorkerLostError("left the cluster before it took the slice")
        member = max(self._with("ready"), key=lambda member: member.threads - member.busy)
        compute = _compute_while_wanted if isinstance(work.spec, Parcel) else slices.compute
        member.busy += 1
        try:
            return await self._call(member, compute, work)
        finally:
            member.busy -= 1

    async def close(self) -> None:
        await self._tasks.cancel()
        await self._disconnect()

    def _with(self, standing: str) -> list[Member]:
        awake = (member for member in self._members.values() if member.paused_at is None)
        return [member for member in awake if member.standing == standing]

    async def _connect(self) -> None:
        self._client = await Client(  # type: ignore[no-untyped-call]
            self._address, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS
        )

    async def _disconnect(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            with suppress(OSError):
                await asyncio.wait_for(client.close(), 0.5)

    async def _watch(self) -> None:
        """Follow workers as they join, pause and leave, and the scheduler through a restart."""
        while True:
            try:
                if self._client is None:
                    await self._connect()
                asking = self._client.scheduler.identity(n_workers=-1)
                workers = (await asyncio.wait_for(asking, 3 * CONNECT_SECONDS))["workers"]
                self._outage = None
            except Exception:  # A lost scheduler shows as many kinds of error.
                if not self._outage:
                    self._outage = f"Lost the Dask scheduler at {self._address}. Trying again."
                    log.warning(self._outage)
                workers = {}
                await self._disconnect()
            self._update(workers)
            await asyncio.sleep(POLL_SECONDS)

    def _update(self, workers: dict[str, dict[str, Any]]) -> None:
        for address in self._members.keys() - workers.keys():
            member = self._members.pop(address)
            member.gone = True
            self._refusals.pop(address, None)
            member.give_up_calls(LEFT)
        for address, worker in workers.items():
            if address not in self._members:
                self._members[address] = Member(address, worker["nthreads"])
                self._tasks.start(self._vet(self._members[address]))
            self._follow_pause(self._members[address], worker["status"] == "paused")

    def _follow_pause(self, member: Member, paused: bool) -> None:
        """A paused worker starts no task, and may stay so for good."""
        if member.paused_at is None:
            member.paused_at = time.monotonic() if paused else None
        elif not paused:
            member.paused_at = None
            self._on_change()
        elif member.standing == "ready" and time.monotonic() - member.paused_at > PAUSE_SECONDS:
            member.give_up_calls(PAUSED)

    async def _vet(self, member: Member) -> None:
        try:
            theirs = await self._call(member, slices.versions)
            if theirs == slices.versions():
                await self._call(member, slices.prepare)
                member.standing = "ready"
                self._on_change()
                return
            reason = f"it has {theirs}, and this server has {slices.versions()}"
        except WorkerLostError as error:
            reason = f"it {error}. Is xcs-dashboard installed there?"
        if not member.gone:
            member.standing = "refused"
            self._refusals[member.address] = (
                f"The Dask worker {member.address} is refused: {reason}"
            )
            log.warning(self._refusals[member.address])

    async def _call(self, member: Member, function: Callable[..., Result], *args: object) -> Result:
        async def call() -> Result:
            key = f"xcs-{function.__name__}-{uuid.uuid4().hex}"
            future = self._client.submit(function, *args, key=key, workers=[member.address])
            try:
                result: Result = await future
                return result
            finally:
                future.release()

        task = asyncio.create_task(call())
        member.calls.add(task)
        try:
            await asyncio.wait([task])
        finally:
            member.calls.discard(task)
            task.cancel()
        if task.cancelled():
            raise WorkerLostError(member.parting)
        if error := task.exception():
            raise WorkerLostError(f"failed with {type(error).__name__}: {error}")
        return task.result()
