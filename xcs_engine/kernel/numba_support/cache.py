"""The disk cache of compiled code, keyed on everything that goes into the kernel."""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Self

import numba
from numba.core import caching
from platformdirs import user_cache_path

# Files outside the kernel whose constants it compiles in.
_INLINED = (
    "encoding.py",
    "environments/deck.py",
    "spec/plugins/hooks.py",
    "state/events.py",
    "state/voting.py",
)


def _fingerprint() -> str:
    """Numba's own key misses changes to a callee in another file, and to bounds checking."""
    kernel = Path(__file__).parents[1]
    inlined = [kernel.parent / name for name in _INLINED]
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in [*sorted(kernel.rglob("*.py")), *inlined]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


FINGERPRINT = _fingerprint()
CACHE_DIRECTORY = Path(numba.config.CACHE_DIR or user_cache_path("xcs-dashboard")) / FINGERPRINT


class _Locator(caching.UserWideCacheLocator):  # type: ignore[misc]
    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function, file)  # Numba's own gives up on a directory that cannot be written.

    def get_cache_path(self) -> str:
        return str(CACHE_DIRECTORY)

    def get_source_stamp(self) -> str:
        return FINGERPRINT


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes: ClassVar = [_Locator]


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """A damaged file counts as missing. Unpickling one can raise any error, or none."""

    def _load_index(self) -> Any:
        with suppress(Exception):
            return super()._load_index()
        return {}

    def _load_data(self, name: str) -> Any:
        with suppress(Exception):
            checksum, code = super()._load_data(name)
            return pickle.loads(code) if zlib.crc32(code) == checksum else None

    def _save_data(self, name: str, data: Any) -> None:
        code = self._dump(data)
        super()._save_data(name, (zlib.crc32(code), code))


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """It only saves time, so where it cannot be read or written the kernel is compiled anyway."""

    _impl_class = _CacheImpl

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, FINGERPRINT)

    def load_overload(self, signature: Any, target: Any) -> Any:
        # Numba's own first imports all that it needs for compiling, SciPy's BLAS included.
        with suppress(OSError):
            return self._load_overload(signature, target)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
