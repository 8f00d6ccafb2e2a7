"""Costly calls on a real server leave room for others, and take bounded memory."""

import select
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.live import peak_megabytes

MUX6 = {"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1}


def test_baselines_of_a_huge_map_hold_up_no_export_history_or_experiment(server):
    small = f"/api/runs/{server.finish(MUX6)['id']}"
    server.get(f"{small}/population")
    task = {"kind": "woods", "rows": ["F" + "." * 127, *["." * 128] * 127]}
    spec = {"environment": task, "problems": 100_000}
    runs = [server.create(spec | {"seed": seed}, paused=True) for seed in range(2)]
    with ExitStack() as stack:
        waiting = []
        for run in runs * 20:
            viewer = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            viewer.request("GET", f"/api/runs/{run['id']}/baseline")
            waiting.append(viewer.sock)
        assert server.http.get(f"{small}/export").is_success
        assert server.get(f"{small}/population", at=100)["problems_done"] == 100
        server.post("/api/experiments", {"base": {"environment": MUX6["environment"]}, "seeds": 2})
        answered, _, _ = select.select(waiting, [], [], 0)
    assert answered == []


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_long_run_swells_neither_its_worker_nor_the_server(start_server):
    server, spec = start_server("--workers", 1), MUX6 | {"problems": 10**6, "record_every": 1}
    run_id = server.finish(spec)["id"]
    estimate = server.post("/api/spec/resolve", spec)["estimate"]["memory_bytes"]
    [worker] = server.workers()
    assert peak_megabytes(worker.pid) * 2**20 == pytest.approx(estimate, rel=0.25)

    def size_of(address):
        with server.http.stream("GET", address) as response:
            return sum(map(len, response.raise_for_status().iter_raw()))

    addresses = [
        *[f"/api/runs/{run_id}/export"] * 10,
        *(f"/api/experiments/overlay/curves?run={run_id}&start={start}" for start in range(10)),
    ]
    with ThreadPoolExecutor(len(addresses)) as pool:
        assert all(pool.map(size_of, addresses))
    assert peak_megabytes(server.process.pid) < 700
