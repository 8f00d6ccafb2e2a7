"""The trace hook: when someone observes a run, the kernel calls Python at each happening."""

from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import call_address
from xcs_engine.kernel.state.learner import Learner, Slots
from xcs_engine.state.events import Happening


@inlined
def is_tracing(xcs: Learner) -> bool:
    return bool(xcs.trace.callback != 0)


@inlined
def trace_value(xcs: Learner, happening: Happening, value: float) -> None:
    if is_tracing(xcs):
        _report(xcs, happening, xcs.traced[:0], value)


@inlined
def trace_set(xcs: Learner, happening: Happening, slots: Slots, value: float) -> None:
    if is_tracing(xcs):
        _report(xcs, happening, slots, value)


@inlined
def trace_rule(xcs: Learner, happening: Happening, slot: int) -> None:
    if is_tracing(xcs):
        xcs.traced[0] = slot
        _report(xcs, happening, xcs.traced[:1], 0.0)


@inlined
def trace_pair(xcs: Learner, happening: Happening, first: int, second: int) -> None:
    if is_tracing(xcs):
        xcs.traced[0], xcs.traced[1] = first, second
        _report(xcs, happening, xcs.traced[:2], 0.0)


@compiled
def _report(xcs: Learner, happening: Happening, slots: Slots, value: float) -> None:
    for member in range(len(slots)):
        xcs.traced[member] = slots[member]
    xcs.trace.value = value
    call_address(xcs.trace.callback, happening.value, len(slots))
