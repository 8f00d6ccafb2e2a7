"""The parameters as the kernel reads them.

A number keeps its name from `Params`. A choice is a member of its enumeration here, as in
`params.selection == Selection.TOURNAMENT`.
"""

import math
from enum import IntEnum, auto
from typing import Any

import numpy as np

from xcs_engine.kernel.numba_support.bundle import record_of
from xcs_engine.spec.params import Params
from xcs_engine.spec.plugins.hooks import CONTRACTS

NEVER = 2**62
_BUILT_IN = {hook.key: contract.built_in for hook, contract in CONTRACTS.items()}


class Accuracy(IntEnum):
    POWER = auto()
    EXPONENTIAL = auto()


class ActionChoice(IntEnum):
    P_EXPLORE = auto()


class AfterUpdate(IntEnum):
    NOTHING = auto()


class CoveringRule(IntEnum):
    RANDOM = auto()
    GUIDED = auto()


class Covering(IntEnum):
    MISSING_ACTIONS = auto()
    EMPTY = auto()
    LOW_PREDICTION = auto()


class Crossover(IntEnum):
    ONE_POINT = auto()
    TWO_POINT = auto()
    UNIFORM = auto()


class DeletionVote(IntEnum):
    SIZE_AND_FITNESS = auto()
    SIZE = auto()


class GaSubsumption(IntEnum):
    OFF = auto()
    PARENTS = auto()
    ACTION_SET = auto()


class Mutation(IntEnum):
    NICHE = auto()
    FREE = auto()
    GUIDED = auto()
    INFORMED = auto()
    SELF_ADAPTIVE = auto()


class OffspringValues(IntEnum):
    PARENTS = auto()
    POPULATION = auto()
    CROSSOVER = auto()


class Prediction(IntEnum):
    CONSTANT = auto()
    LINEAR = auto()


class Selection(IntEnum):
    ROULETTE = auto()
    TOURNAMENT = auto()


class Site(IntEnum):
    ACTION_SET = auto()
    MATCH_SET = auto()


class TournamentForm(IntEnum):
    INDEPENDENT = auto()
    FIXED_SIZE = auto()


class UpdateOrder(IntEnum):
    ERROR_FIRST = auto()
    PREDICTION_FIRST = auto()


CHOICES: dict[str, type[IntEnum]] = {
    "accuracy": Accuracy,
    "action_choice": ActionChoice,
    "after_update": AfterUpdate,
    "covering": Covering,
    "covering_rule": CoveringRule,
    "crossover": Crossover,
    "deletion_vote": DeletionVote,
    "ga_site": Site,
    "ga_subsumption": GaSubsumption,
    "mutation": Mutation,
    "offspring_values": OffspringValues,
    "prediction": Prediction,
    "selection": Selection,
    "set_size_from": Site,
    "tournament_form": TournamentForm,
    "update_order": UpdateOrder,
}


def params_record(params: Params) -> Any:
    """A choice that the kernel has no member for raises KeyError, and never runs as another."""
    values: dict[str, Any] = {}
    for name, field in Params.model_fields.items():
        value = getattr(params, name)
        if name in _BUILT_IN and value not in _BUILT_IN[name]:
            value = field.default  # A user's operator is called in its place.
        if isinstance(value, str):
            value = CHOICES[name][value.upper()].value
        values[name] = float(value) if field.annotation is float else value
    del values["metrics"]
    with np.errstate(divide="ignore"):
        values |= {
            "condense_from": NEVER if params.condense_from is None else params.condense_from,
            "judged_after": NEVER if params.deletion_vote == "size" else params.theta_del,
            "log_alpha": math.log(params.alpha),
            # A μ of -0.0 is valid, but its sign would make the gaps between mutations negative.
            "log_no_mutation": float(np.log1p(-abs(params.mu))),
            "log_no_entry": float(np.log1p(-params.tau)),
            "whole_nu": int(params.nu) if params.nu % 1 == 0 else 0,
        }
    return record_of(**values)
