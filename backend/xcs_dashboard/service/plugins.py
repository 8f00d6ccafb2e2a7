"""What the lab does where a run's plugin is missing or changed, or does not end."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from anyio import from_thread

from xcs_dashboard import limits
from xcs_dashboard.errors import ConflictError, InvalidError
from xcs_dashboard.store.runs import Record
from xcs_dashboard.workers.interrupting import call_while
from xcs_dashboard.workers.parcels import needs_parcel
from xcs_engine import RunSpec
from xcs_engine.errors import PluginError

_AFRESH = "With `plugins` null, the spec takes what is loaded now."

Result = TypeVar("Result")


def obstacle(spec: RunSpec) -> str | None:
    """Why this process cannot compute the run, if it cannot."""
    try:
        spec.check_plugins()
    except PluginError as error:
        return f"{error}."
    return None


def obstacles(records: Iterable[Record]) -> Iterator[str | None]:
    """The same for each run. A variant's seeds are alike, so only one's spec is read."""
    found: dict[tuple[str, str | None], str | None] = {}
    for record in records:
        run = record.summary
        key = run.group_id or run.id, run.variant
        if key not in found:
            found[key] = obstacle(record.details.spec)
        yield found[key]


def check_can_start(spec: RunSpec) -> None:
    if reason := obstacle(spec):
        raise InvalidError("plugins", f"{reason} {_AFRESH if spec.plugins else ''}".strip())


def check_can_go_on(*records: Record) -> None:
    if reason := next(filter(None, obstacles(records)), None):
        raise ConflictError(reason)


def advance_here(spec: RunSpec, work: Callable[[], Result]) -> Result:
    """For a thread of AnyIO's that advances a copy of a run for a few seconds."""
    if not needs_parcel(spec):
        return work()
    # An interrupt, which gives the line, gets its chance first.
    deadline = time.monotonic() + 1.5 * limits.MAX_PLUGIN_SECONDS

    def check() -> None:
        from_thread.check_cancelled()
        if time.monotonic() > deadline:
            raise ConflictError("This run's plugin took too long, and was given up.")

    return call_while(check, work)
