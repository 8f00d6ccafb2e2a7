"""Tabular Q-learning on a woods run's map, to draw beside XCS."""

import asyncio
from functools import lru_cache

from fastapi import APIRouter
from pydantic import Field

import xcs_engine
from xcs_dashboard.api.dependencies import LabDep, RunDep
from xcs_dashboard.downsampling import downsample
from xcs_dashboard.errors import ConflictError
from xcs_dashboard.models import Model
from xcs_engine import RunSpec
from xcs_engine.environments.woods import Woods

router = APIRouter(prefix="/runs/{run_id}", tags=["woods"])

# The most steps that the animat could take, which bounds the work of one request to seconds.
MOST_STEPS = 10_000_000
MOST_POINTS = 2000


class Baseline(Model):
    table_size: int = Field(description="Distinct inputs times actions.")
    problems_done: int = Field(description="Fewer than the run's, where that would take long.")
    metrics: dict[str, list[float]] = Field(
        description="`problems`, `performance`, `error`, and the entries in use as "
        "`macroclassifiers`."
    )


@router.get("/baseline")
async def get_baseline(lab: LabDep, run: RunDep) -> Baseline:
    """A run of the `q_learning` preset with this run's map, seed, β, γ and length."""
    spec = run.spec
    if not isinstance(spec.environment, Woods):
        raise ConflictError("Only a run in the woods has a Q-learning baseline.")
    problems = min(spec.problems, MOST_STEPS // (2 * spec.environment.max_steps))
    # A baseline that is cut short picks its own spacing, or it might have no point at all.
    spacing = {"record_every", "window"} if problems == spec.problems else set()
    baseline = RunSpec.model_validate(
        spec.model_dump(include={"environment", "seed", *spacing})
        | {
            "preset": "q_learning",
            "params": spec.params.model_dump(include={"beta", "gamma"}),
            "problems": problems,
        }
    )
    await lab.states.load_engine()
    return await asyncio.to_thread(_learn, baseline)


@lru_cache(maxsize=32)
def _learn(spec: RunSpec) -> Baseline:
    run = xcs_engine.Run(spec)
    run.finish()
    metrics = run.metrics()
    names = ("problems", "performance", "error", "macroclassifiers")
    thinned = downsample({name: metrics[name] for name in names}, MOST_POINTS)
    return Baseline(
        table_size=spec.environment.table_size(),
        problems_done=run.problems_done,
        metrics={name: values.tolist() for name, values in thinned.items()},
    )
