"""Every refusal has one shape: a sentence, and the fields at fault."""

import errno
import json
from collections.abc import Iterable, Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import (
    RequestValidationError,
    ValidationException,
    WebSocketRequestValidationError,
)
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from xcs_dashboard.errors import ConflictError, DashboardError, InvalidError, StorageError
from xcs_dashboard.schemas.runs import Model
from xcs_engine.environments.woods.grid import MapError
from xcs_engine.errors import StateError, describe, word_problem
from xcs_engine.spec.plugins.origins import plugins_fault
from xcs_engine.tables.sheets.limits import TableError

MOST_FIELDS = 20


class FieldProblem(Model):
    field: str
    message: str


class Problem(BaseModel):
    detail: str
    errors: list[FieldProblem]
    place: list[int] = Field(
        default=[], description="Only for a map: the row, or the row and column, at fault, from 0."
    )


def problem_response(
    status: int,
    detail: str,
    fields: Iterable[tuple[str, str]] = (),
    headers: Mapping[str, str] | None = None,
    **more: object,
) -> Response:
    errors = [{"field": field, "message": message} for field, message in fields]
    # Escaped to ASCII, since a refusal may quote input that is not valid Unicode.
    body = json.dumps({"detail": detail, "errors": errors, **more})
    return Response(body, status, headers, media_type="application/json")


def _invalid(fields: list[tuple[str, str]]) -> Response:
    fields = fields[:MOST_FIELDS]
    detail = "; ".join(f"{field}: {message}" if field else message for field, message in fields)
    return problem_response(422, detail, fields)


class _PluginFaults:
    """A user's code may raise anything, which a handler for one kind of error would not catch."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http" or not (fault := plugins_fault(error)):
                raise
            await problem_response(ConflictError.status, fault)(scope, receive, send)


def report_problems(app: FastAPI) -> None:
    app.add_middleware(_PluginFaults)

    @app.exception_handler(DashboardError)
    async def refused(_: Request, error: DashboardError) -> Response:
        if isinstance(error, InvalidError):
            return _invalid([(error.field, error.message)])
        return problem_response(error.status, str(error))

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(WebSocketRequestValidationError)
    async def bad_request(_: HTTPConnection, error: ValidationException) -> Response:
        fields = []
        for problem in error.errors():
            source, *path = map(str, problem["loc"])
            if problem["type"] == "json_invalid":
                fields.append((source, f"Not JSON: {problem['ctx']['error']} at place {path[0]}"))
            elif not path and isinstance(problem.get("input"), bytes):
                fields.append((source, "Send JSON, with 'Content-Type: application/json'"))
            else:
                fields.append((".".join(path) or source, word_problem(problem)))
        return _invalid(fields)

    @app.exception_handler(ValidationError)
    async def bad_spec(_: Request, error: ValidationError) -> Response:
        return _invalid(describe(error))

    @app.exception_handler(StateError)
    async def bad_state(_: Request, error: StateError) -> Response:
        return problem_response(422, str(error))

    @app.exception_handler(TableError)
    async def bad_table(_: Request, error: TableError) -> Response:
        return _invalid([("file", str(error))])

    @app.exception_handler(MapError)
    async def bad_map(_: Request, error: MapError) -> Response:
        return problem_response(422, f"rows: {error}", [("rows", str(error))], place=error.place)

    @app.exception_handler(HTTPException)
    async def http_error(_: Request, error: HTTPException) -> Response:
        return problem_response(error.status_code, error.detail, headers=error.headers)

    @app.exception_handler(OSError)
    async def no_room(_: Request, error: OSError) -> Response:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise error
        return problem_response(StorageError.status, "The server's disk is full.")

    @app.exception_handler(ClientDisconnect)
    async def gave_up(_: Request, error: ClientDisconnect) -> Response:
        return problem_response(400, "The upload was broken off.")
