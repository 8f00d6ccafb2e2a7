"""Which results are tested against which: variants within a task, and methods across tasks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from pydantic import Field

from xcs_dashboard.experiments.results import significance
from xcs_dashboard.experiments.results.rows import MAIN_COLUMNS, Cell, Summary
from xcs_dashboard.experiments.results.seeds import direction
from xcs_dashboard.experiments.results.significance import SIGNIFICANT, Difference
from xcs_dashboard.schemas.runs import Model

Task = list[Summary]
Pair = tuple[Summary, Summary]
"""A variant and its reference."""

# A page asks for the same tests again and again.
_remember = lru_cache(32)
_log_rank_tests = _remember(significance.log_rank_tests)
_rank_sum_tests = _remember(significance.rank_sum_tests)
_friedman_test = _remember(significance.friedman_test)


class Ranking(Model):
    """The methods' order in one column of the table, over the tasks."""

    column: str
    tasks: int
    mean_ranks: dict[str, float] = Field(description="By method. 1 is the best on every task.")
    statistic: float = Field(description="Friedman's χ².")
    p: float
    effect: float = Field(description="Kendall's W: 1 if every task gives the same order.")


def rivals(task: Task) -> Task:
    """Those of a task's variants that can be tested against each other."""
    found = [each for each in task if each.row.seeds > 1]
    return found if len(found) > 1 else []


def has_ended(task: Task) -> bool:
    """Before that, the seeds that are ahead are not a fair sample."""
    return not any(each.row.unfinished for each in task)


def add_tests(tasks: Sequence[Task], method: str | None) -> None:
    """Test each variant against its task's variant of this method, or else its task's first."""
    pairs = []
    for task in filter(None, map(rivals, tasks)):
        reference = next((each for each in task if each.row.method == method), task[0])
        others = [each for each in task if each is not reference]
        for each in others:
            each.row.against = reference.row.name
        if has_ended(task):
            pairs += [(each, reference) for each in others]

    _note(pairs, "problems", _log_rank_tests(tuple(map(_arrivals, pairs))))
    for column in dict.fromkeys(column for each, _ in pairs for column in each.finals):
        finals = (tuple(side.finals.get(column, ()) for side in pair) for pair in pairs)
        _note(pairs, column, _rank_sum_tests(tuple(finals)))


def _arrivals(pair: Pair) -> tuple[significance.Arrivals, ...]:
    """Only as far as both were watched, or the longer runs would seem to differ for that alone."""
    length = min(side.variant.spec.problems for side in pair)
    return tuple(tuple(arrival.within(length) for arrival in side.arrivals) for side in pair)


def _note(pairs: list[Pair], column: str, differences: list[Difference | None]) -> None:
    by_task: dict[str, list[tuple[Cell, Difference]]] = defaultdict(list)
    for (each, _), difference in zip(pairs, differences, strict=True):
        if difference and (cell := each.row.cells[column]):
            by_task[each.row.task].append((cell, difference))
    for tested in by_task.values():
        corrected = significance.holm([difference.p for _, difference in tested])
        for (cell, difference), p in zip(tested, corrected, strict=True):
            cell.uncorrected_p, cell.effect = difference
            cell.p, cell.significant, cell.p_text = p, p < SIGNIFICANT, significance.p_text(p)


def rankings_of(tasks: Sequence[Task]) -> list[Ranking]:
    """Of the methods that are on every task with more than one, once all of those have ended."""
    own = ([each for each in task if not each.variant.overlaid] for task in tasks)
    contests = [{each.row.method: each for each in task} for task in own if len(task) > 1]
    if len(contests) < 2 or not all(has_ended(list(each.values())) for each in contests):
        return []
    methods = [method for method in contests[0] if all(method in each for each in contests)]
    rankings = []
    for column in MAIN_COLUMNS:
        losses = (tuple(_loss(each[method], column) for method in methods) for each in contests)
        complete = tuple(task for task in losses if not any(map(math.isnan, task)))
        if len(methods) > 1 and len(complete) > 1:
            found = _friedman_test(complete)
            rankings.append(
                Ranking(
                    column=column,
                    tasks=len(complete),
                    mean_ranks=dict(zip(methods, found.mean_ranks, strict=True)),
                    statistic=found.statistic,
                    p=found.p,
                    effect=found.effect,
                )
            )
    return rankings


def _loss(summary: Summary, column: str) -> float:
    """Lower is better. A median that is only a bound ranks last, and NaN stands for no value."""
    cell = summary.row.cells.get(column)
    if cell is None:
        return math.nan
    if cell.lower_bound:
        return math.inf
    # Equal means must tie, in whatever order their terms were summed.
    signs = {"performance": -direction(summary.variant), "balanced_accuracy": -1}
    return round(cell.value, 9) * signs.get(column, 1)
