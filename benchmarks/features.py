"""Whole runs through each interface, on tasks that nothing was tuned to.

`python -m benchmarks.features [MEASURE ...]` prints wall-clock seconds from asking to having the
result. The command line's include starting Python and writing its files.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from benchmarks.experiments import BASE, Probe
from benchmarks.server import WOODS, Row, ms, report, serving, timed, wait_for_first_point
from tests.browser.chromium import LAPTOP, running_chromium
from xcs_engine import Run, warm_up


def task(kind: str, problems: int, params: dict[str, Any] | None = None, **fields: Any) -> Any:
    environment = {"kind": kind, **fields}
    return {"environment": environment, "params": params or {}, "problems": problems, "seed": 1}


FIELD = list(map("".join, np.random.default_rng(1).choice(list("FOQ" + "." * 9), (40, 40))))
TASKS = {
    "6-multiplexer": task("multiplexer", 2000, bits=6),
    "20-multiplexer, σ=400": task("multiplexer", 10**6, bits=20, noise_sd=400),
    "37-multiplexer, P#=1, τ=0.05": task(
        "multiplexer", 300_000, {"p_hash": 1, "tau": 0.05}, bits=37
    ),
    "Parity in 1,000 bits": task(
        "hidden_parity", 50_000, {"p_hash": 0.995, "mu": 0.001}, bits=1000
    ),
    "20-multiplexer, 1995 system": task("multiplexer", 200_000, bits=20)
    | {"preset": "wilson_1995"},
    "Maze6": task("woods", 40_000, map="maze6"),
    "A 40 by 40 map": task("woods", 20_000, rows=FIELD),
    "Checkerboard": task("checkerboard", 300_000),
}


def in_python(spec: dict[str, Any]) -> None:
    run = Run(spec)
    run.finish()
    run.metrics()


def over_rest(server: Any, spec: dict[str, Any]) -> None:
    server.metrics(server.finish(spec)["id"])


def in_a_new_python(*arguments: str, **files: Any) -> None:
    """Each of `files` is written as JSON into its working directory first."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, f"{name}.json").write_text(json.dumps(content))
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)


def on_the_command_line(spec: dict[str, Any], *options: str) -> None:
    in_a_new_python("-m", "xcs_dashboard", "run", "spec.json", *options, spec=spec)


def in_the_browser(page: Any, server: Any, spec: dict[str, Any]) -> None:
    page.goto(f"{server.url}/#/runs/{server.create(spec)['id']}")
    page.get_by_text("finished", exact=True).first.wait_for(timeout=600_000)
    page.locator("tr[data-rule]").first.wait_for()


def whole_runs() -> Iterator[Row]:
    warm_up()
    with serving() as server, running_chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        in_the_browser(page, server, task("woods", 10))
        yield "Seconds for", "Python, REST, command line, browser", ""
        for name, spec in TASKS.items():
            page.goto(f"{server.url}/#/maps")
            seconds = [
                timed(in_python, spec),
                timed(over_rest, server, spec),
                timed(on_the_command_line, spec),
                timed(in_the_browser, page, server, spec),
            ]
            label = f"{name}, {spec['problems']:,} problems"
            yield label, ", ".join(f"{value:.2f}" for value in seconds), ""


def commands() -> Iterator[Row]:
    tiny = TASKS["6-multiplexer"]
    library = f"import xcs_engine; xcs_engine.Run({tiny}).finish()"
    jobs = {
        "xcs-dashboard run, on a tiny spec": partial(on_the_command_line, tiny),
        "xcs-dashboard --help": partial(in_a_new_python, "-m", "xcs_dashboard", "--help"),
        "The same spec from a script": partial(in_a_new_python, "-c", library),
    }
    for name, job in jobs.items():
        job()
        yield f"{name}, median of 5", ms(median(timed(job) for _ in range(5))), ""


def first_start() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as empty,
        serving(ready=0, env={"NUMBA_CACHE_DIR": empty}) as server,
    ):
        server.http.get("/")
        seconds = timed(wait_for_first_point, server, WOODS)
    yield "With an empty cache, from the page to the first point", f"{seconds:.1f} s", ""


def curves_csv() -> Iterator[Row]:
    grid = {"params.beta": [0.1, 0.15, 0.2, 0.25]}
    with serving() as server:
        spec = {"base": BASE, "grid": grid, "seeds": 250}
        path = f"/api/experiments/{server.post('/api/experiments', spec)['id']}"
        while server.get(path)["status"] != "finished":
            time.sleep(1)
        took = median(Probe(server).milliseconds(f"{path}/curves.csv") for _ in range(3))
    yield "The CSV of 1,000 runs of 2,000 points, median of 3", f"{took:,.0f} ms", ""


if __name__ == "__main__":
    report([commands, first_start, curves_csv, whole_runs])
