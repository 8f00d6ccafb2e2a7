"""How often the results' tests give p < 0.05 where there is no difference.

python -m benchmarks.false_positives
"""

from collections.abc import Callable

import numpy as np

from xcs_dashboard.experiments.results import significance
from xcs_dashboard.experiments.results.significance import Arrivals, Values
from xcs_dashboard.experiments.results.statistics import Arrival

TRIALS = 4000
SEEDS = (3, 5, 10, 30)
DESIGNS = ((2, 3), (2, 6), (3, 3), (3, 5), (4, 4), (5, 20))
"""Methods and tasks."""

Draw = Callable[[np.random.Generator, int], Values]

FINAL_VALUES: dict[str, Draw] = {
    "no ties": lambda rng, seeds: tuple(rng.lognormal(size=seeds)),
    "whole numbers": lambda rng, seeds: tuple(rng.poisson(5, seeds).astype(float)),
    "most at 100%": lambda rng, seeds: tuple(1 - rng.poisson(0.4, seeds) / 1000),
}
# Times are exponential with a mean of 10,000. Each case has a `record_every` and a run's length.
ARRIVALS = {
    "all arrive": (1, 10**9),
    "half never arrive": (1, 7000),
    "ties, and a fifth never arrive": (4000, 16_000),
}


def rank_sum_rate(case: str, seeds: int, trials: int) -> float:
    rng, draw = np.random.default_rng(seeds), FINAL_VALUES[case]
    pairs = [(draw(rng, seeds), draw(rng, seeds)) for _ in range(trials)]
    return _rate(significance.rank_sum_tests(pairs))


def log_rank_rate(case: str, seeds: int, trials: int) -> float:
    rng, (every, length) = np.random.default_rng(seeds), ARRIVALS[case]

    def draw() -> Arrivals:
        times = np.ceil(rng.exponential(10_000, seeds) / every) * every
        return tuple(Arrival(int(time), reached=True).within(length) for time in times)

    return _rate(significance.log_rank_tests([(draw(), draw()) for _ in range(trials)]))


def friedman_rate(methods: int, tasks: int, trials: int) -> float:
    """With some ties."""
    tables = np.random.default_rng(tasks).integers(20, size=(trials, tasks, methods))
    return _rate([significance.friedman_test(table.tolist()) for table in tables])


def _rate(tests: list[significance.Difference | None] | list[significance.Agreement]) -> float:
    return sum(test is not None and test.p < significance.SIGNIFICANT for test in tests) / len(
        tests
    )


def main() -> None:
    print("Seeds:", *SEEDS)
    for test, cases in ((rank_sum_rate, FINAL_VALUES), (log_rank_rate, ARRIVALS)):
        for case in cases:
            rates = (f"{test(case, seeds, TRIALS):.1%}" for seeds in SEEDS)
            print(f"{test.__name__}, {case}:", *rates, flush=True)
    for methods, tasks in DESIGNS:
        rate = friedman_rate(methods, tasks, TRIALS // 4)
        print(f"friedman_rate, {methods} methods on {tasks} tasks: {rate:.1%}", flush=True)


if __name__ == "__main__":
    main()
