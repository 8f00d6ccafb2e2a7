"""Steps to food where cells look alike, with default settings: `python -m benchmarks.mazes`.

Each run's greedy policy is evaluated exactly, from every start, and divided by the optimum.
"""

import argparse
import time
from dataclasses import dataclass
from statistics import median
from typing import Any

from benchmarks.drawn_mazes import STYLES, drawn_mazes
from xcs_engine import Run

PUBLISHED = ("woods101", "woods101half", "woods102", "maze7", "mazef4", "maze10")
_FLOOR = "O..........O "
DRAWN = {
    "Editor's first map": "OOOOOOOOO O...O..FO O.O...O.O O..OO...O O.O...O.O O...O...O OOOOOOOOO",
    "Three corridors": "OOOOOOOOO O......FO O..OOOO.O O.......O O.OOOO..O O.......O OOOOOOOOO",
    "An L-shaped corridor": "OOOOOOOOO O......FO O.OOOOOOO O.OOOOOOO O.OOOOOOO O.OOOOOOO OOOOOOOOO",
    "An empty room": f"OOOOOOOOOOOO {_FLOOR * 3}O......F...O {_FLOOR * 6}OOOOOOOOOOOO",
}
PARTS = ("published", "drawn", "random", "register")
# Settings were chosen on mazes from the seeds 1 to 3, and on runs with seeds from 101 to 199.
MAZE_SEED = 4


@dataclass(frozen=True)
class Result:
    run: Run
    """The last one."""
    ratios: list[float]
    seconds: list[float]

    def within(self, share: float) -> int:
        return sum(ratio <= 1 + share for ratio in self.ratios)


def measure(task: dict[str, Any], seeds: range) -> Result:
    ratios, seconds = [], []
    for seed in seeds:
        started = time.process_time()
        run = Run({"environment": {"kind": "woods", **task}, "seed": seed})
        run.finish()
        seconds.append(time.process_time() - started)
        ratios.append(run.evaluate().performance / run.info.optimum)
    return Result(run, ratios, seconds)


def heading(title: str) -> None:
    columns = [
        "Map",
        "Memory size",
        "Optimum",
        "Median steps",
        "Within 5%",
        "Within 10%",
        "Most CPU s",
    ]
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(name: str, result: Result) -> None:
    optimum, size = result.run.info.optimum, result.run.spec.environment.memory_size
    print(
        f"| {name} | {size or 0} | {optimum:.3f} | {median(result.ratios) * optimum:.3f} "
        f"| {result.within(0.05)} | {result.within(0.1)} | {max(result.seconds):.1f} |",
        flush=True,
    )


def published(seeds: range, **settings: str) -> None:
    heading(f"Published maps, {settings.get('memory', 'as recommended')}, {len(seeds)} seeds")
    for name in PUBLISHED:
        result = measure({"map": name, **settings}, seeds)
        row(result.run.info.title, result)


def drawn(seeds: range) -> None:
    heading(f"Drawn maps, {len(seeds)} seeds")
    for name, rows in DRAWN.items():
        row(name, measure({"rows": rows.split()}, seeds))


def random_mazes(seeds: range, maze_seed: int, count: int) -> None:
    heading(f"{count} random mazes from seed {maze_seed}, {len(seeds)} seeds")
    passed = []
    for number, rows in enumerate(drawn_mazes(maze_seed, count)):
        result = measure({"rows": rows}, seeds)
        style = STYLES[number % len(STYLES)].__name__
        row(f"{number + 1}: {style}, {len(rows[0])}×{len(rows)}", result)
        passed.append(result.within(0.1))
    solved = sum(10 * runs >= 9 * len(seeds) for runs in passed)
    print(f"\nWithin 10% on nine seeds of ten: {solved} of {count} mazes")
    print(f"Within 10%: {sum(passed)} of {count * len(seeds)} runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=1001)
    parser.add_argument("--mazes", type=int, default=50)
    parser.add_argument("--maze-seed", type=int, default=MAZE_SEED)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    Run({"environment": {"kind": "woods"}}).advance(1)  # Loading the kernel is not timed.
    if "published" in options.parts:
        published(seeds)
    if "drawn" in options.parts:
        drawn(seeds)
    if "random" in options.parts:
        random_mazes(seeds, options.maze_seed, options.mazes)
    if "register" in options.parts:
        published(seeds, memory="register")


if __name__ == "__main__":
    main()
