"""Experiments of 1,000 runs with their page open: `python -m benchmarks.experiments`."""

import tempfile
import time
from statistics import median

import psutil
from rich import print
from rich.table import Table

from tests.browser.chromium import LAPTOP, running_chromium
from tests.live import LiveServer

BASE = {"environment": {"kind": "multiplexer", "bits": 11}, "problems": 20_000, "record_every": 10}
SHAPES = {
    "4 variants × 250 seeds": (4, 250),
    "100 × 10": (100, 10),
    "1,000 × 1": (1000, 1),
}
EXPORTS = ["figure.png", "report.html", "curves.csv", "export"]

WATCH_FOR_STALLS = """
window.longestStall = 0;
new PerformanceObserver(list => {
    for (const task of list.getEntries()) longestStall = Math.max(longestStall, task.duration);
}).observe({type: "longtask"});"""


class Probe:
    """Times requests, and keeps the most memory that the server's process has held."""

    def __init__(self, server):
        self.server = server
        self.peak = 0

    def milliseconds(self, path):
        process, started = psutil.Process(self.server.process.pid), time.perf_counter()
        with self.server.http.stream("GET", path) as response:
            response.raise_for_status()
            for _ in response.iter_bytes():
                self.peak = max(self.peak, process.memory_info().rss)
        return 1000 * (time.perf_counter() - started)


def measure(server, browser, variants, seeds):
    server.wait_until_ready()
    probe, started = Probe(server), time.perf_counter()
    rates = [round(0.1 + step / 5000, 4) for step in range(variants)]
    spec = {"base": BASE, "grid": {"params.beta": rates}, "seeds": seeds}
    experiment_id = server.post("/api/experiments", spec)["id"]
    path = f"/api/experiments/{experiment_id}"
    figures = {"Start (ms)": 1000 * (time.perf_counter() - started)}

    with browser.new_context(base_url=server.url, viewport=LAPTOP) as context:
        page = context.new_page()
        page.goto(f"/#/experiments/{experiment_id}")
        page.wait_for_selector(".mean-plot .js-plotly-plot")
        page.evaluate(WATCH_FOR_STALLS)
        times = {"/api/health": [], f"{path}/curves": [], f"{path}/results": []}
        while True:
            for address, found in times.items():
                found.append(probe.milliseconds(address))
            if server.get(path)["status"] == "finished":
                break
            time.sleep(1)
        figures["All runs done (s)"] = time.perf_counter() - started
        for address, found in times.items():
            figures[f"{address.rpartition('/')[2]} while running, median (ms)"] = median(found)
        page.wait_for_selector("text=1,000 of 1,000 runs finished")
        figures["Longest stall of the page (ms)"] = page.evaluate("longestStall")

    for view in ["results?threshold=0.9", "curves?metric=error&singles=true", *EXPORTS]:
        figures[f"{view} (ms)"] = probe.milliseconds(f"{path}/{view}")
    return figures | {"Server's peak memory (MB)": probe.peak / 1e6}


def main():
    columns = []
    with running_chromium() as browser:
        for variants, seeds in SHAPES.values():
            with tempfile.TemporaryDirectory() as folder, LiveServer(folder) as server:
                columns.append(measure(server, browser, variants, seeds))
    table = Table("1,000 runs of 2,000 points", *SHAPES)
    for name in columns[0]:
        table.add_row(name, *(f"{column[name]:,.0f}" for column in columns))
    print(table)


if __name__ == "__main__":
    main()
