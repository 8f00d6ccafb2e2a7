"""Score a table's run on held-out rows, and predict new ones."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from xcs_dashboard.experiments.exports.spreadsheets import MARK, to_csv
from xcs_dashboard.schemas.csv_text import as_text
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import (
    FILE_BODY,
    RunDep,
    StateDep,
    UploadDep,
    changes_nothing,
)
from xcs_dashboard.server.api.downloads import download, json_in_pieces, moment_name
from xcs_engine.tables.predicting import (
    Confusion,
    Prediction,
    Predictions,
    confusion,
    predict_sheet,
)
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.sheet import read_sheet

ROWS_A_PIECE = 2000

router = APIRouter(tags=["tables"], route_class=CostlyRoute)


class PredictionQuery(FileFormat):
    limit: int | None = Field(default=None, ge=1, description="Only the first rows.")
    at: int | None = Field(default=None, description="Use the rules as they were at this problem.")


@router.get("/runs/{run_id}/confusion")
def get_confusion(state: StateDep) -> Confusion:
    """How a table's run classifies every held-out row."""
    return confusion(state)


def _predictions(
    state: StateDep, file: UploadDep, query: Annotated[PredictionQuery, Query()]
) -> Predictions:
    return predict_sheet(state, read_sheet(file, query), query.limit)


PredictionsDep = Annotated[Predictions, Depends(_predictions)]


def _blocks(rows: list[Prediction]) -> Iterator[list[Prediction]]:
    return (rows[start : start + ROWS_A_PIECE] for start in range(0, len(rows), ROWS_A_PIECE))


@router.post("/runs/{run_id}/predictions", response_model=Predictions, openapi_extra=FILE_BODY)
@changes_nothing
def predict_rows(predictions: PredictionsDep) -> Response:
    """Classify each row of a CSV or TSV file, and give the rules that decided it."""
    return json_in_pieces(predictions, "rows", _blocks(predictions.rows))


@router.post("/runs/{run_id}/predictions.csv", response_class=Response, openapi_extra=FILE_BODY)
@changes_nothing
def download_predictions(run: RunDep, state: StateDep, predictions: PredictionsDep) -> Response:
    """Each row's line in the file, its class, and the weightiest rule behind it."""
    rows = (
        (row.line, as_text(row.predicted), as_text(row.rules[0].condition) if row.rules else "")
        for row in predictions.rows
    )
    text = MARK + to_csv(chain([("line", "predicted", "rule")], rows))
    return download(text, f"{moment_name(run, state.problems_done)} predictions", "csv", "text/csv")
