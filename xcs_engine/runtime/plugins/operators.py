"""Gives a run's learner the addresses of its operators: compiled if possible, else as Python."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from xcs_engine.errors import PluginWarning
from xcs_engine.kernel.numba_support.checked import callback_of, checked, trusted, uncompiled
from xcs_engine.kernel.numba_support.machine import Callback, address_of
from xcs_engine.kernel.operators.adapters import POPULATION, adapter_for, list_population
from xcs_engine.kernel.operators.calling import DONE
from xcs_engine.kernel.operators.views import NOTHING, rule_views
from xcs_engine.kernel.state.learner import NO_SLOT, Learner
from xcs_engine.runtime.plugins.chance import check_draws
from xcs_engine.runtime.plugins.failures import explain_failure, word_compile_error
from xcs_engine.spec.plugins.hooks import CONTRACTS, Hook
from xcs_engine.spec.plugins.operators import OPERATORS, Operator
from xcs_engine.spec.run_spec import RunSpec

# How each of `hooks.CONTEXT` is read.
_CONTEXT = {
    "population": f"rule_set(xcs, {POPULATION}, list_population(xcs), {NOTHING})",
    "problems": "int(xcs.counters.problems)",
    "actions": "int(xcs.task.actions)",
    "payoff": "float(xcs.call.payoff)",
}


class _Recipe(NamedTuple):
    """All that decides an operator's compiled code."""

    hook: Hook
    function: Callable[..., Any]
    digest: str
    requests: tuple[str, ...]
    """An expression for each further argument."""
    own_values: tuple[str, ...]
    is_interval: bool

    def adapter(self, function: Callable[..., Any], wrap: Callable[[Any], Any]) -> Any:
        views, given = rule_views(self.own_values, self.is_interval), CONTRACTS[self.hook].arguments
        # Compiled code cannot build a list of arguments, so the call is written out.
        source = f"lambda xcs, {', '.join(given)}: operator({', '.join([*given, *self.requests])})"
        names = {"operator": function, "rule_set": views[1], "list_population": list_population}
        call = wrap(eval(source, names | {"__name__": __name__}))
        return wrap(adapter_for(self.hook, call, views, self.is_interval))


_compiled: dict[_Recipe, Any] = {}
"""A callback, or why there is none. Each is kept for good, since runs hold its address."""


class BoundOperators:
    def __init__(self, spec: RunSpec, xcs: Learner) -> None:
        self.notices: list[str] = []
        self.failure: BaseException | None = None
        self._xcs = xcs
        self._raised: BaseException | None = None
        self._operators: dict[int, tuple[Operator, Callable[[Learner], None]]] = {}
        self._callbacks = [Callback(self._explain), Callback(self._call_in_python)]
        xcs.call.learner, xcs.call.explainer = xcs.address, address_of(self._callbacks[0])
        metrics = 0
        for key in spec.params.operator_keys():
            operator = OPERATORS[key]
            self._bind(spec, operator, operator.hook + metrics)
            metrics += operator.hook == Hook.METRIC

    def _bind(self, spec: RunSpec, operator: Operator, number: int) -> None:
        check_draws(operator)
        recipe = _Recipe(
            operator.hook,
            operator.function,
            spec.plugins[operator.key].digest,
            tuple(_expression(spec, name) for name in operator.requests),
            tuple(spec.users_columns()),  # The engine's own come after these, and out of reach.
            bool(self._xcs.task.is_interval),
        )
        in_python = recipe.adapter(uncompiled(operator.function), lambda plain: plain)
        self._operators[number] = operator, in_python
        code = _compile(recipe, self._xcs) if operator.compile else None
        if isinstance(code, str):
            self.notices.append(
                f"The {operator} runs as plain Python, which is far slower, since Numba cannot "
                f"compile it. {code}"
            )
            warnings.warn(self.notices[-1], PluginWarning, stacklevel=2)
        address = getattr(code, "address", None) or address_of(self._callbacks[1])
        self._xcs.operators[number] = address

    def _adapt(self, number: int) -> None:
        with np.errstate(over="ignore"):  # The generator's words wrap round.
            self._operators[number][1](self._xcs)

    def _call_in_python(self, _: int, __: int) -> int:
        try:
            self._adapt(int(self._xcs.call.number))
        except BaseException as error:
            self._raised = error
            return 0
        return DONE

    def _explain(self, number: int, _: int) -> int:
        def again() -> None:
            self._xcs.rng[:], self._xcs.call.copied = self._xcs.rng_before_call, NO_SLOT
            self._adapt(number)

        try:
            self.failure = explain_failure(self._operators[number][0], self._raised, again)
        except BaseException as error:
            self.failure = error
        return 0


def _expression(spec: RunSpec, name: str) -> str:
    if name in _CONTEXT:
        return _CONTEXT[name]
    own = list(spec.params.model_extra or {})
    source = f"own_parameters[{own.index(name)}]" if name in own else f"params.{name}"
    return f"{type(getattr(spec.params, name)).__name__}(xcs.{source})"


def _compile(recipe: _Recipe, xcs: Learner) -> Any:
    if recipe not in _compiled:
        try:
            _compiled[recipe] = callback_of(recipe.adapter(checked(recipe.function), trusted), xcs)
        except Exception as error:  # Numba refuses code with errors of many kinds.
            _compiled[recipe] = word_compile_error(error, recipe.function)
    return _compiled[recipe]
