"""Says what went wrong in a user's operator, and on which line.

Compiled code knows neither, so the call that failed is made again as plain Python.
"""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from textwrap import shorten
from types import FrameType
from typing import Any

from xcs_engine.errors import PluginError, last_place, suggest, word_error, word_place
from xcs_engine.kernel.operators import views
from xcs_engine.spec.plugins.hooks import CONTRACTS
from xcs_engine.spec.plugins.operators import OPERATORS, Operator

_PATIENCE_SECONDS = 2.0


class _EndlessError(Exception):
    pass


def explain_failure(
    operator: Operator, raised: BaseException | None, again: Callable[[], None]
) -> BaseException:
    """`raised` is the exception, if the operator was plain Python in the first place."""
    if raised is not None and not isinstance(raised, Exception):
        return raised
    code, watch = operator.function.__code__, _Watch(operator)
    if not last_place(raised, watch.is_in_file):
        raised = watch.run(again)

    raised_at = last_place(raised, watch.is_in_file)
    if isinstance(raised, _EndlessError):
        what = "It does not come to an end"
    elif raised and raised_at:
        what = word_error(raised) + _hint(raised)
    else:
        returned = "" if raised is None else f"It returned {shorten(repr(watch.returned), 80)}. "
        what = f"{returned}It should {CONTRACTS[operator.hook].duty}"
    place = raised_at or word_place(code.co_filename, watch.line or code.co_firstlineno)
    failure = PluginError(f"The {operator} failed {place}. {what}")
    failure.__cause__ = raised if raised_at else None
    return failure


def word_compile_error(error: Exception, function: Callable[..., Any]) -> str:
    """The first complaint of Numba's, which may write pages."""
    file, text = function.__code__.co_filename, re.sub(r"\x1b\[\d*m", "", str(error))
    complaints = [line for line in text.splitlines() if line.strip() and "Failed in " not in line]
    found = re.search(rf'{re.escape(Path(file).name)}(?:", line | \()(\d+)', text)
    place = f"It stopped {word_place(file, int(found[1]))}. " if found else ""
    complaint = complaints[0].partition(" Raised from")[0] if complaints else type(error).__name__
    if "yield in a closure" in complaint:
        complaint = "It takes no generator expression. Write sum([… for …]), with the brackets."
    return f"{place}{complaint:.200}"


def _hint(error: BaseException) -> str:
    """For a name that a rule, a set or the generator does not have."""
    if not isinstance(error, AttributeError) or type(error.obj).__module__ != views.__name__:
        return ""
    for keeper in OPERATORS.values():
        if error.name in keeper.rule_values:
            return f". Choose the {keeper} too, which keeps it, or list it in rule_values"
    return ". " + suggest(error.name, (name for name in dir(error.obj) if name[0] != "_"))


class _Watch:
    """Follows a call, to see what the operator returned and where, and to end an endless one."""

    def __init__(self, operator: Operator) -> None:
        self._code = operator.function.__code__
        self._deadline = time.monotonic() + _PATIENCE_SECONDS
        self.returned: object = None
        self.line: int | None = None

    def run(self, call: Callable[[], None]) -> Exception | None:
        before = sys.gettrace()
        sys.settrace(self._follow)
        try:
            call()
        except Exception as error:
            return error
        finally:
            sys.settrace(before)
        return None

    def is_in_file(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self._code.co_filename

    def _follow(self, frame: FrameType, event: str, value: object) -> Any:
        if not self.is_in_file(frame):
            return None
        if event == "return" and frame.f_code is self._code:
            self.returned, self.line = value, frame.f_lineno
        if event == "line" and time.monotonic() > self._deadline:
            raise _EndlessError
        return self._follow
