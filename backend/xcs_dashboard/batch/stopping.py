"""Runs a coroutine so that Ctrl-C and SIGTERM both let it tidy up."""

import asyncio
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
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

    with handling(signal.SIGTERM, _leave, signal.SIG_DFL), ThreadPoolExecutor(1) as thread:
        try:
            ending = thread.submit(run)
            # On Windows, a wait with no end would not notice Ctrl-C.
            while not wait([ending], _POLL_SECONDS).done:
                pass
        finally:
            with suppress(RuntimeError):  # The work has ended, and closed the loop.
                loop.call_soon_threadsafe(task.cancel)
    return ending.result()


def _leave(number: int, _: object) -> NoReturn:
    raise SystemExit(128 + number)


@contextmanager
def handling(number: signal.Signals, handler: Callable[..., object], usual: Any) -> Iterator[None]:
    """In place of the signal's usual handler, unless the program has one of its own."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(number) != usual:
        yield
        return
    signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)
