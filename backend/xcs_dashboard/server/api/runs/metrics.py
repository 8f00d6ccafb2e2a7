"""A run's curves, whole or thinned for drawing."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from xcs_dashboard.columns import Columns, only
from xcs_dashboard.errors import InvalidError
from xcs_dashboard.schemas.runs import Count, RunView
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep
from xcs_dashboard.service.turns import reserve
from xcs_engine.errors import suggest
from xcs_engine.limits import MAX_POINTS
from xcs_engine.spec.point import COLUMNS

router = APIRouter(prefix="/runs/{run_id}", tags=["metrics"], route_class=CostlyRoute)


Names = Annotated[
    list[str] | None, Query(max_length=50, description="Only these columns, and `problems`.")
]
After = Annotated[Count | None, Query(description="Only points past this many problems.")]
MaxPoints = Annotated[
    int | None,
    Query(ge=2, le=MAX_POINTS, description="Thin to this many points, keeping highs and lows."),
]

VALUES_A_PIECE = 20_000
BYTES_A_VALUE = 16  # as it is read from the store, and in its column


def check_names(run: RunView, names: list[str] | None) -> None:
    known = [*COLUMNS, *run.spec.params.metrics]
    for place, name in enumerate(names or ()):
        if name not in known:
            raise InvalidError(f"columns.{place}", f"Unknown column. {suggest(name, known)}")


def points_size(
    run: RunView, names: list[str] | None, after: int | None = None, until: int | None = None
) -> int:
    """The memory that it takes to read these points."""
    span = min(run.problems_done, until or run.problems_done) - (after or 0)
    columns = len(COLUMNS) + len(run.spec.params.metrics) if names is None else 1 + len(names)
    return BYTES_A_VALUE * columns * span // run.spec.record_every


def encoded(points: Columns) -> Iterator[bytes]:
    """The columns as JSON, in pieces: millions of points make hundreds of megabytes."""
    opening = b"{"
    for name, values in points.items():
        opening += to_json(name) + b":["
        for start in range(0, max(1, len(values)), VALUES_A_PIECE):
            piece = to_json(values[start : start + VALUES_A_PIECE].tolist(), inf_nan_mode="null")
            yield opening + piece[1:-1]
            opening = b","
        opening = b"],"
    yield b"]}"


@router.get("/metrics", response_model=dict[str, list[float]])
async def get_metrics(
    lab: LabDep,
    run_id: str,
    columns: Names = None,
    after: After = None,
    until: Annotated[Count | None, Query(description="Only points up to this many.")] = None,
    max_points: MaxPoints = None,
) -> Response:
    run = await lab.get(run_id)
    check_names(run, columns)
    await reserve(points_size(run, columns, after, until))
    points = await lab.metrics(run_id, columns, after, until, max_points)
    if not len(points["problems"]):  # Then the store cannot tell which metrics the run adds.
        points = only(points | dict.fromkeys(run.spec.params.metrics, np.empty(0)), columns)
    if len(points["problems"]) < VALUES_A_PIECE // 4:
        return Response(b"".join(encoded(points)), media_type="application/json")
    return StreamingResponse(encoded(points), media_type="application/json")
