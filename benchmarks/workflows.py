"""What is done with runs and experiments, on a small and a large input, through each interface.

`python -m benchmarks.workflows [MEASURE ...]` prints wall-clock time, and the CPU time of all
processes together.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx
import psutil

import xcs_dashboard
from benchmarks.features import on_the_command_line, task
from benchmarks.server import Row, ms, report, serving
from xcs_dashboard.client import Client
from xcs_engine import Run, analysis, warm_up

SPECIFY = str(Path(__file__).parents[1] / "examples" / "specify.py")
RUNS = {
    "small": task("carry", 10_000, operand_bits=3),
    "large": task("multiplexer", 200_000, {"population_size": 20_000}, bits=37, payoff="layered"),
}
EXPERIMENTS = {"small": (1, 3), "large": (6, 30)}  # tasks, seeds


def cpu_seconds() -> float:
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def cost(name: str, action: Callable[..., Any], *given: Any, **named: Any) -> Iterator[Row]:
    """`yield from` this gives the action's result."""
    started, used = time.perf_counter(), cpu_seconds()
    result = action(*given, **named)
    if isinstance(result, httpx.Response):
        result.raise_for_status()
    yield name, f"{ms(time.perf_counter() - started)}, CPU {ms(cpu_seconds() - used)}", ""
    return result


def experiment_spec(tasks: int, seeds: int) -> dict[str, Any]:
    grid = {"environment.bits": [5, 7, 9, 11, 13, 15][:tasks], "params.chi": [0, 0.5, 1]}
    base = {"environment": {"kind": "majority_on"}, "params": {"population_size": 400}}
    return {"base": base | {"problems": 4000}, "grid": grid, "seeds": seeds}


def runs_in_python() -> Iterator[Row]:
    warm_up()
    for size, spec in RUNS.items():
        run = Run(spec)
        yield from cost(f"Python, a {size} run", run.finish)
        yield from cost("  fork", run.fork, {"params": {"mu": 0.01}})
        yield from cost("  save and open", lambda run=run: Run.from_bytes(run.to_bytes()))
        file = yield from cost("  rules as CSV", analysis.export_population, run, "csv")
        yield from cost("  read those rules", analysis.read_population, file)
        yield from cost("  step trace", analysis.trace, run)
        yield from cost("  kinds now", analysis.count_kinds, run)
        yield from cost("  curve of kinds", analysis.kind_curve, run)
        yield from cost("  figure", run.figure)


def runs_over_rest() -> Iterator[Row]:
    with serving("--plugin", SPECIFY) as server:
        client = Client(server.url)
        for size, spec in RUNS.items():
            run = client.run((yield from cost(f"REST, a {size} run", server.finish, spec))["id"])
            path, halfway = f"/api/runs/{run.id}", spec["problems"] // 2
            yield from cost("  all rules", run.rules)
            yield from cost("  rules halfway", run.rules, at=halfway)
            yield from cost("  step trace", server.get, f"{path}/trace")
            yield from cost("  copy as", server.get, f"{path}/snippets")
            yield from cost("  curve of kinds", run.kinds)
            file = yield from cost("  export", server.http.get, f"{path}/export")
            yield from cost("  import", server.http.post, "/api/import", content=file.content)
            (yield from cost("  fork", run.fork, at=halfway)).delete()
        for turn in ("first", "second"):
            spec = RUNS["small"] | {"params": {"after_update": "specify"}}
            yield from cost(f"REST, the {turn} small run with a plugin", server.finish, spec)


def experiments_in_python() -> Iterator[Row]:
    for size, shape in EXPERIMENTS.items():
        name, spec = f"Python, a {size} experiment", experiment_spec(*shape)
        found = yield from cost(name, xcs_dashboard.run_experiment, spec, progress=False)
        for view in (found.results, found.ranks, found.latex, found.metrics, found.figure):
            yield from cost(f"  {view.__name__}", view)


def experiments_over_rest() -> Iterator[Row]:
    with serving() as server:
        for size, (tasks, seeds) in EXPERIMENTS.items():
            start, spec = Client(server.url).start_experiment, experiment_spec(tasks, seeds)
            experiment = yield from cost(f"REST, starting a {size} experiment", start, spec)
            yield from cost("  its runs", experiment.wait)
            for view in ("results", "chart", "results.tex", "figure.pdf", "report.html", "export"):
                path = f"/api/experiments/{experiment.id}/{view}"
                file = yield from cost(f"  {view}", server.http.get, path)
            yield from cost("  import", server.http.post, "/api/import", content=file.content)
            yield from cost("  add a seed", experiment.grow, seeds=seeds + 1)
            yield from cost("  delete", experiment.delete)


def command_line() -> Iterator[Row]:
    spec = RUNS["small"] | {"params": {"after_update": "specify"}}
    yield from cost("Command line, with a plugin", on_the_command_line, spec, "--plugin", SPECIFY)
    for size, shape in EXPERIMENTS.items():
        with tempfile.TemporaryDirectory() as out:
            for name in (f"Command line, a {size} experiment", "  again, in the same folder"):
                yield from cost(name, on_the_command_line, experiment_spec(*shape), "--out", out)


if __name__ == "__main__":
    measures = [runs_in_python, runs_over_rest, experiments_in_python, experiments_over_rest]
    report([*measures, command_line])
