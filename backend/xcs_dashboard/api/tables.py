"""Users' tables: preview and upload a file, score a run on held-out rows, and predict new ones."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field

from xcs_dashboard.api.dependencies import (
    FILE_BODY,
    LabDep,
    RunDep,
    StateDep,
    UploadDep,
    changes_nothing,
    download,
)
from xcs_dashboard.errors import InvalidError
from xcs_dashboard.experiments.spreadsheets import as_text, to_csv
from xcs_dashboard.models import Model
from xcs_engine.environments.table import Table
from xcs_engine.sheets import values
from xcs_engine.sheets.limits import TableError
from xcs_engine.sheets.options import DecimalMark, FileFormat, TableOptions
from xcs_engine.sheets.sheet import read_sheet
from xcs_engine.tables.predicting import Confusion, Predictions, confusion, predict_sheet
from xcs_engine.tables.preparing import prepare_table

PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 80

# Reading a large file takes several hundred megabytes, so files are read one at a time.
_reader = asyncio.Lock()


async def _refuse_bad_tables() -> AsyncIterator[None]:
    try:
        yield
    except TableError as error:
        raise InvalidError("file", str(error)) from error


router = APIRouter(tags=["tables"], dependencies=[Depends(_refuse_bad_tables)])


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
async def preview_table(file: UploadDep, file_format: Annotated[FileFormat, Query()]) -> Preview:
    """Say how a CSV or TSV file reads. Nothing is stored."""
    async with _reader:
        return await asyncio.to_thread(_preview, file, file_format)


def _preview(file: bytes, file_format: FileFormat) -> Preview:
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
    async with _reader:
        table = await asyncio.to_thread(prepare_table, file, options)
    await lab.put_constant(table.data)
    return UploadedTable(environment=table.environment, notes=table.notes)


@router.get("/runs/{run_id}/confusion")
def get_confusion(state: StateDep) -> Confusion:
    """How a table's run classifies every held-out row."""
    return confusion(state)


@router.post("/runs/{run_id}/predictions", openapi_extra=FILE_BODY)
@changes_nothing
async def predict_rows(
    state: StateDep, file: UploadDep, query: Annotated[PredictionQuery, Query()]
) -> Predictions:
    """Classify each row of a CSV or TSV file, and give the rules that decided it."""
    async with _reader:
        sheet = await asyncio.to_thread(read_sheet, file, query)
    return await asyncio.to_thread(predict_sheet, state, sheet, query.limit)


@router.post("/runs/{run_id}/predictions.csv", response_class=Response, openapi_extra=FILE_BODY)
@changes_nothing
async def download_predictions(
    run: RunDep, state: StateDep, file: UploadDep, query: Annotated[PredictionQuery, Query()]
) -> Response:
    """Each row's line in the file, its class, and the weightiest rule behind it."""
    predictions = await predict_rows(state, file, query)
    rows = (
        (row.line, as_text(row.predicted), as_text(row.rules[0].condition) if row.rules else "")
        for row in predictions.rows
    )
    text = await asyncio.to_thread(lambda: to_csv([("line", "predicted", "rule"), *rows]))
    # Without a byte-order mark, Excel garbles ≤ and any accent.
    return download(text.encode("utf-8-sig"), f"{run.name} predictions", "csv", "text/csv")
