"""Which earlier populations of a run can be shown.

A run repeats bit for bit, so any problem count is reached by going on from the stored state
before it. That holds only where this engine and platform computed the stretch in between.
"""

from collections.abc import Sequence
from itertools import pairwise

from xcs_dashboard import limits
from xcs_dashboard.errors import InvalidError
from xcs_dashboard.schemas.runs import Progress
from xcs_dashboard.store.runs import Record
from xcs_engine.version import repeats_here

EVEN_STOPS = 100
SLIDER_REPLAY_SECONDS = 2.5


def landmarks(record: Record, stored: Sequence[Progress]) -> list[Progress]:
    """The places that need no replay, in order: the start, each stored state and the present."""
    run = record.summary
    places = {progress.problems_done: progress for progress in (*stored, run.progress())}
    if record.details.from_spec:
        places[0] = Progress(engine_version=run.engine_version, platform=run.platform)
    return [places[problems] for problems in sorted(places) if problems <= run.problems_done]


def slider_stops(places: Sequence[Progress], problems: int) -> list[int]:
    """Round problem counts that are quick to reach, closer together early in the run."""
    ladder = [first * 10**power for power in range(13) for first in (1, 2, 5)]
    step = next(rung for rung in ladder if rung * EVEN_STOPS >= problems)
    rounds = {*(rung for rung in ladder if rung < step), *range(step, problems, step)}
    stops = {places[0].problems_done, places[-1].problems_done}
    for before, after in pairwise(places):
        within = {at for at in rounds if before.problems_done <= at < after.problems_done}
        quick = {at for at in within if _replay_seconds(before, after, at) <= SLIDER_REPLAY_SECONDS}
        stops |= quick if quick == within else {*quick, before.problems_done, after.problems_done}
    return sorted(stops)


def check_reachable(places: Sequence[Progress], at: int) -> None:
    first, last = places[0].problems_done, places[-1].problems_done
    if not first <= at <= last:
        raise InvalidError("at", f"This run's populations go from {first:,} to {last:,} problems.")
    for before, after in pairwise(places):
        within = before.problems_done <= at < after.problems_done
        if within and _replay_seconds(before, after, at) > limits.MAX_REPLAY_SECONDS:
            raise InvalidError(
                "at",
                f"The population at {at:,} problems is not kept. The nearest are at "
                f"{before.problems_done:,} and {after.problems_done:,}.",
            )


def _replay_seconds(before: Progress, after: Progress, at: int) -> float:
    if at == before.problems_done:
        return 0
    if not repeats_here(after.engine_version, after.platform):
        return float("inf")
    share = (at - before.problems_done) / (after.problems_done - before.problems_done)
    return share * (after.compute_seconds - before.compute_seconds)
