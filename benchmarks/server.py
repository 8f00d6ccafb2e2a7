"""What the server adds to the engine's time: `python -m benchmarks.server [MEASURE ...]`."""

import asyncio
import json
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import psutil
from rich.console import Console
from rich.table import Table
from websockets.asyncio.client import connect

from tests.live import LiveServer, eventually, messages_until
from xcs_engine import Run

Row = tuple[str, str, str]  # what, measured, target
# What the run page asks of its stream.
BROWSER = {"progress": "true", "max_points": 2000}


def mux(bits: int, **fields: Any) -> dict[str, Any]:
    return {"environment": {"kind": "multiplexer", "bits": bits}, "seed": 1} | fields


WOODS = {"environment": {"kind": "woods", "map": "woods2"}, "seed": 1}
ENDLESS = {"problems": 10**9, "record_every": 1000}


@contextmanager
def serving(*options: object, ready: int = 2, env: Any = None) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder, LiveServer(folder, *options, env=env) as server:
        if ready:
            server.wait_until_ready(ready)
            server.get(f"/api/runs/{server.finish(mux(6))['id']}/population")
        yield server


def timed(action: Callable[..., object], *args: object, **kwargs: object) -> float:
    started = time.perf_counter()
    action(*args, **kwargs)
    return time.perf_counter() - started


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms"


def watch(server: Any, spec: dict[str, Any]) -> list[dict[str, Any]]:
    """Do as the run page does: follow the stream, and ask for the table twice a second."""
    run_id = server.create(spec)["id"]
    done = threading.Event()

    def poll() -> None:
        while not done.wait(0.5):
            server.get(f"/api/runs/{run_id}/population")

    poller = threading.Thread(target=poll)
    poller.start()
    with server.stream(run_id, **BROWSER) as stream:
        messages: list[dict[str, Any]] = messages_until(stream, "finished")
    done.set()
    poller.join()
    return messages


def watched_speed() -> Iterator[Row]:
    workloads = {
        "Woods2": WOODS | {"problems": 500_000},
        "20-multiplexer": mux(20, problems=5_000_000),
        "37-multiplexer": mux(37, problems=2_500_000),
        "70-multiplexer": mux(70, problems=600_000),
    }
    with serving() as server:
        for name, spec in workloads.items():
            run = Run(spec)
            run.advance(1)
            alone = timed(run.finish)
            started = time.perf_counter()
            updates = sum(message["type"] == "metrics" for message in watch(server, spec))
            seconds = time.perf_counter() - started
            yield f"Watched {name}: share of the library's speed", f"{alone / seconds:.0%}", "≥ 85%"
            size = run.spec.params.population_size
            target = "≥ 10" if size <= 5000 else ""
            yield f"  updates a second (N={size:,})", f"{updates / seconds:.1f}", target


def run_sweep(server: Any, spec: dict[str, Any], seeds: int) -> None:
    base = {key: value for key, value in spec.items() if key != "seed"}
    path = (
        f"/api/experiments/{server.post('/api/experiments', {'base': base, 'seeds': seeds})['id']}"
    )
    while server.get(path)["status"] != "finished":
        time.sleep(0.1)


def sweep() -> Iterator[Row]:
    seconds = []
    for workers in (1, 2):
        with serving("--workers", workers, ready=workers) as server:
            seconds.append(timed(run_sweep, server, mux(20, problems=500_000), 20))
    yield "A sweep on two workers against one", f"{seconds[0] / seconds[1]:.2f}×", "≥ 1.8×"
    with serving() as server:
        took = timed(run_sweep, server, mux(20, problems=50_000), 1000)
        memory = psutil.Process(server.process.pid).memory_info().rss
    yield "1,000 runs of the 20-multiplexer", f"{took:.1f} s", ""
    yield "  the server's memory afterwards", f"{memory / 1e6:.0f} MB", "< 500 MB"


def wait_for_first_point(server: Any, spec: dict[str, Any]) -> str:
    """Start a run as the home page does, and return its id."""
    run_id: str = server.create(spec, pace="auto")["id"]
    with server.stream(run_id, **BROWSER) as stream:
        while json.loads(stream.recv())["type"] != "metrics":
            pass
    return run_id


def controls() -> Iterator[Row]:
    def first_point(spec: dict[str, Any]) -> None:
        stop_later.append(wait_for_first_point(server, spec))

    with serving() as server:
        stop_later: list[str] = []
        for name, spec in [("Woods2", WOODS), ("20-multiplexer", mux(20))]:
            slowest = max(timed(first_point, spec) for _ in range(5))
            yield f"Start to first point, {name}, slowest of 5", ms(slowest), "< 300 ms"
        for run_id in stop_later:
            server.post(f"/api/runs/{run_id}/stop")
        run_id, pauses = server.create(mux(37) | ENDLESS)["id"], []
        for _ in range(10):
            time.sleep(0.3)
            pauses.append(timed(server.post, f"/api/runs/{run_id}/pause"))
            server.post(f"/api/runs/{run_id}/resume")
        yield "Pause, saved, slowest of 10", ms(max(pauses)), "< 200 ms"
        server.create(mux(70) | ENDLESS)
        time.sleep(3)
        yield "Ctrl-C to exit, with both workers busy", ms(timed(server.stop)), "< 2 s"


def viewers() -> Iterator[Row]:
    async def view(address: str) -> None:
        async with connect(address, proxy=None) as stream:
            async for _ in stream:
                pass

    def call_api(run_id: str) -> list[float]:
        time.sleep(2)
        paths = [f"/api/runs/{run_id}", "/api/runs", f"/api/runs/{run_id}/population"]
        latencies = []
        for path in paths * 100:
            latencies.append(timed(server.get, path))
            time.sleep(0.01)
        return latencies

    async def measure() -> list[float]:
        ids = [server.create(mux(20, seed=seed) | ENDLESS)["id"] for seed in range(2)]
        address = f"ws://127.0.0.1:{server.port}/api/runs/%s/stream?progress=true&max_points=2000"
        crowd = [asyncio.create_task(view(address % run_id)) for run_id in ids * 50]
        latencies = await asyncio.to_thread(call_api, ids[0])
        assert not any(viewer.done() for viewer in crowd)
        return latencies

    with serving() as server:
        slow = float(np.percentile(asyncio.run(measure()), 95))
    yield "API calls beside 100 viewers and busy workers, 95th percentile", ms(slow), "< 50 ms"


def start_up() -> Iterator[Row]:
    def first_page(env: dict[str, str]) -> float:
        started = time.perf_counter()
        with serving(ready=0, env=env) as server:
            server.http.get("/")
            seconds = time.perf_counter() - started
            assert not env or server.get("/api/server")["engine"] == "compiling"
            return seconds

    median = statistics.median(first_page({}) for _ in range(5))
    yield "Command to first page, median of 5", ms(median), "< 1.5 s"
    with tempfile.TemporaryDirectory() as empty:
        cold = first_page({"NUMBA_CACHE_DIR": empty})
    yield "  with the engine still to compile", ms(cold), "< 1.5 s"


def long_run() -> Iterator[Row]:
    def open_page() -> None:
        with server.stream(run_id, **BROWSER) as stream:
            messages_until(stream, "finished")

    with serving() as server:
        run_id = server.finish(mux(20, problems=10**6, record_every=1))["id"]
        path = f"/api/runs/{run_id}"
        server.restart()
        server.wait_until_ready(2)
        eventually(lambda: server.get(f"{path}/population"))
        yield "Opening a finished run of a million points", ms(timed(open_page)), "< 1 s"
        zoom = {"after": 400_000, "until": 450_000, "max_points": 2000}
        yield "  zooming into a twentieth of it", ms(timed(server.metrics, run_id, **zoom)), ""
        yield "  all its points as JSON", ms(timed(server.http.get, f"{path}/metrics")), ""
        earlier = timed(server.get, f"{path}/population", at=500_000)
        yield "  its population halfway", ms(earlier), ""
        started = time.perf_counter()
        exported = server.http.get(f"{path}/export").content
        yield f"  export ({len(exported) / 1e6:.0f} MB)", ms(time.perf_counter() - started), ""
        yield "  import", ms(timed(server.http.post, "/api/import", content=exported)), ""


def report(measures: list[Callable[[], Iterator[Row]]]) -> None:
    """Run the measures named on the command line, or all of them."""
    named = {measure.__name__: measure for measure in measures}
    if unknown := set(sys.argv[1:]) - named.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(named)}.")
    table = Table("Measure", "Result", "Target")
    for name in sys.argv[1:] or named:
        for row in named[name]():
            table.add_row(*row)
    Console(width=110).print(table)


if __name__ == "__main__":
    report([watched_speed, sweep, controls, viewers, start_up, long_run])
