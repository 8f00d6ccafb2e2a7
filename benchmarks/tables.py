"""A table of 100,000 rows by 50 columns through a real server: `python -m benchmarks.tables`."""

import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from rich.console import Console
from rich.table import Table

from tests.live import LiveServer, peak_megabytes

ROWS, NUMERIC, CATEGORICAL = 100_000, 44, 5


def large_table() -> bytes:
    """Three classes that depend on four of the columns. One number in fifty is missing."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(ROWS, NUMERIC)).round(5)
    frame = pd.DataFrame(np.where(rng.random(numbers.shape) < 0.02, np.nan, numbers))
    frame = frame.add_prefix("number ")
    for position in range(CATEGORICAL):
        frame[f"category {position}"] = rng.choice(["north", "east", "south", "west"], ROWS)
    is_first = (numbers[:, 0] > 0.3) & (frame["category 0"] != "west")
    frame["class"] = np.select([is_first, numbers[:, 1] > numbers[:, 2]], ["a", "b"], "c")
    return frame.to_csv(index=False, na_rep="NA").encode()


def main() -> None:
    content = large_table()
    report = Table(f"{len(content) / 1e6:.0f} MB of CSV", "Seconds", "Peak MB: server", "Worker")
    with tempfile.TemporaryDirectory() as folder:
        server = LiveServer(folder, "--workers", 1)

        def timed(name: str, step: Callable[[], Any]) -> Any:
            started = time.perf_counter()
            result = step()
            seconds = time.perf_counter() - started
            worker = max(peak_megabytes(each.pid) for each in server.workers())
            own = peak_megabytes(server.process.pid)
            report.add_row(name, f"{seconds:.2f}", f"{own:.0f}", f"{worker:.0f}")
            return result

        def send(path: str, **query: Any) -> Any:
            return server.http.post(path, params=query, content=content).raise_for_status()

        try:
            server.wait_until_ready()
            timed("Preview", lambda: send("/api/tables/preview"))
            table = timed("Upload", lambda: send("/api/tables", class_column="class")).json()
            spec = {"environment": table["environment"], "seed": 1}
            run = timed("Run, with default settings", lambda: server.finish(spec))
            path = f"/api/runs/{run['id']}"
            confusion = timed("Confusion matrix", lambda: server.get(f"{path}/confusion"))
            timed("Predict every row", lambda: send(f"{path}/predictions.csv"))
        finally:
            server.stop()
    report.caption = (
        f"{run['problems']:,} problems, N = {run['spec']['params']['population_size']:,}: "
        f"{confusion['accuracy']:.1%} of held-out rows right"
    )
    Console(width=100).print(report)


if __name__ == "__main__":
    main()
