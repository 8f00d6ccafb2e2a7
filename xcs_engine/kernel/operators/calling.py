"""The kernel's side of a user's operator, which it calls by address.

Each function here returns False if the run has no such operator, and the built-in one then runs. So
it does once an operator has failed, which takes the kernel safely to the end of the problem.
"""

from xcs_engine.encoding import Words
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import call_address
from xcs_engine.kernel.state.learner import Learner, Slots, copy_into
from xcs_engine.spec.plugins.hooks import Hook

DONE = 1


@inlined
def has_operator(xcs: Learner, hook: Hook) -> bool:
    return bool(xcs.operators[hook.value] != 0)


@inlined
def call_on_set(xcs: Learner, hook: Hook, rules: Slots, situation: Words) -> bool:
    return has_operator(xcs, hook) and call_operator(xcs, hook.value, rules, situation)


@inlined
def call_on_pair(xcs: Learner, hook: Hook, first: int, second: int, situation: Words) -> bool:
    if not has_operator(xcs, hook):
        return False
    xcs.given[0, 0], xcs.given[0, 1] = first, second
    return call_operator(xcs, hook.value, xcs.given[0, :2], situation)


@compiled
def call_operator(xcs: Learner, number: int, rules: Slots, situation: Words) -> bool:
    """Hand over the arguments that `adapters.py` reads. Answers come back in `xcs.call`."""
    copy_into(rules, xcs.given[0])
    copy_into(situation, xcs.given_situation)
    copy_into(xcs.rng, xcs.rng_before_call)
    xcs.call.number, xcs.call.set_size = number, len(rules)
    if call_address(xcs.operators[number], xcs.call.learner, 0) == DONE:
        return True
    fail(xcs, number)
    return False


@compiled
def fail(xcs: Learner, number: int) -> None:
    """Let Python find out what went wrong while the arguments still stand."""
    call_address(xcs.call.explainer, number, 0)
    xcs.call.has_failed = True
    for other in range(len(xcs.operators)):
        xcs.operators[other] = 0
