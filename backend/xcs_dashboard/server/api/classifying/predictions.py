"""Score a table's run on held-out rows, and predict new ones."""

from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from xcs_dashboard.experiments.exports.spreadsheets import MARK, to_csv
from xcs_dashboard.schemas.csv_text import as_fields, as_text, split_into_fields
from xcs_dashboard.schemas.runs import Count
from xcs_dashboard.server.api.classifying.rule_lists import SIZE_HELP, SizeQuery
from xcs_dashboard.server.api.costly import CostlyRoute, TableFileDep
from xcs_dashboard.server.api.dependencies import (
    FILE_BODY,
    RunDep,
    StateDep,
    changes_nothing,
)
from xcs_dashboard.server.api.downloads import download, json_in_pieces, moment_name
from xcs_engine.tables.explaining.reasons import DecidingRule
from xcs_engine.tables.predicting import (
    Answers,
    Confusion,
    Decider,
    Predictions,
    answer_sheet,
    confusion,
    predict_sheet,
    read_rows,
)
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.sheet import Sheet

ROWS_A_PIECE = 2048
SAVED_COLUMNS = ("line", "predicted", "rule", "rule_number", "doubts", "problems_done")

router = APIRouter(prefix="/runs", tags=["tables"], route_class=CostlyRoute)


class PredictionQuery(FileFormat):
    limit: int | None = Field(default=None, ge=1, description="Only the first rows.")
    at: int | None = Field(default=None, description="Use the rules as they were at this problem.")
    by: Decider = "population"
    size: Count | None = Field(default=None, description=SIZE_HELP)


Asked = Annotated[PredictionQuery, Query()]


@router.get("/{run_id}/confusion")
def get_confusion(state: StateDep, by: Decider = "population", size: SizeQuery = None) -> Confusion:
    """How a table's run classifies every held-out row."""
    return confusion(state, by, size)


@router.post("/{run_id}/predictions", response_model=Predictions, openapi_extra=FILE_BODY)
@changes_nothing
def predict_rows(state: StateDep, file: TableFileDep, query: Asked) -> Response:
    """Predict each row of a file, and give the rules that decided it."""
    found = predict_sheet(state, read_rows(state, file, query), query.limit, query.by, query.size)
    pieces = (found.rows[at : at + ROWS_A_PIECE] for at in range(0, len(found.rows), ROWS_A_PIECE))
    return json_in_pieces(found, "rows", pieces)


@router.post("/{run_id}/predictions.csv", response_class=Response, openapi_extra=FILE_BODY)
@changes_nothing
def download_predictions(
    run: RunDep, state: StateDep, file: TableFileDep, query: Asked
) -> Response:
    """Each row's answer and the weightiest rule behind it, and then the file's own columns."""
    sheet = read_rows(state, file, query)
    found = answer_sheet(state, sheet, query.limit, query.by, query.size, brief=True)
    decider = "" if found.size is None else f"list of {found.size}"
    name = f"{moment_name(run, state.problems_done)} {decider} predictions"
    return download(_saved(found, sheet, state.problems_done), name, "csv", "text/csv")


def _saved(found: Answers, sheet: Sheet, problems_done: int) -> Iterator[str]:
    own = (f"{name} (input)" if name in SAVED_COLUMNS else name for name in sheet.columns)
    yield MARK + to_csv([[*SAVED_COLUMNS, *map(as_text, own)]])
    columns = [
        map(str, sheet.lines.tolist()),
        as_fields(found.predicted),
        as_fields(_worded(rules[0]) if rules else "" for rules in found.rules),
        (str(rules[0].number or "") if rules else "" for rules in found.rules),
        as_fields(map("; ".join, map(found.doubts.of_row, range(len(found.predicted))))),
        repeat(str(problems_done)),
        *(chain.from_iterable(map(split_into_fields, it.blocks)) for it in sheet.columns.values()),
    ]
    lines = map(",".join, zip(*columns, strict=False))
    while piece := list(islice(lines, ROWS_A_PIECE)):
        yield "\r\n".join([*piece, ""])


def _worded(rule: DecidingRule) -> str:
    return f"{rule.condition} → {rule.formula}" if rule.formula else rule.condition
