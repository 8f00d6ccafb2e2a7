"""A run's curves, whole or thinned for drawing."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import AfterValidator
from pydantic_core import to_json

from xcs_dashboard.api.dependencies import LabDep
from xcs_dashboard.columns import Columns
from xcs_dashboard.downsampling import downsample
from xcs_dashboard.models import Count
from xcs_engine.errors import suggest
from xcs_engine.limits import MAX_POINTS
from xcs_engine.snapshot import METRICS

router = APIRouter(prefix="/runs/{run_id}", tags=["metrics"])


def _known(name: str) -> str:
    if name not in METRICS:
        raise ValueError(f"Unknown column. {suggest(name, METRICS)}")
    return name


Names = Annotated[
    list[Annotated[str, AfterValidator(_known)]] | None,
    Query(max_length=50, description="Only these columns, and `problems`."),
]
After = Annotated[Count | None, Query(description="Only points past this many problems.")]
MaxPoints = Annotated[
    int | None,
    Query(ge=2, le=MAX_POINTS, description="Thin to this many points, keeping highs and lows."),
]

# Encoding holds the interpreter's lock, so a long column goes in pieces that let requests in.
VALUES_A_PIECE = 20_000


def encode(points: Columns) -> bytes:
    members = []
    for name, values in points.items():
        pieces = (
            to_json(values[start : start + VALUES_A_PIECE].tolist(), inf_nan_mode="null")[1:-1]
            for start in range(0, len(values), VALUES_A_PIECE)
        )
        members.append(b"%s:[%s]" % (to_json(name), b",".join(pieces)))
    return b"{%s}" % b",".join(members)


@router.get("/metrics", response_model=dict[str, list[float]])
async def get_metrics(
    lab: LabDep,
    run_id: str,
    columns: Names = None,
    after: After = None,
    until: Annotated[Count | None, Query(description="Only points up to this many.")] = None,
    max_points: MaxPoints = None,
) -> Response:
    points = await lab.metrics(run_id, columns, after, until)

    def render() -> bytes:
        return encode(downsample(points, max_points) if max_points else points)

    return Response(await asyncio.to_thread(render), media_type="application/json")
