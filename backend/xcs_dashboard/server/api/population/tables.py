"""Users' tables: preview a file, and upload it."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query
from pydantic import Field

from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.costly import CostlyRoute, TableFileDep, room_for_table
from xcs_dashboard.server.api.dependencies import (
    FILE_BODY,
    LabDep,
    UploadDep,
    changes_nothing,
)
from xcs_engine.tables.environment import Table
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.previewing import Preview, preview
from xcs_engine.tables.sheets.files.workbooks import sheet_names
from xcs_engine.tables.sheets.options import ColumnChoices, TableOptions

router = APIRouter(tags=["tables"], route_class=CostlyRoute)


class UploadedTable(Model):
    environment: Table = Field(description="For the `environment` of a run or an experiment.")
    notes: list[str]


@router.post("/tables/preview", openapi_extra=FILE_BODY)
@changes_nothing
def preview_table(file: TableFileDep, choices: Annotated[ColumnChoices, Query()]) -> Preview:
    """Say how a CSV, TSV or ARFF file, or a workbook, reads. Nothing is stored."""
    return preview(file, choices)


@router.post("/tables/sheets", openapi_extra=FILE_BODY)
@changes_nothing
def list_sheets(file: TableFileDep) -> list[str]:
    """The names of a workbook's sheets. Any other file has none."""
    return sheet_names(file)


@router.post("/tables", status_code=201, openapi_extra=FILE_BODY)
async def upload_table(
    lab: LabDep, file: UploadDep, options: Annotated[TableOptions, Query()]
) -> UploadedTable:
    """Store a file's rows, and return the environment that learns from them."""
    async with lab.turns.take(upload_table, None):
        await room_for_table(file)
        table = await to_thread.run_sync(prepare_table, file, options)
    await lab.put_table(table.data)
    return UploadedTable(environment=table.environment, notes=table.notes)
