"""Interval conditions beside xcsf's: `python -m benchmarks.intervals`.

Both sides always share N, the learning and deletion parameters, θ_GA, χ, roulette selection and
uniform crossover, in which xcsf swaps single bounds. `SETTINGS` says what else each one runs.
"""

from functools import partial
from typing import Any

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.engine import SEEDS, textbook, time_engine, typical
from benchmarks.peer import Timing, configure, time_single_step
from xcs_engine import RunSpec, warm_up
from xcs_engine.encoding import GRID_STEPS

_AS_XCSF = {"crossover": "uniform", "mutation": "free"}
WORKLOADS = {
    "Real-valued 6-multiplexer": textbook({"kind": "real_multiplexer"}, 30_000, **_AS_XCSF),
    "4×4 checkerboard": textbook({"kind": "checkerboard"}, 30_000, **_AS_XCSF),
}

# xcsf covers up to half the range to each side, and any rule of the set may subsume an offspring.
_EQUAL = {"cover_spread": 0.5, "ga_subsumption": "action_set"}
# Our parameters, and the arguments of xcsf's conditions.
SETTINGS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "Each its own": ({}, {"spread_min": 0.1}),
    # Its normal shifts have the deviation of our uniform ones. It still adapts its action's rate.
    "Equal, fixed step": (
        _EQUAL,
        {"spread_min": 0, "sam": False, "p_mu": 0.04, "mu": 0.1 / 3**0.5},
    ),
    "Equal, self-adaptive": (_EQUAL | {"mutation": "self_adaptive"}, {"spread_min": 0}),
}


def time_xcsf(spec: RunSpec, arguments: dict[str, Any]) -> Timing:
    rng = np.random.default_rng(spec.seed)
    deck = spec.environment.dealer(None)(rng, 2 * spec.problems)
    condition = {"type": "hyperrectangle_ubr", "args": {"min": 0, "max": 1} | arguments}
    peer = configure(spec, condition=condition)
    return time_single_step(peer, deck, deck.inputs / GRID_STEPS, rng)


def main() -> None:
    warm_up()
    table = Table(
        "Workload", "Settings", "Ours, µs a pair", "xcsf", "Ratio", "Accuracy: ours, xcsf"
    )
    for name, workload in WORKLOADS.items():
        for settings, (params, arguments) in SETTINGS.items():
            spec = workload.changed({"params": params})
            peer = typical(partial(time_xcsf, arguments=arguments), spec, SEEDS)
            ours = typical(time_engine, spec, SEEDS)
            table.add_row(
                name,
                settings,
                f"{ours.seconds / spec.problems * 1e6:.2f}",
                f"{peer.seconds / spec.problems * 1e6:.0f}",
                f"{peer.seconds / ours.seconds:.0f}×",
                f"{ours.performance:.3f}, {peer.performance:.3f}",
            )
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
