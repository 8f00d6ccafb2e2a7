"""How soon the defaults solve long multiplexers: `python -m benchmarks.multiplexers [--quick]`.

Times are the process's CPU time. The defaults were tuned on other seeds.
"""

import argparse
import math
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from rich.console import Console
from rich.table import Table

from benchmarks.engine import multiplexer
from xcs_engine import Run, warm_up

NICHE = {"mutation": "niche"}
# Bits, parameters and the number of seeds.
QUICK = [(20, {}, 5), (37, {}, 5), (37, NICHE, 5), (70, {}, 5), (70, NICHE, 5), (135, {}, 5)]
SLOW = [(135, NICHE, 3), (264, {}, 3)]


def solve(bits: int, params: dict[str, Any], seed: int) -> tuple[float, float, float]:
    """Return problems (infinite if it never solves), seconds and the process's peak megabytes."""
    warm_up()
    started = time.process_time()
    spec = {"environment": multiplexer(bits), "params": params, "target_performance": 0.99}
    run = Run(spec | {"seed": seed})
    run.finish()
    seconds = time.process_time() - started
    # Linux's own figure, since `getrusage` would report the parent's peak too.
    megabytes = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return run.solved_at or math.inf, seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="skip what takes minutes")
    cases = QUICK if parser.parse_args().quick else QUICK + SLOW
    table = Table("Bits", "Mutation", "Seeds", "Problems (median)", "Worst", "Seconds", "MB")
    for bits, params, seeds in cases:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
            results = list(fresh_process.map(partial(solve, bits, params), range(1, seeds + 1)))
        problems, seconds, megabytes = zip(*results, strict=True)
        table.add_row(
            str(bits),
            params.get("mutation", "default"),
            str(seeds),
            f"{median(problems):,}",
            f"{max(problems):,}",
            f"{median(seconds):.2f}",
            f"{max(megabytes):.0f}",
        )
    Console(width=100).print(table)


if __name__ == "__main__":
    main()
