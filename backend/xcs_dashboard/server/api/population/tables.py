"""Users' tables: preview a file, and upload it."""

from typing import Annotated, Literal

from anyio import to_thread
from fastapi import APIRouter, Query
from pydantic import Field

from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.costly import PARSED_SIZE, CostlyRoute
from xcs_dashboard.server.api.dependencies import (
    FILE_BODY,
    LabDep,
    UploadDep,
    changes_nothing,
)
from xcs_dashboard.service.turns import reserve
from xcs_engine.tables.environment import Table
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets import values
from xcs_engine.tables.sheets.options import DecimalMark, FileFormat, TableOptions
from xcs_engine.tables.sheets.sheet import read_sheet

PREVIEW_ROWS = 8
PREVIEW_CHARACTERS = 80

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
