"""Routes that only read, but may take seconds or hundreds of megabytes to do so.

Equal requests share one answer. It is made in its turn, unless all its clients have left, and is
whole before its first byte is sent, so that a failure on the way still gets its status.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any, NamedTuple

import anyio
from fastapi import Depends, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.routing import APIRoute
from starlette.types import Message, Receive, Scope, Send

from xcs_dashboard import limits
from xcs_dashboard.errors import NotFoundError
from xcs_dashboard.experiments.curves.means import MOST_DRAWN
from xcs_dashboard.server.access.guard import MAX_BODY_BYTES
from xcs_dashboard.server.api.dependencies import FILE_BODY, OVERLAY, UploadDep, only_reads
from xcs_dashboard.server.api.spools import Spool, open_spool
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.turns import reserve
from xcs_dashboard.sharing import Sharing
from xcs_engine.tables.sheets.files.workbooks import is_workbook
from xcs_engine.tables.sheets.limits import MAX_UNPACKED_BYTES

Handler = Callable[[Request], Coroutine[Any, Any, Response]]

# A parsed table or JSON document takes about this many times the memory of its text.
PARSED_SIZE = 20


async def room_for_table(file: UploadDep) -> bytes:
    """A workbook's size tells little of the memory that reading it takes."""
    await reserve(MAX_UNPACKED_BYTES if is_workbook(file) else PARSED_SIZE * len(file))
    return file


TableFileDep = Annotated[bytes, Depends(room_for_table)]


class CostlyRoute(APIRoute):
    """A router's `route_class`. Its handlers that change something are left as they are."""

    def get_route_handler(self) -> Handler:
        handler = super().get_route_handler()

        async def queue(request: Request) -> Response:
            if not only_reads(request.scope):
                return await handler(request)
            if self.openapi_extra == FILE_BODY:
                request.scope[MAX_BODY_BYTES] = limits.MAX_UPLOAD_BYTES
            return _QueuedResponse(request, handler)

        return queue


class _Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: Spool


_answers: Sharing[_Answer] = Sharing()


class _QueuedResponse(Response):
    def __init__(self, request: Request, handler: Handler) -> None:
        super().__init__()
        self._request, self._handler = request, handler
        self._lab: Lab = request.app.state.lab
        self._run_id: str | None = request.path_params.get("run_id")
        self._experiment_id: str = request.path_params.get("experiment_id", OVERLAY)
        self._run_ids = [self._run_id] if self._run_id else request.query_params.getlist("run")
        self._began_with: list[str] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with open_spool(self._lab.database.path.parent) as upload, anyio.CancelScope() as present:
            await upload.fill(self._request.stream())
            leaving = asyncio.create_task(_cancel_on_disconnect(receive, present))
            key = self if upload.size else (scope["method"], scope["path"], scope["query_string"])
            try:
                async with _answers.share(key, lambda: self._answer(upload), self._fits) as answer:
                    await _send(answer, send)
            finally:
                leaving.cancel()

    @asynccontextmanager
    async def _answer(self, upload: Spool) -> AsyncIterator[_Answer]:
        async def receive() -> Message:
            return {"type": "http.request", "body": await anyio.to_thread.run_sync(upload.read)}

        scope = self._request.scope
        # A replay takes far longer than the same view of the present, so it has its own line.
        kind = (scope["endpoint"], "at" in self._request.query_params)
        with open_spool(self._lab.database.path.parent) as body:
            async with self._lab.turns.take(kind, (self._experiment_id, *self._run_ids)):
                await reserve(PARSED_SIZE * upload.size)
                self._began_with = self._runs_now()
                try:
                    response = await self._handler(Request(scope, receive))
                    await body.fill(_pieces(response))
                finally:
                    await self._check_not_deleted()
            response.headers["Content-Length"] = str(body.size)
            status, headers = response.status_code, response.raw_headers
            del response
            yield _Answer(status, headers, body)

    def _fits(self) -> bool:
        """Whether a request that comes now would get the same answer."""
        if self._began_with is None:
            return True
        return bool(self._run_ids) and (
            self._experiment_id == OVERLAY and self._began_with == self._runs_now()
        )

    def _runs_now(self) -> list[str]:
        found = []
        for run_id in self._run_ids[:MOST_DRAWN]:
            with suppress(NotFoundError):
                found.append(self._lab.job_cache.job(run_id).run.model_dump_json())
        return found

    async def _check_not_deleted(self) -> None:
        """What was deleted while it was read gives half an answer, or any error at all."""
        if self._run_id:
            await self._lab.get(self._run_id)
        if self._experiment_id != OVERLAY:
            await self._lab.groups.get(self._experiment_id)


async def _cancel_on_disconnect(receive: Receive, scope: anyio.CancelScope) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


async def _pieces(response: Response) -> AsyncIterator[str | bytes | memoryview]:
    if isinstance(response, StreamingResponse):
        async for piece in response.body_iterator:
            yield piece
    else:
        yield response.body


async def _send(answer: _Answer, send: Send) -> None:
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    async for piece in answer.body.pieces():
        await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body"})
