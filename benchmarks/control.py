"""Gymnasium's classic control tasks with default settings: `python -m benchmarks.control`.

None of these seeds had a part in choosing the defaults. Times are of the process.
"""

import argparse
import time
from dataclasses import dataclass

import gymnasium
import numpy as np
from rich.console import Console
from rich.table import Table

from xcs_engine import Run, warm_up
from xcs_engine.environments.evaluation import greedy_actions
from xcs_engine.gym import Gymnasium

TASKS = ("CartPole-v1", "MountainCar-v0", "Acrobot-v1")
SEEDS = range(1001, 1011)
EPISODES = 100
BALANCED = 450


@dataclass(frozen=True)
class Score:
    mean_return: float
    ended: int
    """Episodes that were not cut off: the goal was reached, or the pole fell."""


def score(task: Gymnasium, run: Run | None) -> Score:
    """Play new episodes in Gymnasium as it comes, by rules that no longer learn or at random."""
    rng = np.random.default_rng(0)
    playing = [gymnasium.make(task.id) for _ in range(EPISODES)]
    seen = [env.reset(seed=seed)[0] for seed, env in enumerate(playing)]
    total, ended = 0.0, 0
    while playing:
        actions = (
            greedy_actions(run.predict([task.inputs(observation) for observation in seen]))
            if run
            else rng.integers(task.info().actions, size=len(playing))
        )
        steps = [env.step(action) for env, action in zip(playing, actions.tolist(), strict=True)]
        total += sum(float(reward) for _, reward, *_ in steps)
        ended += sum(terminated for _, _, terminated, *_ in steps)
        going = [number for number, step in enumerate(steps) if not (step[2] or step[3])]
        playing, seen = [playing[n] for n in going], [steps[n][0] for n in going]
    return Score(total / EPISODES, ended)


def report(task: Gymnasium) -> Table:
    chance = score(task, None)
    table = Table(
        *("Seed", "Return", f"Ended, of {EPISODES}", "Curve's end", "Rules", "Seconds"),
        f"Seconds to {BALANCED}",
        title=f"{task.id}. Random play returns {chance.mean_return:.0f} and ends {chance.ended}",
    )
    for seed in SEEDS:
        run, started, balanced_after = (
            Run({"environment": task, "seed": seed}),
            time.process_time(),
            "",
        )
        while not run.finished:
            run.advance(run.spec.record_every)
            seconds, curve = time.process_time() - started, run.metrics()["performance"]
            if curve[-1] >= BALANCED:
                balanced_after = balanced_after or f"{seconds:.1f}"
        final = score(task, run)
        table.add_row(
            *(str(seed), f"{final.mean_return:.0f}", str(final.ended), f"{curve[-1]:.0f}"),
            *(f"{len(run.population()):,}", f"{seconds:.1f}", balanced_after),
        )
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=TASKS, help="Gymnasium ids")
    task_ids = parser.parse_args().tasks
    warm_up()
    for task_id in task_ids:
        Console(width=100).print(report(Gymnasium(id=task_id)))


if __name__ == "__main__":
    main()
