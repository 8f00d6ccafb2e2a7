"""What an archive, a ZIP file, holds.

manifest.json                    `Manifest`
runs/<n>/run.json                `Entry`
runs/<n>/metrics.safetensors     the curves, a tensor for each column
runs/<n>/states/<problems>.xcs   engine states, without their curves
constants/<hash>                 tables that the runs learn from
"""

from pydantic import Field

from xcs_dashboard import limits
from xcs_dashboard.schemas.runs import Group, Model, Progress, RunDetails, RunSummary
from xcs_dashboard.store.states import MOST_KEPT

FORMAT_VERSION = 1
MANIFEST = "manifest.json"


class Header(Model):
    """The part of the manifest that every later format will keep."""

    format: int = Field(ge=1)


class Manifest(Header):
    group: Group | None
    runs: int = Field(ge=1, le=limits.MAX_QUEUED_RUNS)


class Entry(Model):
    summary: RunSummary
    details: RunDetails
    states: list[Progress] = Field(max_length=MOST_KEPT + 1)


def entry_name(place: int) -> str:
    return f"runs/{place}/run.json"


def metrics_name(place: int) -> str:
    return f"runs/{place}/metrics.safetensors"


def state_name(place: int, progress: Progress) -> str:
    return f"runs/{place}/states/{progress.problems_done}.xcs"


def table_name(key: str) -> str:
    return f"constants/{key}"
