"""The disk cache of compiled code, keyed on everything that goes into the kernel."""

import hashlib
from pathlib import Path
from typing import ClassVar

import numba
from numba.core import caching
from platformdirs import user_cache_path


def _fingerprint() -> str:
    """Numba's own key misses changes to a callee in another file, and to bounds checking."""
    kernel = Path(__file__).parent
    inlined = [kernel.parent / name for name in ("deck.py", "encoding.py", "events.py")]
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in [*sorted(kernel.glob("*.py")), *inlined]:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


FINGERPRINT = _fingerprint()
CACHE_DIRECTORY = Path(numba.config.CACHE_DIR or user_cache_path("xcs-dashboard")) / FINGERPRINT


class _Locator(caching.UserWideCacheLocator):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(CACHE_DIRECTORY)

    def get_source_stamp(self) -> str:
        return FINGERPRINT


class _CacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes: ClassVar = [_Locator]


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CacheImpl
