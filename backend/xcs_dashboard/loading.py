"""Keeps the garbage collector out of the way of a process that is loading its modules."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


@contextmanager
def loading_for_good() -> Iterator[None]:
    """What is made in here is never walked again: not in a slice or a request, nor at the exit."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*usual)
