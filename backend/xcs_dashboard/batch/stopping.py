"""Runs a coroutine so that Ctrl-C and SIGTERM both let it tidy up."""

import asyncio
import signal
import threading
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

Result = TypeVar("Result")

_POLL_SECONDS = 0.2
# On Windows, Jupyter makes the default a kind of loop that cannot start processes.
_Loop = getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)


def run_until_stopped(work: Coroutine[Any, Any, Result]) -> Result:
    """A signal cancels the work, waits for it, and raises KeyboardInterrupt or SystemExit.

    The work gets a thread and a loop of its own, since a notebook's thread has a loop already.
    """
    runner = asyncio.Runner(loop_factory=_Loop)
    loop = runner.get_loop()
    task = loop.create_task(work)

    def run() -> Result:
        with runner:
            return loop.run_until_complete(task)

    with _exiting_on_sigterm(), ThreadPoolExecutor(1) as thread:
        try:
            ending = thread.submit(run)
            # On Windows, a wait with no end would not notice Ctrl-C.
            while not wait([ending], _POLL_SECONDS).done:
                pass
        finally:
            with suppress(RuntimeError):  # The work has ended, and closed the loop.
                loop.call_soon_threadsafe(task.cancel)
    return ending.result()


@contextmanager
def _exiting_on_sigterm() -> Iterator[None]:
    """Unless the program has a handler of its own."""

    def leave(number: int, _: object) -> NoReturn:
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
