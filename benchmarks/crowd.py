"""A crowd that asks for the costliest read-only calls: `python -m benchmarks.crowd [MEASURE ...]`.

The viewers are in a process of their own, and each asks again as soon as it has an answer. Most of
their requests differ, so that sharing does not spare the server the work.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from typing import Any, NamedTuple

import httpx
import numpy as np

from benchmarks.server import Row, ms, mux, report, serving, timed
from benchmarks.tables import large_table
from tests.live import peak_megabytes
from xcs_engine.limits import MAX_INPUT_LENGTH, MAX_MAP_SIDE, MAX_POINTS

VIEWERS = 30
# The crowd stays until each of its calls has been answered, within these times.
FEWEST_SECONDS, MOST_SECONDS = 30, 600
TOKENS = {"XCS_DASHBOARD_READ_TOKEN": "viewer"}


class Call(NamedTuple):
    address: str  # in which {n} is a number that differs each time
    upload: bytes | None = None


def population_calls(server: Any, rules: int, inputs: int) -> list[Call]:
    task = {"kind": "hidden_parity", "bits": inputs}
    spec = {"environment": task, "params": {"population_size": rules}, "problems": rules * 2 // 3}
    run = server.finish(spec | {"seed": 1})
    assert run["standing"]["macroclassifiers"] > 0.99 * rules
    views = [
        "population/export?format=csv&q=id>{n}",
        "population/export?format=json&q=id>{n}",
        "population?limit=10000&sort=condition&offset={n}",
        f"population?at={run['problems'] // 2000}{{n:03}}",
        "population/picture?rule={n}",
        "population/compaction",
        f"trace?problem={run['problems'] // 2000}{{n:03}}&seek=subsumption",
        "export?n={n}",
    ]
    return [Call(f"/api/runs/{run['id']}/{view}") for view in views]


def wide_calls(server: Any) -> list[Call]:
    return population_calls(server, 20_000, MAX_INPUT_LENGTH)


def long_calls(server: Any) -> list[Call]:
    run_id = server.finish(mux(20, problems=MAX_POINTS, record_every=1))["id"]
    views = ["metrics?after={n}", "metrics?max_points=2000&after={n}", "export?n={n}"]
    overlays = [
        "curves?max_points=500000&singles=true&start={n}",
        "results?threshold=0.9{n}",
        "curves.csv?",
        "figure.png?start={n}",
        "report.html?threshold=0.8{n}",
    ]
    return [
        *(Call(f"/api/runs/{run_id}/{view}") for view in views),
        *(Call(f"/api/experiments/overlay/{view}&run={run_id}") for view in overlays),
    ]


def map_calls(server: Any) -> list[Call]:
    cells = np.random.default_rng(0).choice([".", "O"], (MAX_MAP_SIDE,) * 2, p=[0.9, 0.1])
    cells[0, 0] = "F"
    task = {"kind": "woods", "rows": list(map("".join, cells))}
    runs = [
        server.create({"environment": task, "seed": seed, "problems": 100_000}, paused=True)
        for seed in range(3)
    ]
    views = [
        "baseline",
        "woods",
        "woods/policy",
        "woods/walk?steps=10000&seed={n}",
        "trace?step={n}",
    ]
    return [Call(f"/api/runs/{run['id']}/{view}") for run in runs for view in views]


def table_calls(server: Any) -> list[Call]:
    content = large_table()
    table = server.http.post("/api/tables?class_column=class", content=content).json()
    run = server.finish({"environment": table["environment"], "seed": 1, "problems": 20_000})
    path = f"/api/runs/{run['id']}"
    uploads = ["/api/tables/preview", f"{path}/predictions", f"{path}/predictions.csv"]
    return [
        *(Call(address, content) for address in uploads),
        *(Call(f"{path}/{view}") for view in ("confusion", "regions?rule={n}", "export?n={n}")),
    ]


def view(url: str, calls: list[Call]) -> Counter[int]:
    """Let the viewers loose, and count their answers by status."""
    statuses: Counter[int] = Counter()
    numbers, unanswered = count(1), set(range(len(calls)))

    async def viewer(client: httpx.AsyncClient, first: int) -> None:
        for turn in count(first * len(calls) // VIEWERS):
            address, upload = calls[turn % len(calls)]
            address = address.format(n=next(numbers) % 1000)
            async with client.stream(
                "POST" if upload else "GET", address, content=upload
            ) as answer:
                async for _ in answer.aiter_raw():
                    pass
            statuses[answer.status_code] += 1
            unanswered.discard(turn % len(calls))

    async def crowd() -> None:
        headers = {"Authorization": f"Bearer {TOKENS['XCS_DASHBOARD_READ_TOKEN']}"}
        client = httpx.AsyncClient(base_url=url, headers=headers, timeout=None, trust_env=False)
        async with client, asyncio.timeout(MOST_SECONDS), asyncio.TaskGroup() as tasks:
            viewers = [tasks.create_task(viewer(client, first)) for first in range(VIEWERS)]
            await asyncio.sleep(FEWEST_SECONDS)
            while unanswered:
                await asyncio.sleep(1)
            for each in viewers:
                each.cancel()

    asyncio.run(crowd())
    return statuses


def beside_crowd(title: str, *subjects: Callable[[Any], list[Call]]) -> Iterator[Row]:
    def fetch(path: str) -> None:
        server.http.get(path).raise_for_status()

    def experiment() -> None:
        created = server.post("/api/experiments", {"base": {"environment": task}, "seeds": 2})
        server.http.delete(f"/api/experiments/{created['id']}").raise_for_status()

    with serving(env=TOKENS) as server, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        calls = [call for subject in subjects for call in subject(server)]
        task = mux(11)["environment"]
        small = f"/api/runs/{server.finish(mux(11))['id']}"
        server.restart()  # so that its peak is that of the reading
        server.wait_until_ready(2)
        fetch(f"{small}/population")
        views = ("", "/metrics", "/history", "/population", "/export")
        cheap = ["/api/health", "/api/runs", *(small + each for each in views)]
        crowd, seconds = pool.submit(view, server.url, calls), []
        for at in count(1):
            if crowd.done():
                break
            seconds += [timed(fetch, path) for path in (*cheap, f"{small}/population?at={at}")]
            seconds.append(timed(experiment))
            time.sleep(0.1)
        statuses, peak = crowd.result(), peak_megabytes(server.process.pid)
        assert max(statuses) < 500, server.output
        assert "Traceback" not in server.output, server.output
    yield f"{title}: other calls, 95th percentile", ms(np.percentile(seconds, 95)), "< 200 ms"
    yield "  the slowest of them", ms(max(seconds)), ""
    yield "  the server's peak", f"{peak:,.0f} MB", "< 1,000 MB"
    yield "  costly calls answered, and refused", f"{statuses.pop(200, 0)}, {statuses.total()}", ""


def rules() -> Iterator[Row]:
    return beside_crowd("20,000 rules of 5,000 inputs", wide_calls)


def points() -> Iterator[Row]:
    return beside_crowd("2,000,000 points", long_calls)


def maps() -> Iterator[Row]:
    return beside_crowd("A 128 by 128 map", map_calls)


def tables() -> Iterator[Row]:
    return beside_crowd("100,000 rows by 50 columns", table_calls)


def together() -> Iterator[Row]:
    return beside_crowd("All four", wide_calls, long_calls, map_calls, table_calls)


if __name__ == "__main__":
    report([rules, points, maps, tables, together])
