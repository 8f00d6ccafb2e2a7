"""Calls to one server, and what can go wrong with them."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol, TypeVar

import httpx
import numpy as np
import pandas as pd
from pydantic import BaseModel
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from xcs_dashboard.schemas.access import is_loopback
from xcs_dashboard.schemas.runs import ACTIVE, Status

TableSource = str | Path | pd.DataFrame
"""A table file's path, or a data frame."""

# The first call that reads a population may wait for the engine to compile.
_TIMEOUT = httpx.Timeout(600, connect=10)
_LONGEST_POLL_SECONDS = 0.5


class ClientError(Exception):
    """The root of the client's errors. As itself, it means that the server was not reached."""


class RefusedError(ClientError):
    """The server refused a call. `fields` maps each field at fault to what is wrong with it."""

    def __init__(self, response: httpx.Response) -> None:
        is_json = response.headers.get("content-type", "").startswith("application/json")
        problem = response.json() if is_json else {}
        super().__init__(problem.get("detail", f"{response.status_code} {response.reason_phrase}"))
        self.status = response.status_code
        self.fields = {each["field"]: each["message"] for each in problem.get("errors", [])}


class RunFailedError(ClientError):
    """A run that was waited for has failed."""


def to_json(spec: object) -> str:
    """A spec may hold NumPy's numbers and arrays, ranges, and parts such as an environment."""
    return json.dumps(spec, default=_plain)


def _plain(value: object) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if isinstance(value, np.generic | np.ndarray | range | pd.Series):
        return np.asarray(value).tolist()
    raise TypeError(f"A spec cannot hold a {type(value).__name__}")


class Connection:
    def __init__(self, url: str, token: str | None) -> None:
        link = httpx.URL(url)
        if link.scheme not in ("http", "https"):
            raise ValueError(f"url should look like http://127.0.0.1:8000, not {url!r}")
        token = link.params.get("token") or token
        self.url = str(link.copy_with(query=None, fragment=None)).rstrip("/")
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        # A site's web proxy could not reach this machine's own server.
        self._may_use_proxy = not is_loopback(link.host)
        self._http = httpx.Client(
            base_url=f"{self.url}/api",
            headers=self._headers,
            timeout=_TIMEOUT,
            trust_env=self._may_use_proxy,
            # With no connection kept open, there is nothing for a script to close.
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def call(self, method: str, path: str, *, body: Any = None, **query: Any) -> httpx.Response:
        """Send `body` as it is if it is bytes, else as JSON. Query values of None are left out."""
        try:
            response = self._http.request(
                method,
                path,
                params={name: value for name, value in query.items() if value is not None},
                content=body if isinstance(body, bytes | None) else to_json(body),
                headers={} if isinstance(body, bytes) else {"Content-Type": "application/json"},
            )
        except httpx.TransportError as error:
            raise ClientError(f"No dashboard answers at {self.url}: {error}") from error
        if not response.is_success:
            raise RefusedError(response)
        return response

    def get(self, path: str, **query: Any) -> Any:
        return self.call("GET", path, **query).json()

    def post(self, path: str, body: Any = None, **query: Any) -> Any:
        return self.call("POST", path, body=body, **query).json()

    def post_table(self, path: str, table: TableSource, **query: Any) -> Any:
        if isinstance(table, pd.DataFrame):
            known = {"delimiter": ",", "decimal": ".", "header_line": 1}
            return self.post(path, table.to_csv(index=False).encode(), **known | query)
        return self.post(path, Path(table).read_bytes(), **query)

    def messages(self, path: str) -> Iterator[Any]:
        try:
            with connect(
                f"ws{self.url.removeprefix('http')}/api{path}",
                additional_headers=self._headers,
                proxy=self._may_use_proxy or None,
            ) as socket:
                while True:
                    yield json.loads(socket.recv())
        except (OSError, WebSocketException) as error:
            raise ClientError(f"The stream from {self.url} broke off: {error}") from error


class _HasStatus(Protocol):
    @property
    def status(self) -> Status: ...


Info = TypeVar("Info", bound=_HasStatus)


def wait_while_active(look: Callable[[], Info], timeout: float | None) -> Info:
    """Poll. A stream would mark the run as watched, and so put it ahead of others' runs."""
    started = time.monotonic()
    while (info := look()).status in ACTIVE:
        waited = time.monotonic() - started
        if timeout is not None and waited >= timeout:
            raise TimeoutError(f"Still {info.status} after {timeout:g} s")
        time.sleep(min(0.01 + waited / 10, _LONGEST_POLL_SECONDS))
    return info
