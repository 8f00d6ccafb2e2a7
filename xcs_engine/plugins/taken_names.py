"""The names that an operator may ask for, and those that it must leave to the engine."""

from collections.abc import Iterable

from xcs_engine.errors import PluginError, suggest
from xcs_engine.spec.params import Params
from xcs_engine.spec.plugins.hooks import CONTEXT, Hook
from xcs_engine.spec.plugins.operators import Operator
from xcs_engine.spec.point import COLUMNS
from xcs_engine.spec.rule_columns import RULE_NAMES

# Beside the metrics in an experiment's table of points.
_OF_A_POINT = ("variant", "seed", "status")
_NUMBERS = [
    name for name, field in Params.model_fields.items() if field.annotation in (int, float, bool)
]


def check_names(operator: Operator) -> None:
    _refuse_taken(operator.rule_values, RULE_NAMES, "a value on each rule")
    if operator.hook == Hook.METRIC:
        _refuse_taken([operator.name], [*COLUMNS, *_OF_A_POINT], "a metric")
    if taken := operator.parameters.keys() & {*Params.model_fields, *dir(Params), *CONTEXT}:
        raise PluginError(
            f"{min(taken)!r} is the engine's. Take it without a default to get the run's value, "
            "or give your own parameter another name"
        )
    # Anywhere else it would be left from an earlier problem, which a saved run does not keep.
    if "payoff" in operator.requests and operator.hook != Hook.AFTER_UPDATE:
        raise PluginError(f"Only an after_update operator is given the payoff, not the {operator}")
    for name in operator.requests:
        if name not in (*operator.parameters, *CONTEXT, *_NUMBERS):
            raise PluginError(
                f"The engine has no {name!r} to give the {operator}. With a default, it would be "
                f"a parameter of its own. {suggest(name, [*CONTEXT, *_NUMBERS])}"
            )


def _refuse_taken(names: Iterable[str], taken: list[str], what: str) -> None:
    for name in names:
        if name in taken:
            raise PluginError(f"{name!r} is the engine's, and cannot name {what}")
