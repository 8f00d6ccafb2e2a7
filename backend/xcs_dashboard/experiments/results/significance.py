"""Two-sided rank tests with their effect sizes. SciPy loads on first use, to keep start-up quick.

Few values are tested by rearranging them: in every way if there are at most `RESAMPLES`, and
otherwise in that many random ways, which are the same each time.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcs_dashboard.experiments.results.statistics import CONFIDENCE, Arrival

SIGNIFICANT = round(1 - CONFIDENCE, 9)
RESAMPLES = 9999
MANY_SEEDS = 30
"""With this many on each side, the usual approximations hold."""
MANY_RANKS = 100
"""The same for Friedman's test, in methods × tasks."""
_NUMBERS_AT_ONCE = 1_000_000

Numbers = NDArray[np.float64]
Values = tuple[float, ...]
Arrivals = tuple[Arrival, ...]


class Difference(NamedTuple):
    """Of a first group of seeds from a second."""

    p: float
    effect: float
    """Vargha and Delaney's A: the chance that a seed of the first has the higher value."""


class Agreement(NamedTuple):
    """Of several tasks on the order of some methods."""

    mean_ranks: list[float]
    statistic: float
    p: float
    effect: float
    """Kendall's W: 1 if every task gives the same order."""


class _Scores(NamedTuple):
    """Two groups' scores, which sum to zero. A group's own sum is the test's statistic."""

    first: Numbers
    second: Numbers


def rank_sum_tests(pairs: Sequence[tuple[Values, Values]]) -> list[Difference | None]:
    """The Mann–Whitney test of each pair. None where a side has fewer than two seeds."""
    from scipy.stats import mannwhitneyu, rankdata

    def test(first: Values, second: Values) -> float | _Scores:
        distinct, count = len({*first, *second}), len(first) + len(second)
        if distinct == 1:
            return 1.0
        if min(len(first), len(second)) >= MANY_SEEDS:
            return float(mannwhitneyu(first, second, method="asymptotic").pvalue)
        if distinct == count:
            return float(mannwhitneyu(first, second, method="exact").pvalue)
        ranks = rankdata([*first, *second]) - (count + 1) / 2
        return _Scores(ranks[: len(first)], ranks[len(first) :])

    tests = [test(*pair) if min(map(len, pair)) > 1 else None for pair in pairs]
    return _differences(tests, pairs)


def log_rank_tests(pairs: Sequence[tuple[Arrivals, Arrivals]]) -> list[Difference | None]:
    """The log-rank test of each pair, whose sides must have been watched for equally long.

    None where a side has fewer than two seeds, or no seed has arrived.
    """
    times = [(_times(first), _times(second)) for first, second in pairs]
    return _differences([_log_rank(*pair) for pair in pairs], times)


def _times(arrivals: Arrivals) -> Values:
    return tuple(each.problems if each.reached else math.inf for each in arrivals)


def _log_rank(first: Arrivals, second: Arrivals) -> float | _Scores | None:
    from scipy.stats import CensoredData, logrank

    fewest = min(len(first), len(second))
    if fewest < 2 or not any(seed.reached for seed in (*first, *second)):
        return None
    if len({*first, *second}) == 1:
        return 1.0
    times, reached = (np.array(column) for column in zip(*first, *second, strict=True))
    if fewest >= MANY_SEEDS:
        ours, theirs = (
            CensoredData.right_censored(times[side], ~reached[side])
            for side in (slice(len(first)), slice(len(first), None))
        )
        # Where all who are left arrive at one problem, the statistic is 0/0.
        with np.errstate(invalid="ignore", divide="ignore"):
            return float(np.nan_to_num(logrank(ours, theirs).pvalue, nan=1.0))
    # A seed's score is whether it arrived, less the arrivals expected of it while it was watched.
    _, moment, leaving = np.unique(times, return_inverse=True, return_counts=True)
    watched = np.cumsum(leaving[::-1])[::-1]
    scores = reached - np.cumsum(np.bincount(moment, reached) / watched)[moment]
    return _Scores(scores[: len(first)], scores[len(first) :])


def _differences(
    tests: list[float | _Scores | None], pairs: Sequence[tuple[Values, Values]]
) -> list[Difference | None]:
    rearranged = iter(_rearranged_ps([test for test in tests if isinstance(test, _Scores)]))
    p_values = [next(rearranged) if isinstance(test, _Scores) else test for test in tests]
    return [
        None if p is None else Difference(p, _chance_of_higher(*pair))
        for p, pair in zip(p_values, pairs, strict=True)
    ]


def _chance_of_higher(first: Values, second: Values) -> float:
    """A tie counts as half."""
    ordered = np.sort(second)
    below, up_to = np.searchsorted(ordered, first), np.searchsorted(ordered, first, side="right")
    return float((below + up_to).sum() / (2 * len(first) * len(second)))


def _rearranged_ps(tests: list[_Scores]) -> list[float]:
    """Tests of one size are done together, since drawing the arrangements is most of the work."""
    # Sorted, a pair gives the same p whatever the order of its seeds or of its sides.
    ordered = [sorted(sorted(side.round(12)) for side in test) for test in tests]
    by_size = defaultdict(list)
    for index, (first, second) in enumerate(ordered):
        by_size[len(first), len(second)].append(index)
    p_values = np.empty(len(tests))
    for indices in by_size.values():
        sides = [np.array([ordered[index][side] for index in indices]) for side in (0, 1)]
        p_values[indices] = _permutation_p(
            sides, lambda first, _, axis: np.abs(first.sum(axis)).round(9), "independent"
        )
    return list(map(float, p_values))


def _permutation_p(
    samples: Sequence[Numbers],
    statistic: Callable[..., Numbers],
    kind: Literal["independent", "samples"],
) -> Numbers:
    """The share of arrangements whose statistic is at least that of the samples as they are."""
    from scipy.stats import permutation_test

    found = permutation_test(
        samples,
        statistic,
        permutation_type=kind,
        alternative="greater",
        n_resamples=RESAMPLES,
        batch=max(1, _NUMBERS_AT_ONCE // sum(sample.size for sample in samples)),
        vectorized=True,
        axis=-1,
        rng=np.random.default_rng(0),
    )
    return np.asarray(found.pvalue)


def friedman_test(values: Sequence[Sequence[float]]) -> Agreement:
    """`values` has a row for each task and a column for each method. The lowest ranks first."""
    from scipy.stats import binomtest, friedmanchisquare, rankdata

    ranks = rankdata(values, axis=1)
    tasks, methods = ranks.shape
    centred = ranks - (methods + 1) / 2
    mean_ranks = ranks.mean(axis=0).tolist()
    if not centred.any():
        return Agreement(mean_ranks, statistic=0, p=1, effect=0)

    def chi_squared(*columns: Numbers, axis: int) -> Numbers:
        spread = sum(column.sum(axis) ** 2 for column in columns)
        return np.asarray((methods - 1) * spread / (centred**2).sum())

    if methods == 2:  # It is then the sign test.
        first = centred[:, 0]
        p = binomtest(int(np.sum(first < 0)), int(np.sum(first != 0))).pvalue
    elif ranks.size >= MANY_RANKS:
        p = float(friedmanchisquare(*ranks.T).pvalue)
    else:
        p = float(_permutation_p(list(centred.T), chi_squared, "samples"))
    statistic = float(chi_squared(*centred.T, axis=0))
    return Agreement(mean_ranks, statistic, float(p), statistic / (tasks * (methods - 1)))


def least_p_of_seeds(seeds: int) -> float:
    """What two groups of this size give when they do not overlap."""
    return 2 / math.comb(2 * seeds, seeds)


def least_p_of_tasks(tasks: int, methods: int) -> float:
    """What Friedman's test gives when every task has the same order."""
    return math.exp((1 - tasks) * math.lgamma(methods + 1))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for testing several variants against one reference."""
    adjusted, highest = list(p_values), 0.0
    for rank, (p, index) in enumerate(sorted((p, index) for index, p in enumerate(p_values))):
        adjusted[index] = highest = max(highest, min(1.0, p * (len(p_values) - rank)))
    return adjusted


def p_text(p: float) -> str:
    """With a third digit where two would read as the level of significance itself."""
    digits = 3 if f"{p:.2g}" == str(SIGNIFICANT) else 2
    return "p < 0.001" if p < 0.001 else f"p = {p:.{digits}g}"
