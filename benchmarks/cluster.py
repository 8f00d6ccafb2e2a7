"""What a slice costs the server, and so how many workers it can feed.

`python -m benchmarks.cluster`, with the `dask` extra. It times processor use rather than the clock
where it can, because here the server, Dask's scheduler and the worker share one machine.
"""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil

from benchmarks.server import ENDLESS, Row, mux, report
from tests.cluster import Cluster
from xcs_dashboard.service.lab import open_lab
from xcs_dashboard.workers.cluster import DaskWorkers
from xcs_dashboard.workers.local import LocalWorkers
from xcs_dashboard.workers.slices import Slice
from xcs_engine import RunSpec

# With conditions this specific, the second fills its population at once and keeps it full.
_LARGE = {"population_size": 30_000, "p_hash": 0.5, "mutation": "niche"}
WORKLOADS = [mux(20), mux(70, params=_LARGE)]
SETTLING_SECONDS = 8
MEASURED_SECONDS = 15


async def measure(workers: Any, spec: dict[str, Any], helper: psutil.Process | None) -> list[Row]:
    """Keep one worker busy with a sweep. `helper` is Dask's scheduler, which may limit too."""
    learning: list[float] = []
    state_bytes = 0
    submit = workers.submit

    async def counted(work: Slice) -> Any:
        nonlocal state_bytes
        result = await submit(work)
        state_bytes = len(result.state)
        learning.append(result.seconds)
        return result

    def clocks() -> list[float]:
        helping = sum(helper.cpu_times()[:2]) if helper else 0
        return [time.perf_counter(), time.process_time(), helping]

    workers.submit = counted
    with tempfile.TemporaryDirectory() as folder:
        async with open_lab(Path(folder), workers) as lab:
            members = [("seed", RunSpec(**spec | ENDLESS | {"seed": seed})) for seed in range(2)]
            await lab.groups.create("sweep", {}, members)
            while not learning:
                await asyncio.sleep(0.01)
            await asyncio.sleep(SETTLING_SECONDS)
            learning.clear()
            while not learning:  # Both ends of the measurement lie between slices.
                await asyncio.sleep(0.002)
            learning.clear()
            before = clocks()
            await asyncio.sleep(MEASURED_SECONDS)
            count = len(learning)
            while len(learning) == count:
                await asyncio.sleep(0.002)
            wall, own, helping = (now - then for now, then in zip(clocks(), before, strict=True))
    busiest, slices = max(own, helping), len(learning)
    return [
        (
            f"State of {state_bytes / 1e6:.2f} MB: length of a slice",
            f"{1000 * wall / slices:.0f} ms",
            "",
        ),
        ("  overhead", f"{1 - sum(learning) / wall:.1%}", "< 10%"),
        ("  slices a second that can be taken in", f"{slices / busiest:.0f}", ""),
        ("  workers that this keeps busy", f"{wall / busiest:.0f}", ""),
    ]


def local() -> Iterator[Row]:
    yield "Local workers", "", ""
    for spec in WORKLOADS:
        yield from asyncio.run(measure(LocalWorkers(1), spec, None))


def dask() -> Iterator[Row]:
    yield "Dask on loopback", "", ""
    with tempfile.TemporaryDirectory() as folder, closing(Cluster(Path(folder))) as cluster:
        cluster.add_worker()
        scheduler = psutil.Process(cluster.scheduler.pid)
        for spec in WORKLOADS:
            yield from asyncio.run(measure(DaskWorkers(cluster.address), spec, scheduler))


if __name__ == "__main__":
    report([local, dask])
