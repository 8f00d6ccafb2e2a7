"""Whole runs through each interface, on tasks that nothing was tuned to.

`python -m benchmarks.features` prints wall-clock seconds from asking to having the result. The
command line's include starting Python and a worker, and writing its files.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.server import serving, timed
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


def on_the_command_line(spec: dict[str, Any]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "spec.json").write_text(json.dumps(spec))
        command = [sys.executable, "-m", "xcs_dashboard", "run", "spec.json"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)


def in_the_browser(page: Any, server: Any, spec: dict[str, Any]) -> None:
    page.goto(f"{server.url}/#/runs/{server.create(spec)['id']}")
    page.get_by_text("finished", exact=True).first.wait_for(timeout=600_000)
    page.locator("tr[data-rule]").first.wait_for()


def main() -> None:
    warm_up()
    table = Table("Task", "Problems", "Python", "REST", "Command line", "Browser")
    with serving() as server, running_chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        in_the_browser(page, server, task("woods", 10))
        for name, spec in TASKS.items():
            page.goto(f"{server.url}/#/maps")
            seconds = [
                timed(in_python, spec),
                timed(over_rest, server, spec),
                timed(on_the_command_line, spec),
                timed(in_the_browser, page, server, spec),
            ]
            table.add_row(name, f"{spec['problems']:,}", *(f"{value:.2f}" for value in seconds))
    Console(width=100).print(table)


if __name__ == "__main__":
    main()
