"""The dashboard as a browser meets it: `python -m benchmarks.browser [--minutes 60]`."""

import argparse
import tempfile
import time
from contextlib import contextmanager
from statistics import median

from rich import print
from rich.table import Table

from tests.browser.chromium import LAPTOP, running_chromium
from tests.browser.pages import button, open_run_id, wait_for_curve
from tests.live import LiveServer
from xcs_engine import Run

REPEATS = 5
WATCH_SECONDS = 8
LARGE = {"environment": {"kind": "multiplexer", "bits": 37}, "params": {"population_size": 5000}}
MILLION_POINTS = {
    "environment": {"kind": "multiplexer", "bits": 11},
    "problems": 10**6,
    "record_every": 1,
    "seed": 1,
}

SCRIPT_BYTES = """performance.getEntriesByType("resource")
    .filter(entry => entry.name.endsWith(".js"))
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""

# Timed inside the page, so that the delays of driving the browser do not count.
STOPWATCH = """
addEventListener("click", event => { window.clickedAt = event.timeStamp; }, true);
new MutationObserver(() => {
    const plots = [...document.querySelectorAll("[data-metric] .js-plotly-plot")];
    if (plots.length && plots.every(plot => plot.data?.at(-1).x.length > 0))
        window.drawnAt ??= performance.now();
}).observe(document, {childList: true, subtree: true});"""

COUNT_REDRAWS = """seconds => new Promise(resolve => {
    const plot = document.querySelector("[data-metric=performance] .js-plotly-plot");
    const ends = new Set();
    plot.on("plotly_afterplot", () => ends.add(plot.data.at(-1).x.at(-1)));
    setTimeout(() => resolve(ends.size / seconds), 1000 * seconds);
})"""


class Bench:
    def __init__(self, server, browser):
        self.server, self.browser = server, browser

    @contextmanager
    def page(self, path):
        """A page in a new profile, so with an empty cache."""
        with self.browser.new_context(base_url=self.server.url, viewport=LAPTOP) as context:
            page = context.new_page()
            page.add_init_script(STOPWATCH)
            page.goto(path)
            yield page

    @contextmanager
    def watching(self, spec, **start):
        run_id = self.server.create(spec, **start)["id"]
        with self.page(f"/#/runs/{run_id}") as page:
            wait_for_curve(page, "true")
            yield page, run_id
        self.server.http.delete(f"/api/runs/{run_id}")

    def first_visit(self):
        """Milliseconds from the click on Woods2 to its first point, and all JavaScript loaded."""
        with self.page("/") as page:
            page.wait_for_timeout(2000)  # The visitor reads the page.
            page.get_by_role("button", name="Start Woods2").click()
            page.wait_for_function("window.drawnAt")
            page.wait_for_timeout(1000)
            self.server.post(f"/api/runs/{open_run_id(page)}/stop")
            return page.evaluate("drawnAt - clickedAt"), page.evaluate(SCRIPT_BYTES)

    def opening(self, run_id):
        """Milliseconds to a run's curves: from its link on a first visit, then from the list."""
        with self.page(f"/#/runs/{run_id}") as page:
            from_link = page.wait_for_function("window.drawnAt").json_value()
            page.get_by_role("link", name="Runs", exact=True).click()
            page.wait_for_timeout(2500)  # Until the page has forgotten the run.
            page.evaluate("window.drawnAt = undefined")
            page.locator(f"a[href$='{run_id}']").click()
            page.wait_for_function("window.drawnAt")
            return from_link, page.evaluate("drawnAt - clickedAt")

    def redraws_a_second(self, pace):
        spec = LARGE | {"problems": 10**9, "record_every": 500}
        with self.watching(spec, pace=pace) as (page, _):
            page.wait_for_timeout(2000)
            return page.evaluate(COUNT_REDRAWS, WATCH_SECONDS)

    def share_of_library_speed(self):
        spec = LARGE | {"problems": 10**9, "record_every": 1000, "seed": 1}
        library = Run(spec)
        started = time.perf_counter()
        while time.perf_counter() - started < WATCH_SECONDS:
            library.advance(100_000)
        alone = time.perf_counter() - started

        with self.watching(spec | {"problems": library.problems_done}, paused=True) as (page, _):
            page.wait_for_timeout(1000)
            button(page, "Resume").click()
            finished = page.wait_for_function(
                "document.querySelector('.badge').textContent === 'finished' && performance.now()",
                polling=50,
                timeout=0,
            )
            return alone / (finished.json_value() - page.evaluate("clickedAt")) * 1000

    def memory(self, minutes):
        """Megabytes of heap and thousands of DOM nodes, at the end of each fifth of the time."""
        spec = {"environment": {"kind": "woods"}, "problems": 10**6, "record_every": 1}
        with self.watching(spec, pace=200) as (page, _):
            tools = page.context.new_cdp_session(page)
            for _ in range(5):
                page.wait_for_timeout(minutes * 60_000 / 5)
                tools.send("HeapProfiler.collectGarbage")
                heap = tools.send("Runtime.getHeapUsage")["usedSize"]
                yield heap / 1e6, tools.send("Memory.getDOMCounters")["nodes"] / 1e3


def medians(measure):
    return [median(column) for column in zip(*(measure() for _ in range(REPEATS)), strict=True)]


def rows(bench, minutes):
    click, script_bytes = medians(bench.first_visit)
    yield "JavaScript for home and a run, compressed", f"{script_bytes / 1e3:.0f} kB", "< 800 kB"
    yield "Click to first point", f"{click:.0f} ms", "< 300 ms"

    run_id = bench.server.finish(MILLION_POINTS)["id"]
    from_link, from_list = medians(lambda: bench.opening(run_id))
    yield "Open a million points from the list", f"{from_list:.0f} ms", "< 1000 ms"
    yield "Open a million points, empty cache", f"{from_link:.0f} ms", "< 1000 ms"

    for words, pace in (("paced", 20_000), ("flat out", None)):
        yield f"Redraws a second, N=5,000, {words}", f"{bench.redraws_a_second(pace):.1f}", "≥ 10"
    yield "Watched run against the library", f"{bench.share_of_library_speed():.0%}", "≥ 85%"

    heaps, nodes = zip(*bench.memory(minutes), strict=True)
    yield f"Heap over {minutes:g} min, MB", " ".join(f"{heap:.1f}" for heap in heaps), "flat"
    yield "DOM nodes meanwhile, thousands", " ".join(f"{count:.1f}" for count in nodes), "flat"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=2, help="how long to watch the memory")
    minutes = parser.parse_args().minutes
    table = Table("In Chromium", "Measured", "Target")
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(folder) as server,
        running_chromium() as browser,
    ):
        server.wait_until_ready(workers=2)
        for row in rows(Bench(server, browser), minutes):
            table.add_row(*row)
    print(table)


if __name__ == "__main__":
    main()
