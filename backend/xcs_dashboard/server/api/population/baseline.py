"""Tabular Q-learning on a run's multi-step task, to draw beside XCS."""

from dataclasses import replace

import numpy as np
from anyio import from_thread, to_thread
from cachetools import LRUCache
from fastapi import APIRouter
from pydantic import Field

import xcs_engine
from xcs_dashboard.downsampling import downsample
from xcs_dashboard.errors import ConflictError, InvalidError
from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep, RunDep
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.states import BURST_SECONDS
from xcs_dashboard.service.turns import reserve
from xcs_engine import RunSpec
from xcs_engine.spec.point import POINT

router = APIRouter(prefix="/runs/{run_id}", tags=["woods"], route_class=CostlyRoute)

# The most steps that the animat could take, which bounds the work of one request to seconds.
MOST_STEPS = 10_000_000
MOST_POINTS = 2000
# The bytes of a point, with the copies that reading the curves makes.
METRICS_SIZE = 3 * POINT.itemsize


class Baseline(Model):
    table_size: int = Field(description="Distinct inputs times actions.")
    problems_done: int = Field(description="Fewer than the run's, where that would take long.")
    metrics: dict[str, list[float]] = Field(
        description="`problems`, `performance`, `error`, and the entries in use as "
        "`macroclassifiers`."
    )


_learned: LRUCache[str, Baseline] = LRUCache(32)


@router.get("/baseline")
async def get_baseline(lab: LabDep, run: RunDep) -> Baseline:
    """A run of the `q_learning` preset with this run's task, seed, β, γ and length."""
    return await _learn_once(lab, _spec_of(run.spec))


async def with_baseline(lab: Lab, comparison: Comparison) -> Comparison:
    """A comparison of one run, with Q-learning beside that run."""
    if [len(variant.runs) for variant in comparison.variants] != [1]:
        raise InvalidError("baseline", "Q-learning can be drawn beside only a single run")
    (variant,) = comparison.variants
    (run,) = variant.runs
    spec = _spec_of(variant.spec)
    learned = await _learn_once(lab, spec)
    # As on the page, it goes only as far as the run has come.
    reach = min(learned.problems_done, run.problems_done)
    rival = run.model_copy(update={"id": "baseline", "problems_done": reach})
    points = {
        run.id: await lab.metrics(run.id),
        rival.id: {name: np.array(values) for name, values in learned.metrics.items()},
    }
    beside = replace(variant, name="Q-learning", spec=spec, runs=[rival])
    return Comparison(points, comparison.name, [variant, beside])


def _spec_of(spec: RunSpec) -> RunSpec:
    if "baseline" not in spec.environment.views():
        raise ConflictError("Only a multi-step task of bits, such as the woods, has a baseline.")
    problems = min(spec.problems, MOST_STEPS // (2 * spec.environment.step_limit()))
    # A baseline that is cut short picks its own spacing, or it might have no point at all.
    spacing = {"record_every", "window"} if problems == spec.problems else set()
    return RunSpec.model_validate(
        spec.model_dump(include={"environment", "seed", *spacing})
        | {
            "preset": "q_learning",
            "params": spec.params.model_dump(include={"beta", "gamma"}),
            "problems": problems,
        }
    )


async def _learn_once(lab: Lab, baseline: RunSpec) -> Baseline:
    key = baseline.model_dump_json()
    if key not in _learned:
        await lab.states.load_engine()
        await reserve(METRICS_SIZE * baseline.problems // baseline.record_every)
        _learned[key] = await to_thread.run_sync(_learn, baseline)
    return _learned[key]


def _learn(spec: RunSpec) -> Baseline:
    run = xcs_engine.Run(spec)
    while not run.finished:
        from_thread.check_cancelled()
        run.advance_for(BURST_SECONDS)
    metrics = run.metrics()
    names = ("problems", "performance", "error", "macroclassifiers")
    thinned = downsample({name: metrics[name] for name in names}, MOST_POINTS)
    return Baseline(
        table_size=spec.environment.table_size(),
        problems_done=run.problems_done,
        metrics={name: values.tolist() for name, values in thinned.items()},
    )
