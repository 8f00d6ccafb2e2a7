"""Reads the members of an archive that nobody vouches for, each within a limit."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import safetensors.numpy
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError

from xcs_dashboard import limits
from xcs_dashboard.columns import Columns
from xcs_dashboard.errors import InvalidError, TooLargeError
from xcs_engine.errors import describe

Document = TypeVar("Document", bound=BaseModel)

# What `zipfile` raises on a file that is cut short, altered, encrypted or of an unknown variety.
_ZIP_ERRORS = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, struct.error, zlib.error)


def damaged(why: str) -> InvalidError:
    return InvalidError("file", f"This export is damaged: {why}.")


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS as error:
        raise damaged(f"it cannot be unpacked ({error})") from None


class Members:
    def __init__(self, file: IO[bytes]) -> None:
        with _unzipping():
            self._zip = ZipFile(file)
        if sum(member.file_size for member in self._zip.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise TooLargeError(
                f"An export may unpack to at most {limits.MAX_UNPACKED_BYTES // 2**30} GiB."
            )

    def read(self, name: str, max_bytes: int) -> bytes:
        try:
            member = self._zip.getinfo(name)
        except KeyError:
            raise InvalidError(
                "file", f"It has no {name}. Use the .xcs.zip file just as it was exported."
            ) from None
        if member.file_size > max_bytes:
            raise damaged(f"{name} is larger than it could be")
        # The other methods cannot be told to stop unpacking at a size.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(f"{name} is not compressed with Deflate")
        with _unzipping(), self._zip.open(member) as stream:
            return stream.read(member.file_size + 1)

    def document(self, name: str, model: type[Document]) -> Document:
        try:
            return model.model_validate_json(self.read(name, limits.MAX_JSON_BYTES))
        except ValidationError as error:
            field, message = describe(error)[0]
            raise damaged(f"in {name}, {field or 'the text'}: {message.rstrip('.')}") from None

    def columns(self, name: str, max_bytes: int) -> Columns:
        try:
            return safetensors.numpy.load(self.read(name, max_bytes))
        except (SafetensorError, KeyError, ValueError) as error:
            raise damaged(f"{name} cannot be read ({error})") from None
