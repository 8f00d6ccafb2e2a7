"""Workers as child processes. Each has a pipe of its own, so one death loses only one slice."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import cast

from xcs_dashboard.background import Background
from xcs_dashboard.workers.process import LENGTH, frame
from xcs_dashboard.workers.protocol import EngineStatus, WorkerLostError
from xcs_dashboard.workers.slices import Answer, Slice

# The waits after each failed start in a row. The last is repeated for as long as need be.
BACK_OFF_SECONDS = (0.5, 1, 2, 5, 10)
STARTS_BEFORE_FAILED = 3

log = logging.getLogger(__name__)


def usable_cores() -> int:
    """The cores that this process may use, which under SLURM or `taskset` are not all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class Slot:
    """The place of one worker, and how its latest starts went."""

    failed_starts: int = 0
    trouble: str | None = None


class LocalWorkers:
    usual_overhead = 0.0025

    def __init__(self, count: int) -> None:
        self._count = count
        self._idle: list[Process] = []
        self._ready: set[Process] = set()
        self._slots: list[Slot] = []
        self._compiled = asyncio.Event()
        self._keepers = Background()

    @property
    def capacity(self) -> int:
        return len(self._ready)

    @property
    def engine(self) -> EngineStatus:
        if min((slot.failed_starts for slot in self._slots), default=0) >= STARTS_BEFORE_FAILED:
            return "failed"
        return "ready" if self._compiled.is_set() else "compiling"

    @property
    def message(self) -> str | None:
        return next((slot.trouble for slot in self._slots if slot.trouble), None)

    async def start(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        for number in range(self._count):
            self._keepers.start(self._keep(first=number == 0))

    async def submit(self, work: Slice) -> Answer:
        if not self._idle:
            raise WorkerLostError("ended before it took the slice")
        process = self._idle.pop()
        assert process.stdin
        process.stdin.write(frame(work))
        try:
            answer = await self._answer(process)
        except asyncio.CancelledError:
            _kill(process)  # Another starts in its place.
            self._retire(process)
            raise
        if process in self._ready:
            self._idle.append(process)
        return cast(Answer, answer)

    async def close(self) -> None:
        await self._keepers.cancel()

    async def _keep(self, first: bool) -> None:
        """Keep one worker alive, starting another whenever it ends."""
        if not first:
            await self._compiled.wait()  # One worker compiles, and the others read its cache.
        slot = Slot()
        self._slots.append(slot)
        while True:
            try:
                async with _worker_process() as process:
                    await self._serve(process, slot)
            except WorkerLostError as error:
                await self._back_off(slot, f"A worker {error} while loading the engine.")
            except OSError as error:
                await self._back_off(slot, f"A worker could not be started: {error}.")

    async def _back_off(self, slot: Slot, trouble: str) -> None:
        log.warning(trouble)
        seconds = BACK_OFF_SECONDS[min(slot.failed_starts, len(BACK_OFF_SECONDS) - 1)]
        slot.failed_starts += 1
        slot.trouble = trouble
        await asyncio.sleep(seconds)

    async def _serve(self, process: Process, slot: Slot) -> None:
        await self._answer(process)
        slot.failed_starts, slot.trouble = 0, None
        self._compiled.set()
        self._ready.add(process)
        self._idle.append(process)
        self._on_change()
        await process.wait()
        self._retire(process)

    async def _answer(self, process: Process) -> object:
        assert process.stdout
        try:
            (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            return pickle.loads(await process.stdout.readexactly(length))
        except asyncio.IncompleteReadError:
            code = await process.wait()
            self._retire(process)
            raise WorkerLostError(_describe_exit(code)) from None

    def _retire(self, process: Process) -> None:
        self._ready.discard(process)
        if process in self._idle:
            self._idle.remove(process)
        self._on_change()


@asynccontextmanager
async def _worker_process() -> AsyncIterator[Process]:
    # -P keeps the current directory's files from shadowing installed modules.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "xcs_dashboard.workers.process"),
        stdin=PIPE,
        stdout=PIPE,
        limit=2**24,
        pipesize=2**18,
        # Ctrl-C in the terminal is for the server alone. The second is how Windows says so.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # A worker has one core.
    )
    try:
        yield process
    finally:
        _kill(process)
        await process.wait()


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


def _describe_exit(code: int) -> str:
    if code >= 0:
        # Windows reports a crash as a large code, which is known by its hexadecimal form.
        return f"exited with code {code}" if code < 2**16 else f"crashed with code 0x{code:X}"
    name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
    hint = " (as happens when memory runs out)" if name == "SIGKILL" else ""
    return f"was killed by {name}{hint}"
