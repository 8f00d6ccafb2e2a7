"""The published systems, as parameter values that differ from the textbook's."""

from collections.abc import Mapping
from typing import Any, Literal

from xcs_engine.environments import Environment
from xcs_engine.limits import GA_OFF
from xcs_engine.spec.params import Params
from xcs_engine.spec.supervision import is_supervised

Preset = Literal[
    "recommended", "textbook", "wilson_1995", "wilson_1998", "butz_wilson_2001", "q_learning"
]

PRESET_LABELS: dict[Preset, str] = {
    "recommended": "Recommended",
    "textbook": "Textbook",
    "wilson_1995": "Wilson 1995",
    "wilson_1998": "Wilson 1998",
    "butz_wilson_2001": "Butz and Wilson 2001",
    "q_learning": "Q-learning",
}

_WILSON: dict[str, Any] = {
    "accuracy": "exponential",
    "crossover": "one_point",
    "mutation": "free",
    "offspring_error_factor": 0.25,
}

_PUBLISHED: dict[Preset, dict[str, Any]] = {
    "textbook": {},
    "wilson_1995": _WILSON
    | {
        "ga_site": "match_set",
        "ga_subsumption": "off",
        "covering": "low_prediction",
        "offspring_values": "population",
        "set_size_from": "match_set",
        "theta_del": 0,
    },
    "wilson_1998": _WILSON | {"ga_subsumption": "action_set"},
    "butz_wilson_2001": {"update_order": "prediction_first", "offspring_values": "crossover"},
}

# With fully specific rules, no GA and room for all of them, each rule is one entry of a Q-table
# and its update is Watkins's.
_Q_LEARNING: dict[str, Any] = {
    "p_hash": 0,
    "theta_ga": GA_OFF,
    "mam": False,
    "initial_prediction": 0,
}


def preset_environment(preset: Preset, environment: Environment) -> Environment:
    return environment.under_preset(is_recommended=preset == "recommended")


def preset_params(
    preset: Preset, environment: Environment, given: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """The values of what `given` leaves out."""
    environment = preset_environment(preset, environment)
    if preset == "recommended":
        examples = environment.examples()
        if examples and examples.supervised and is_supervised(given or {}):
            return examples.supervised.params | {"supervised": True}
        informed = environment.informed()
        if informed and (given or {}).get("mutation", "informed") == "informed":
            return informed.params
        return environment.textbook_params() | environment.recommended_params()
    if preset == "q_learning":
        room = {"population_size": environment.table_size()}
        return environment.textbook_params() | _Q_LEARNING | room
    return environment.textbook_params() | _PUBLISHED[preset]


def enough_problems(environment: Environment, params: Params) -> int:
    """The length of a run that does not give one."""
    examples = environment.examples()
    if params.supervised and examples and examples.supervised:
        return examples.supervised.problems
    if params.is_informed and (informed := environment.informed()):
        return informed.problems
    return environment.recommended_problems()
