"""A table's run as a short ordered list of rules."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from xcs_dashboard.experiments.exports.spreadsheets import MARK, to_csv
from xcs_dashboard.schemas.csv_text import as_text
from xcs_dashboard.schemas.runs import Count
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import RunDep, StateDep
from xcs_dashboard.server.api.downloads import download, moment_name
from xcs_engine.tables.lists.report import RuleList, rule_list

SIZE_HELP = "The most rules before the list's default. Left out, cross-validation chooses."
SizeQuery = Annotated[Count | None, Query(description=SIZE_HELP)]

router = APIRouter(prefix="/runs", tags=["tables"], route_class=CostlyRoute)


@router.get("/{run_id}/rule-list")
def get_rule_list(state: StateDep, size: SizeQuery = None) -> RuleList:
    """The list, its scores, the other sizes on offer, and the columns that matter."""
    return rule_list(state, size)


@router.get(
    "/{run_id}/rule-list/export",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}, "text/plain": {}}}},
)
def export_rule_list(
    run: RunDep, state: StateDep, format: Literal["txt", "csv"] = "txt", size: SizeQuery = None
) -> Response:
    found = rule_list(state, size)
    name = f"{moment_name(run, found.problems_done)} list of {found.size}"
    if format == "txt":
        return download(found.text(), name, format, "text/plain")
    rows = "held_out" if found.held_out else "training"
    header = ("number", "condition", "class", "support", f"{rows}_rows", f"{rows}_precision")
    lines = (
        (n, as_text(r.condition), as_text(r.predicted), r.support, r.tested, r.precision)
        for n, r in enumerate(found.rules, 1)
    )
    return download(MARK + to_csv([header, *lines]), name, format, "text/csv")
