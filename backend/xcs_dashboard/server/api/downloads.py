"""The ways in which handlers send files and long answers, and what the files are named."""

import re
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO
from urllib.parse import quote

from anyio import to_thread
from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from pydantic_core import to_json

from xcs_dashboard.schemas.runs import RunSummary

ARCHIVE_SUFFIX = "xcs.zip"
# Users' texts are cut to these lengths, which keeps a name within what file systems allow.
NAME_CHARACTERS, SEARCH_CHARACTERS = 40, 30
_SEARCH_SIGNS = {
    "#": "x",
    "*": "_",
    ">=": " from ",
    "<=": " up to ",
    ">": " over ",
    "<": " under ",
    "!=": " not ",
    " -": " not ",
}


def short(text: str, length: int = NAME_CHARACTERS) -> str:
    return re.sub(r"\W+", "-", text).strip("-")[:length]


def moment_name(run: RunSummary, problems_done: int | None = None) -> str:
    """Such as "Woods2 run 3 at 4000". Many runs have the same name, but not the same number."""
    at = run.problems_done if problems_done is None else problems_done
    return f"{short(run.name)} run {run.number} at {at}"


def search_name(q: str) -> str:
    """A search, with words for the signs that a file's name cannot hold."""
    signs = "|".join(map(re.escape, _SEARCH_SIGNS))
    return short(re.sub(signs, lambda sign: _SEARCH_SIGNS[sign[0]], f" {q}"), SEARCH_CHARACTERS)


def download(
    content: bytes | str | Iterator[bytes] | Iterator[str] | AsyncIterator[bytes],
    name: str,
    suffix: str,
    media_type: str,
) -> Response:
    """A response that is saved as a file, named after a user's text but safely."""
    file_name = f"{short(name, len(name)) or 'xcs'}.{suffix}"
    plain = file_name.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file_name)}"
    headers = {"Content-Disposition": disposition}
    if isinstance(content, bytes | str):
        return Response(content, headers=headers, media_type=media_type)
    return StreamingResponse(content, headers=headers, media_type=media_type)


def download_archive(
    name: str, write: Callable[[IO[bytes]], Awaitable[None]], folder: Path
) -> Response:
    """Send what `write` puts into a temporary file in `folder`."""

    async def pieces() -> AsyncIterator[bytes]:
        with tempfile.TemporaryFile(dir=folder) as file:
            await write(file)
            file.seek(0)
            while piece := await to_thread.run_sync(file.read, 2**20):
                yield piece

    return download(pieces(), name, ARCHIVE_SUFFIX, "application/zip")


def json_in_pieces(model: BaseModel, field: str, blocks: Iterable[Sequence[object]]) -> Response:
    """The model with `blocks` as its list `field`. Encoding a block holds up every other thread."""

    def pieces() -> Iterator[bytes]:
        yield to_json(model, exclude={field})[:-1] + b"," + to_json(field) + b":["
        for number, block in enumerate(blocks):
            yield b"," * (number > 0) + to_json(block, inf_nan_mode="null")[1:-1]
        yield b"]}"

    return StreamingResponse(pieces(), media_type="application/json")
