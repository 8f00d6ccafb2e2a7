"""A run's rules: the table, one rule, the picture, compaction, and population files."""

import asyncio
from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

import xcs_engine
from xcs_dashboard import limits
from xcs_dashboard.errors import NotFoundError, TooLargeError
from xcs_dashboard.schemas.runs import Count, Pace, RunView
from xcs_dashboard.server.access.guard import MAX_BODY_BYTES
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import FILE_BODY, LabDep, RunDep, StateDep
from xcs_dashboard.server.api.downloads import download, json_in_pieces, moment_name, search_name
from xcs_engine import analysis
from xcs_engine.analysis.compacting.compaction import Compaction
from xcs_engine.analysis.explanation import Explanation
from xcs_engine.analysis.population_picture import Picture
from xcs_engine.analysis.probing import Probe
from xcs_engine.analysis.rule_files.writing import FileKind, population_file
from xcs_engine.analysis.searching.pages import DEFAULT_SORT, RulePage, page_of

MAX_PAGE = 10_000

router = APIRouter(prefix="/runs", tags=["population"], route_class=CostlyRoute)

Search = Annotated[
    str,
    Query(
        description="Terms that must all hold, such as `01#*** action=1 is:accurate`.",
        max_length=20_000,
    ),
]
Sort = Annotated[
    str, Query(description="Columns such as `action,-prediction`; `-` descends.", max_length=500)
]


@router.get("/{run_id}/population", response_model=RulePage)
def search_population(
    state: StateDep,
    q: Search = "",
    sort: Sort = DEFAULT_SORT,
    offset: Count = 0,
    limit: Annotated[int, Query(ge=0, le=MAX_PAGE)] = 100,
    fold: Annotated[bool, Query(description="List rules that read the same only once.")] = False,
    rule: Annotated[Count | None, Query(description="Give this rule's `position`.")] = None,
) -> Response:
    page, rules = page_of(state, q, sort, offset, limit, fold, rule)
    return json_in_pieces(page, "rules", (block.describe() for block in rules.blocks()))


@router.get("/{run_id}/population/picture")
def draw_population(state: StateDep, rule: Count | None = None) -> Picture:
    """Rules by input positions, weighted by numerosity."""
    return analysis.picture(state, rule)


@router.get("/{run_id}/population/compaction")
def compact_population(state: StateDep) -> Compaction:
    """A small cover, and its performance beside the whole population's. The run is not changed."""
    return analysis.compact(state)


@router.get(
    "/{run_id}/population/export",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}, "application/json": {}}}},
)
def export_population(
    run: RunDep,
    state: StateDep,
    format: FileKind = "json",
    q: Search = "",
    sort: Sort = DEFAULT_SORT,
    compact: bool = False,
) -> Response:
    """The rules that pass `q`, or those of the small cover, as a file that can start a run."""
    media_type = {"csv": "text/csv", "json": "application/json"}[format]
    content = _readable(population_file(state, format, q, sort, compact))
    name = f"{moment_name(run, state.problems_done)} {'compacted' * compact} rules {search_name(q)}"
    return download(content, name, format, media_type)


def _readable(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Refuse to give out a file that would be too large to take back."""
    size = 0
    for piece in pieces:
        size += len(piece)
        if size > limits.MAX_RULES_FILE_BYTES:
            raise TooLargeError(
                f"These rules take over {limits.MAX_RULES_FILE_BYTES // 2**30} GiB, so no run "
                "could start from them. Narrow the search, or export the whole run."
            )
        yield piece


@router.get("/{run_id}/rules/{rule_id}")
def explain_rule(state: StateDep, rule_id: Count) -> Explanation:
    try:
        return analysis.explain(state, rule_id)
    except KeyError:
        raise NotFoundError(f"Rule {rule_id} is not in the population.") from None


@router.get("/{run_id}/probe")
def probe_population(state: StateDep, input: str) -> Probe:
    """The match set and the answer for one input of a Boolean task."""
    return analysis.probe(state, input)


@router.post("/from-population", status_code=201, openapi_extra=FILE_BODY)
async def start_from_population(
    lab: LabDep,
    request: Request,
    spec: Annotated[str | None, Query(description="JSON, in place of the file's own spec.")] = None,
    pace: Pace = None,
    paused: bool = False,
) -> RunView:
    """Start a run at problem 0 with the rules of a CSV or JSON file."""
    request.scope[MAX_BODY_BYTES] = limits.MAX_RULES_FILE_BYTES
    file = await request.body()
    resolved, population = await asyncio.to_thread(analysis.read_population, file, spec)
    data_hash = resolved.environment.data_hash()
    data = await lab.table(data_hash) if data_hash else None
    await lab.states.load_engine()
    start = await asyncio.to_thread(
        lambda: xcs_engine.Run.from_population(resolved, population, data)
    )
    return await lab.create(resolved, pace, start, paused)
