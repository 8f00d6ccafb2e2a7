"""Roulette as a plugin beside the built-in one: `python -m benchmarks.plugins [MEASURE ...]`."""

from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

import xcs_dashboard
from benchmarks.server import Row, mux, report, serving, timed
from xcs_engine import Run, warm_up
from xcs_engine.plugins import selection

SEEDS = range(1, 8)


@selection("wheel_in_python", compile=False)
@selection("wheel")
def wheel(niche, rng):
    total = 0.0
    for rule in niche:
        total += rule.fitness
    ball = total * rng.random()
    for i in range(len(niche)):
        ball -= niche[i].fitness
        if ball < 0:
            return i
    return len(niche) - 1


def spec(name: str, seed: int = 1, problems: int = 100_000) -> dict[str, Any]:
    return mux(20, preset="textbook", params={"selection": name}, problems=problems, seed=seed)


def ratio(finish: Callable[[Any], object], name: str, seeds: range = SEEDS) -> str:
    """The two take turns, seed by seed."""
    times = [[timed(finish, spec(each, seed)) for each in (name, "roulette")] for seed in seeds]
    return f"{median(own / built_in for own, built_in in times):.2f}×"


def library() -> Iterator[Row]:
    def finish(fields: dict[str, Any]) -> None:
        Run(fields).finish()

    warm_up()
    yield "Compiling it", f"{timed(finish, spec('wheel', problems=1)):.2f} s", "< 2 s"
    yield "Its time in the library", ratio(finish, "wheel"), "< 1.5×"
    yield "The same as plain Python", ratio(finish, "wheel_in_python", SEEDS[:1]), ""


def rest() -> Iterator[Row]:
    with serving("--workers", 1, "--plugin", "benchmarks.plugins", ready=1) as server:
        server.finish(spec("wheel", problems=1))
        yield "Its time over REST", ratio(server.finish, "wheel"), "< 1.5×"


def experiment() -> Iterator[Row]:
    base = {"environment": mux(20)["environment"], "preset": "textbook", "problems": 100_000}
    fields = {"base": base, "grid": {"params.selection": ["roulette", "wheel"]}, "seeds": 30}
    seconds = timed(xcs_dashboard.run_experiment, fields, progress=False)
    yield "Both over 30 seeds, by run_experiment", f"{seconds:.1f} s", ""


if __name__ == "__main__":
    report([library, rest, experiment])
