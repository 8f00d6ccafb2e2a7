"""How quickly a population is searched, drawn and exported: `python -m benchmarks.population`.

Times are of whole REST calls to a real server, on real populations of the 135-multiplexer.
"""

import statistics
from functools import partial
from typing import Any

from rich.console import Console
from rich.table import Table

from benchmarks.server import WOODS, ms, mux, serving, timed

TARGET_MS = {5_000: 50, 100_000: 200}
REPEATS = 5
SEARCHES = {
    "first page": {},
    "pattern and comparisons": {"q": "*0*#**1 action=1 fitness>0.001"},
    "matches:": {"q": "matches:" + "011" * 45},
    "specific:": {"q": "specific:0"},
    "is:optimal": {"q": "is:optimal"},
    "sort by condition": {"sort": "condition"},
    "sort on three columns": {"sort": "action,-prediction,error"},
    "last page, by fitness": {"sort": "-fitness", "offset": 4_900},
    "1,000 rules": {"limit": 1000},
}
OTHER_VIEWS = {
    "Picture": "population/picture",
    "Step trace": "trace",
    "Compaction": "population/compaction",
    "Export as CSV": "population/export?format=csv",
    "Export as JSON": "population/export?format=json",
}


def fetch(server: Any, path: str, query: dict[str, Any] | None = None) -> bytes:
    return bytes(server.http.get(path, params=query).raise_for_status().content)


def filled_run(server: Any, size: int) -> str:
    """A paused run whose population is full of distinct rules, as it is early in learning."""
    params = {"population_size": size, "p_hash": 0.8, "theta_ga": 0, "mutation": "niche"}
    path = f"/api/runs/{server.create(mux(135, params=params), paused=True)['id']}"
    while server.get(f"{path}/population", limit=0)["total"] < 0.99 * size:
        server.post(f"{path}/step", {"problems": size // 10})
    return path


def measure(server: Any, size: int) -> dict[str, str]:
    path, times = filled_run(server, size), {}
    for name, query in SEARCHES.items():
        search = partial(timed, fetch, server, f"{path}/population", query)
        fresh, again = [], []
        for _ in range(REPEATS):
            # The server must open each new state, as it does while a run is live.
            server.post(f"{path}/step", {"problems": 1})
            fresh.append(search())
            again.append(search())
        times[f"Search: {name}"] = " / ".join(ms(statistics.median(t)) for t in (fresh, again))
    times["Target for a search"] = f"{TARGET_MS[size]} ms"
    for name, view in OTHER_VIEWS.items():
        times[name] = ms(timed(fetch, server, f"{path}/{view}"))
    for kind in ("csv", "json"):
        file = fetch(server, f"{path}/population/export?format={kind}")
        start = partial(server.http.post, "/api/runs/from-population?paused=true", content=file)
        times[f"Start from {kind.upper()}"] = ms(timed(lambda: start().raise_for_status()))  # noqa: B023
    return times


def main() -> None:
    sizes = Table("Searches: a new state / the same again", *(f"{n:,} rules" for n in TARGET_MS))
    covers = Table("Compaction of a finished run", "Rules", "Cover", "Time")
    with serving() as server:
        columns = [measure(server, size) for size in TARGET_MS]
        for name in columns[0]:
            sizes.add_row(name, *(column[name] for column in columns))
        for spec in (mux(6), WOODS, mux(11), mux(20), mux(37)):
            run = server.finish(spec)
            path = f"/api/runs/{run['id']}/population/compaction"
            seconds, report = timed(server.get, path), server.get(path)
            counts = (str(report[side]["rules"]) for side in ("before", "after"))
            covers.add_row(run["name"], *counts, ms(seconds))
    Console().print(sizes, covers)


if __name__ == "__main__":
    main()
