"""A run's population by kind, counted on request by playing the run again.

The counts are kept, so a run that is watched is played again only once.
"""

import time
from typing import TYPE_CHECKING

from anyio import to_thread
from cachetools import LRUCache
from fastapi import APIRouter

from xcs_dashboard.schemas.runs import RunView
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep, RunDep, StateDep
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.states import replay
from xcs_engine.analysis.classifying.counting import KindCounts, KindCurve, count_kinds

if TYPE_CHECKING:
    from xcs_engine import Run

router = APIRouter(prefix="/runs/{run_id}", tags=["metrics"], route_class=CostlyRoute)

ANSWER_SECONDS = 1

_counted: LRUCache[str, dict[int, KindCounts]] = LRUCache(64)
_unfinished_replays: "LRUCache[object, Run]" = LRUCache(2)


@router.get("/kinds")
def get_kinds(state: StateDep) -> KindCounts:
    """The rules of each kind, now or `at` an earlier count."""
    return count_kinds(state)


@router.get("/kinds/curve")
async def get_kind_curve(lab: LabDep, run: RunDep) -> KindCurve:
    """The same at each point of the history. An answer holds what about a second more of counting
    has reached, so ask again while its `problems_done` is behind the run's."""
    latest = await to_thread.run_sync(count_kinds, await lab.state(run.id))
    stops = [at for at in await lab.history(run.id) if at < latest.problems_done]
    counted = _counted.setdefault(run.id, {})
    await _count_more(lab, run, [at for at in stops if at not in counted], counted)
    points = [counted[at] for at in stops if at in counted]
    return KindCurve.through([*points, latest] if len(points) == len(stops) else points)


async def _count_more(
    lab: Lab, run: RunView, stops: list[int], counted: dict[int, KindCounts]
) -> None:
    places = await lab.states.landmarks(lab.job_cache.job(run.id))
    deadline = time.monotonic() + ANSWER_SECONDS
    key = run.id, run.problems, run.spec.target_performance  # An older copy would end too soon.
    copy = _unfinished_replays.pop(key, None)
    for at in stops:
        nearest = max(place.problems_done for place in places if place.problems_done <= at)
        if copy and nearest <= copy.problems_done <= at:
            await to_thread.run_sync(replay, copy, at)
        else:
            copy = await to_thread.run_sync((await lab.state(run.id, at)).fork)
        counted[at] = await to_thread.run_sync(count_kinds, copy)
        if time.monotonic() > deadline:
            break
    if copy and (run.problems_done < run.problems or any(at not in counted for at in stops)):
        _unfinished_replays[key] = copy
