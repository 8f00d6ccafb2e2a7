"""Interval conditions beside xcsf's, at equal settings: `python -m benchmarks.intervals`."""

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.engine import PEER_SEEDS, SEEDS, textbook, time_engine, typical
from benchmarks.peer import Timing, configure, time_single_step
from xcs_engine import RunSpec, warm_up
from xcs_engine.encoding import GRID_STEPS

# xcsf always crosses uniformly and shifts both bounds. It adapts its own mutation rate.
_AS_XCSF = {"crossover": "uniform", "mutation": "free"}
WORKLOADS = {
    "Real-valued 6-multiplexer": textbook({"kind": "real_multiplexer"}, 30_000, **_AS_XCSF),
    "4×4 checkerboard": textbook({"kind": "checkerboard"}, 30_000, **_AS_XCSF),
}


def time_xcsf(spec: RunSpec) -> Timing:
    rng = np.random.default_rng(spec.seed)
    deck = spec.environment.dealer(None)(rng, 2 * spec.problems)
    condition = {"type": "hyperrectangle_ubr", "args": {"min": 0, "max": 1, "spread_min": 0.1}}
    peer = configure(spec, condition=condition)
    return time_single_step(peer, deck, deck.inputs / GRID_STEPS, rng)


def main() -> None:
    warm_up()
    table = Table("Workload", "N", "Ours, µs a pair", "xcsf", "Ratio", "Performance: ours, xcsf")
    for name, spec in WORKLOADS.items():
        peer, ours = typical(time_xcsf, spec, PEER_SEEDS), typical(time_engine, spec, SEEDS)
        table.add_row(
            name,
            str(spec.params.population_size),
            f"{ours.seconds / spec.problems * 1e6:.2f}",
            f"{peer.seconds / spec.problems * 1e6:.0f}",
            f"{peer.seconds / ours.seconds:.0f}×",
            f"{ours.performance:.3f}, {peer.performance:.3f}",
        )
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
