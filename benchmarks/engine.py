"""The engine beside xcsf, on one core: `python -m benchmarks.engine [--quick]`.

Times are the process's CPU time, and ours include making the problems and recording metrics.
"""

import argparse
import os
import time
from importlib.metadata import version
from statistics import mean, median
from typing import Any

# Idle BLAS threads would count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from rich.console import Console
from rich.table import Table

from benchmarks.peer import Timing, time_xcsf
from xcs_engine import Run, RunSpec, warm_up

SEEDS = range(1, 6)
PEER_SEEDS = range(1, 4)


def textbook(environment: dict[str, Any], problems: int, **params: Any) -> RunSpec:
    return RunSpec.model_validate(
        {
            "environment": environment,
            "preset": "textbook",
            "params": params,
            "problems": problems,
            "record_every": 50,
        }
    )


def multiplexer(bits: int) -> dict[str, Any]:
    return {"kind": "multiplexer", "bits": bits}


WORKLOADS = {
    "11-multiplexer": textbook(multiplexer(11), 20_000, population_size=800),
    "20-multiplexer": textbook(multiplexer(20), 100_000, population_size=2000, p_hash=0.5),
    "37-multiplexer": textbook(multiplexer(37), 100_000, population_size=5000, p_hash=0.65),
    "Woods2": textbook({"kind": "woods"}, 4000, mu=0.01, p_hash=0.5, update_on_exploit=True),
}


def time_engine(spec: RunSpec) -> Timing:
    started = time.process_time()
    run = Run(spec)
    run.finish()
    performance = run.metrics()["performance"]
    return Timing(time.process_time() - started, float(performance[-1000 // spec.window :].mean()))


def typical(timer: Any, spec: RunSpec, seeds: range) -> Timing:
    timings = [timer(spec.changed({"seed": seed})) for seed in seeds]
    return Timing(median(t.seconds for t in timings), median(t.performance for t in timings))


def compare(console: Console, names: list[str], peer_seeds: range) -> None:
    peer_name = f"xcsf {version('xcsf')}"
    table = Table("Workload", "Ours, µs a pair", peer_name, "Ratio", "Performance: ours, xcsf")
    for name in names:
        spec = WORKLOADS[name]
        peer, ours = typical(time_xcsf, spec, peer_seeds), typical(time_engine, spec, SEEDS)
        table.add_row(
            name,
            f"{ours.seconds / spec.problems * 1e6:.2f}",
            f"{peer.seconds / spec.problems * 1e6:.0f}",
            f"{peer.seconds / ours.seconds:.0f}×",
            f"{ours.performance:.3f}, {peer.performance:.3f}",
        )
    console.print(table)


def mean_match_set(spec: RunSpec) -> float:
    run, sizes = Run(spec.changed({"seed": SEEDS[0]})), []
    while not run.finished:
        run.advance(spec.problems // 20)
        fixed_bits = run.info.input_length * (1 - run.population().generality(run.info))
        sizes.append(float((0.5**fixed_bits).sum()))
    return mean(sizes)


def scale(console: Console) -> None:
    small = WORKLOADS["37-multiplexer"]
    large = small.changed({"params": {"population_size": 50_000}})
    before, after = (typical(time_engine, spec, SEEDS).seconds for spec in (small, large))
    console.print(
        f"37-multiplexer, from N=5,000 to N=50,000: {after / before:.1f}× the cost, for match sets "
        f"of {mean_match_set(small):,.0f} and {mean_match_set(large):,.0f} rules"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="skip what takes minutes")
    quick = parser.parse_args().quick
    console = Console(width=100)
    warm_up()
    names = [name for name in WORKLOADS if not (quick and name == "37-multiplexer")]
    compare(console, names, PEER_SEEDS[:1] if quick else PEER_SEEDS)
    scale(console)


if __name__ == "__main__":
    main()
