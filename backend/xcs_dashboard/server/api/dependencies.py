"""What handlers ask for by annotation."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from fastapi import Depends, Query, Request
from starlette.requests import HTTPConnection
from starlette.types import Scope

from xcs_dashboard import limits
from xcs_dashboard.errors import ForbiddenError
from xcs_dashboard.schemas.runs import Count, RunView
from xcs_dashboard.server.access.guard import MAX_BODY_BYTES, READ_ONLY
from xcs_dashboard.service.lab import Lab

if TYPE_CHECKING:
    from xcs_engine import Run
else:
    Run = Any  # Importing the real class loads Numba, which would hold up the first page.

Handler = TypeVar("Handler", bound=Callable[..., Any])

# In place of an experiment's id, for runs that are compared without one.
OVERLAY = "overlay"
# For `openapi_extra`, since FastAPI cannot tell that a handler reads its body as a file.
FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

_harmless: set[Callable[..., Any]] = set()


def changes_nothing(handler: Handler) -> Handler:
    """Let read-only links call this handler although its method is not GET."""
    _harmless.add(handler)
    return handler


def only_reads(scope: Scope) -> bool:
    return scope.get("method", "GET") in ("GET", "HEAD") or scope["endpoint"] in _harmless


async def check_permission(connection: HTTPConnection) -> None:
    if connection.scope.get(READ_ONLY) and not only_reads(connection.scope):
        raise ForbiddenError("This link is read-only.")


async def _lab(connection: HTTPConnection) -> Lab:
    lab: Lab = connection.app.state.lab
    return lab


LabDep = Annotated[Lab, Depends(_lab)]


async def _run(lab: LabDep, run_id: str) -> RunView:
    return await lab.get(run_id)


async def _state(
    lab: LabDep,
    run_id: str,
    at: Annotated[
        Count | None, Query(description="Look at the run as it was after this many problems.")
    ] = None,
) -> Run:
    return await lab.state(run_id, at)


async def _upload(request: Request) -> bytes:
    request.scope[MAX_BODY_BYTES] = limits.MAX_UPLOAD_BYTES
    return await request.body()


RunDep = Annotated[RunView, Depends(_run)]
StateDep = Annotated[Run, Depends(_state)]
UploadDep = Annotated[bytes, Depends(_upload)]
