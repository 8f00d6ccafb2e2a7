"""What handlers ask for by annotation, and the ways in which they send files."""

import re
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from typing import IO, TYPE_CHECKING, Annotated, Any, TypeVar
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import HTTPConnection

from xcs_dashboard import limits
from xcs_dashboard.api.guard import MAX_BODY_BYTES, READ_ONLY
from xcs_dashboard.errors import ForbiddenError
from xcs_dashboard.lab import Lab
from xcs_dashboard.models import Count, RunView

if TYPE_CHECKING:
    from xcs_engine import Run
else:
    Run = Any  # Importing the real class loads Numba, which would hold up the first page.

Handler = TypeVar("Handler", bound=Callable[..., Any])

ARCHIVE_SUFFIX = ".xcs.zip"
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


async def check_permission(connection: HTTPConnection) -> None:
    scope = connection.scope
    looks = scope.get("method", "GET") in ("GET", "HEAD") or scope["endpoint"] in _harmless
    if scope.get(READ_ONLY) and not looks:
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


def attachment(name: str, suffix: str) -> dict[str, str]:
    """The header that saves a response as a file, named after a user's text but safely."""
    stem = re.sub(r"\W+", "-", name)[:60].strip("-") or "xcs"
    file_name = f"{stem}.{suffix.lstrip('.')}"
    plain = file_name.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file_name)}"
    return {"Content-Disposition": disposition}


def download(content: bytes | str, name: str, suffix: str, media_type: str) -> Response:
    return Response(content, headers=attachment(name, suffix), media_type=media_type)


async def archive_response(name: str, write: Callable[[IO[bytes]], Awaitable[None]]) -> Response:
    """Send what `write` puts into a temporary file, which may be larger than memory."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 - it outlives this call; `chunks` closes it
    try:
        await write(file)
    except BaseException:
        file.close()
        raise
    headers = attachment(name, ARCHIVE_SUFFIX) | {"Content-Length": str(file.tell())}

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while chunk := file.read(2**20):
                yield chunk

    return StreamingResponse(chunks(), headers=headers, media_type="application/zip")
