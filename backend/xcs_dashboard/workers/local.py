"""Workers as child processes. Each has a pipe of its own, so one death loses only one slice."""

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from xcs_dashboard.background import Background
from xcs_dashboard.workers.process import LENGTH, frame
from xcs_dashboard.workers.protocol import EngineStatus, WorkerLostError
from xcs_dashboard.workers.slices import Outcome, Slice

SECONDS_BETWEEN_FAILED_STARTS = 5


def usable_cores() -> int:
    """The cores that this process may use, which under SLURM or `taskset` are not all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalWorkers:
    usual_overhead = 0.0025

    def __init__(self, count: int) -> None:
        self.engine: EngineStatus = "compiling"
        self.message: str | None = None
        self._count = count
        self._idle: list[Process] = []
        self._ready: set[Process] = set()
        self._compiled = asyncio.Event()
        self._keepers = Background()

    @property
    def capacity(self) -> int:
        return len(self._ready)

    async def start(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        for slot in range(self._count):
            self._keepers.start(self._keep(slot))

    async def submit(self, work: Slice) -> Outcome:
        if not self._idle:
            raise WorkerLostError("ended before it took the slice")
        process = self._idle.pop()
        assert process.stdin
        process.stdin.write(frame(work))
        outcome = await self._answer(process)
        if process in self._ready:
            self._idle.append(process)
        return cast(Outcome, outcome)

    async def close(self) -> None:
        await self._keepers.cancel()

    async def _keep(self, slot: int) -> None:
        """Keep one worker alive, starting another whenever it ends."""
        if slot > 0:
            await self._compiled.wait()  # One worker compiles, and the others read its cache.
        while True:
            # -P keeps the current directory's files from shadowing installed modules.
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "xcs_dashboard.workers.process"),
                stdin=PIPE,
                stdout=PIPE,
                limit=2**24,
                pipesize=2**18,
                process_group=0,  # Ctrl-C in the terminal is for the server alone.
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # A worker has one core.
            )
            try:
                await self._serve(process)
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()

    async def _serve(self, process: Process) -> None:
        try:
            await self._answer(process)
        except WorkerLostError as error:
            if process.returncode is not None and process.returncode > 0:
                self.message = f"A worker {error} while loading the engine. See the server's log."
                if not self._ready:
                    self.engine = "failed"
                self._on_change()
                await asyncio.sleep(SECONDS_BETWEEN_FAILED_STARTS)
            return
        self.engine, self.message = "ready", None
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


def _describe_exit(code: int) -> str:
    if code >= 0:
        return f"exited with code {code}"
    name = signal.Signals(-code).name
    hint = ", as happens when memory runs out" if name == "SIGKILL" else ""
    return f"was killed by {name}{hint}"
