"""Linear predictions beside xcsf's `rls_linear`: `python -m benchmarks.functions`.

Both sides learn from the same rows and are scored on the same further ones. xcsf's problem is one
row learnt, within its own C loop. Ours is that, a test problem, and the recording of the curves.
"""

import time
from dataclasses import replace

import numpy as np
from rich.console import Console
from rich.table import Table

from benchmarks.engine import SEEDS, typical
from benchmarks.peer import Timing, configure
from xcs_engine import Run, RunSpec, warm_up
from xcs_engine.encoding import GRID_STEPS
from xcs_engine.environments.base import Dealer
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.real.functions import Function

FUNCTIONS = ("diagonal_sine", "crossed_ridge", "friedman")
ROWS, PROBLEMS = 50_000, 100_000
# xcsf adapts its own mutation, so that alone is left as we recommend it.
EQUAL = {
    "population_size": 2000,
    "epsilon_0": 0.01,
    "alpha": 1,
    "beta": 0.1,
    "nu": 5,
    "theta_ga": 50,
    "selection": "roulette",
    "crossover": "uniform",
    "ga_subsumption": "off",
    "initial_gain": 1000,
    "initial_prediction": 0,
}


class Sampled(Function):
    """The function on fixed rows, which are drawn with replacement."""

    is_listed = False

    def whole(self) -> Function:
        return Function(function=self.function)

    def rows(self) -> Deck:
        return self.whole().dealer(None)(np.random.default_rng(1), ROWS)

    def dealer(self, data: bytes | None) -> Dealer:
        rows = self.rows()
        return lambda rng, count: replace(rows, starts=rng.integers(ROWS, size=count, dtype="i4"))

    def exam(self, data: bytes | None) -> Deck:
        return self.whole().exam(data)


def time_ours(spec: RunSpec) -> Timing:
    started = time.process_time()
    run = Run(spec)
    run.finish()
    seconds, evaluation = time.process_time() - started, run.evaluate()
    assert evaluation
    return Timing(seconds, evaluation.performance)


def time_xcsf(spec: RunSpec, task: Sampled) -> Timing:
    rows, exam = task.rows(), task.exam(None)
    peer = configure(
        spec,
        max_trials=PROBLEMS,
        perf_trials=PROBLEMS,
        condition={"type": "hyperrectangle_csr", "args": {"min": 0, "max": 1, "spread_min": 0.1}},
        prediction={"type": "rls_linear", "args": {"scale_factor": spec.params.initial_gain}},
    )
    inputs = rows.inputs / GRID_STEPS
    started = time.process_time()
    peer.fit(inputs, rows.payoffs, shuffle=True, verbose=False)
    seconds = time.process_time() - started
    misses = np.abs(peer.predict(exam.inputs / GRID_STEPS) - exam.payoffs)
    return Timing(seconds, float(misses.mean()))


def main() -> None:
    warm_up()
    table = Table("Function", "Learner", "µs a problem", "Times faster", "Mean error")
    for function in FUNCTIONS:
        task = Sampled.model_validate({"function": function})
        common = {"environment": task, "problems": PROBLEMS, "seed": 1}
        equal = RunSpec.model_validate(common | {"params": EQUAL})
        peer = time_xcsf(equal, task)
        timings = {
            "xcsf": peer,
            "Ours, equal settings": typical(time_ours, equal, SEEDS),
            "Ours, recommended": typical(time_ours, RunSpec.model_validate(common), SEEDS),
        }
        for learner, timing in timings.items():
            speed = f"{timing.seconds / PROBLEMS * 1e6:.1f}", f"{peer.seconds / timing.seconds:.0f}"
            table.add_row(task.title(), learner, *speed, f"{timing.performance:.4f}")
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
