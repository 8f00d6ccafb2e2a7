"""Gets a thread back from a plugin that does not end, where its process cannot be killed."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from types import FrameType
from typing import TypeVar

from xcs_engine.spec.plugins.origins import OUR_PACKAGES, is_the_users, module_of, package_of

LOOK_SECONDS = 0.2

Result = TypeVar("Result")


class EndlessError(Exception):
    def __str__(self) -> str:
        return "It took too long, and was interrupted"


def call_while(check: Callable[[], None], work: Callable[[], Result]) -> Result:
    """Do the work in a thread of its own, and give it up as soon as `check` raises.

    That frees the caller even from a plugin that waits where no interrupt can reach it.
    """
    result: Future[Result] = Future()

    def do() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=do, daemon=True)
    thread.start()
    try:
        while not wait([result], LOOK_SECONDS).done:
            check()
    except BaseException:
        threading.Thread(target=_hound, args=[thread], daemon=True).start()
        raise
    return result.result()


def limit_plugin_calls(seconds: float) -> None:
    """From now on, interrupt any call of a plugin in this process that lasts so long."""

    def watch() -> None:
        began: dict[FrameType, float] = {}
        while True:
            calls, now = _plugin_calls(), time.monotonic()
            began = {call: began.get(call, now) for call in calls.values()}
            for thread_id, call in calls.items():
                if now - began[call] > seconds:
                    _interrupt(thread_id)
            time.sleep(LOOK_SECONDS)

    threading.Thread(target=watch, daemon=True).start()


def _hound(thread: threading.Thread) -> None:
    """Our own code ends by itself, and is left in peace. A plugin may catch an interrupt."""
    while thread.ident and thread.is_alive():
        if thread.ident in _plugin_calls():
            _interrupt(thread.ident)
        thread.join(LOOK_SECONDS)


def _plugin_calls() -> dict[int, FrameType]:
    """By thread, the frame at which our code has called a user's."""
    calls = {}
    for thread_id, innermost in sys._current_frames().items():
        is_ours_outside = False
        for frame, _ in reversed(list(traceback.walk_stack(innermost))):
            if is_ours_outside and is_the_users(module_of(frame)):
                calls[thread_id] = frame
                break
            is_ours_outside |= package_of(module_of(frame)) in OUR_PACKAGES
    return calls


def _interrupt(thread_id: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread_id), ctypes.py_object(EndlessError)
    )
