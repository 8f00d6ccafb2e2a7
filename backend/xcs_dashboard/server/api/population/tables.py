"""Users' tables: preview and upload a file, score a run on held-out rows, and predict new ones."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Literal

from anyio import to_thread
from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from xcs_dashboard.experiments.exports.spreadsheets import MARK, to_csv
from xcs_dashboard.schemas.csv_text import as_text
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.costly import PARSED_SIZE, CostlyRoute
from xcs_dashboard.server.api.dependencies import (
    FILE_BODY,
    LabDep,
    RunDep,
    StateDep,
    UploadDep,
    changes_nothing,
)
from xcs_dashboard.server.api.downloads import download, json_in_pieces, moment_name
from xcs_dashboard.service.turns import reserve
from xcs_engine.tables.environment import Table
from xcs_engine.tables.predicting import (
    Confusion,
    Prediction,
    Predictions,
    confusion,
    predict_sheet,
)
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets import values
from xcs_engine.tables.sheets.options import DecimalMark, FileFormat, TableOptions
from xcs_engine.tables.sheets.sheet import read_sheet

PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 80
ROWS_A_PIECE = 2000

router = APIRouter(tags=["tables"], route_class=CostlyRoute)


class ColumnPreview(Model):
    name: str
    kind: Literal["numeric", "categorical"]
    distinct: int
    missing: int
    useless: str | None = Field(description="Why the column will be left out.")
    problem: str | None = Field(description="What stands in the way of reading it as numbers.")
    can_be_class: bool
    values: list[str] = Field(description="The first rows.")


class Preview(Model):
    rows: int
    decimal: DecimalMark | None
    notes: list[str]
    columns: list[ColumnPreview]


class UploadedTable(Model):
    environment: Table = Field(description="For the `environment` of a run or an experiment.")
    notes: list[str]


class PredictionQuery(FileFormat):
    limit: int | None = Field(default=None, ge=1, description="Only the first rows.")
    at: int | None = Field(default=None, description="Use the rules as they were at this problem.")


@router.post("/tables/preview", openapi_extra=FILE_BODY)
@changes_nothing
def preview_table(file: UploadDep, file_format: Annotated[FileFormat, Query()]) -> Preview:
    """Say how a CSV or TSV file reads. Nothing is stored."""
    sheet = read_sheet(file, file_format)
    sheet = sheet.settle_decimal(sheet.columns)
    columns = []
    for name, cells in sheet.columns.items():
        survey = values.survey(sheet, name)
        repeats = not values.too_many_categories(survey.distinct, len(cells))
        first = [text[:PREVIEW_CHARACTERS] for text in cells[:PREVIEW_ROWS].tolist()]
        columns.append(
            ColumnPreview(
                name=name,
                kind="numeric" if isinstance(survey.content, values.Numbers) else "categorical",
                distinct=survey.distinct,
                missing=survey.missing,
                useless=survey.useless,
                problem=survey.problem,
                can_be_class=repeats and survey.distinct > 1,
                values=first,
            )
        )
    return Preview(rows=len(sheet.lines), decimal=sheet.decimal, notes=sheet.notes, columns=columns)


@router.post("/tables", status_code=201, openapi_extra=FILE_BODY)
async def upload_table(
    lab: LabDep, file: UploadDep, options: Annotated[TableOptions, Query()]
) -> UploadedTable:
    """Store a CSV or TSV file's rows, and return the environment that learns from them."""
    async with lab.turns.take(upload_table, None):
        await reserve(PARSED_SIZE * len(file))
        table = await to_thread.run_sync(prepare_table, file, options)
    await lab.put_table(table.data)
    return UploadedTable(environment=table.environment, notes=table.notes)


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
