"""Slows a run down so that it can be watched."""

import math

from xcs_dashboard.schemas.runs import RunSummary

TICK_SECONDS = 0.05
# A run that fell behind its pace makes up no more than this.
CATCH_UP_SECONDS = 2.0

# The automatic pace grows exponentially, because most of the learning comes early. It starts
# as if this share of the run were already done, and ends after AUTO_SECONDS.
AUTO_SECONDS = 30.0
AUTO_OFFSET = 0.01
AUTO_GROWTH = math.log(1 + 1 / AUTO_OFFSET) / AUTO_SECONDS


def rate_of(run: RunSummary) -> float | None:
    """The explore problems a second that the run should do now, or None for flat out."""
    if run.pace == "auto":
        return max(1.0, AUTO_GROWTH * (run.problems_done + AUTO_OFFSET * run.problems))
    return run.pace


def seconds_left(run: RunSummary, fastest_rate: float) -> float:
    """The time that the run still needs, at its pace or as fast as the workers allow."""
    problems_left = run.problems - run.problems_done
    if run.pace == "auto":
        offset = AUTO_OFFSET * run.problems
        paced = math.log((run.problems + offset) / (run.problems_done + offset)) / AUTO_GROWTH
    else:
        paced = problems_left / (run.pace or math.inf)
    return max(paced, problems_left / fastest_rate)


class Metronome:
    """Counts the problems that a paced run has earned as time passes."""

    def __init__(self, spent_until: float) -> None:
        self._spent_until = spent_until

    def due(self, rate: float) -> float:
        return self._spent_until + max(TICK_SECONDS, 1 / rate)

    def earned(self, rate: float, now: float) -> int:
        self._spent_until = max(self._spent_until, now - max(CATCH_UP_SECONDS, 1 / rate))
        return max(1, int((now - self._spent_until) * rate))

    def postpone(self, seconds: float) -> None:
        self._spent_until += seconds

    def spend(self, rate: float, problems: int) -> None:
        self._spent_until += problems / rate
