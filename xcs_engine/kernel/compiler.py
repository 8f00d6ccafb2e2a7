"""The one decorator that compiles kernel functions, and the disk cache behind it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, ParamSpec, TypeVar, cast

import numba
from numba.core import caching
from platformdirs import user_cache_path

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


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


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CacheImpl


def _widen(kind: Any) -> Any:
    """Pass every whole number as int64, or each width and constant would compile a new copy."""
    return numba.int64 if isinstance(kind, numba.types.Integer) else numba.types.unliteral(kind)


def _compile(function: Callable[Arguments, Result], **options: Any) -> Callable[Arguments, Result]:
    # Without Numba's runtime there is no reference counting, which would double a step's time.
    dispatcher = numba.njit(
        function, _nrt=False, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options
    )
    dispatcher._cache = _Cache(function)
    type_call = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: type_call(tuple(map(_widen, kinds)), named)
    return cast("Callable[Arguments, Result]", dispatcher)


def compiled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    return _compile(function)


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile a function whose body goes into each caller, where a call would cost too much."""
    return _compile(function, forceinline=True)
