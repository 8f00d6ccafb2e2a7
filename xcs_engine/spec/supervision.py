"""When a run is supervised, and which settings go with that."""

from collections.abc import Mapping
from typing import Any

from xcs_engine.environments import Environment
from xcs_engine.errors import refusal
from xcs_engine.model import hints_of
from xcs_engine.spec.params import BY_TRIAL_AND_ERROR, Params
from xcs_engine.spec.rule_columns import Column

ONLY_FOR_TRIAL_AND_ERROR = {
    name: field.default
    for name, field in Params.model_fields.items()
    if hints_of(field).get("only_with") == BY_TRIAL_AND_ERROR
}
"""Each with the value that it must keep in a supervised run."""

FIRST_SEEN = {"first_seen": Column("First seen", "The problem on which it first matched a row")}
"""A supervised rule's age tells how many of the rows that it has matched were repeats."""


def is_supervised(given: Mapping[str, Any]) -> bool:
    """It is recommended, unless the user sets something that only trial and error has."""
    by_default = given.keys().isdisjoint(ONLY_FOR_TRIAL_AND_ERROR)
    return given.get("supervised", by_default and given.get("prediction") != "linear") is True


def check_supervision(params: Params, environment: Environment) -> None:
    """Refuse a setting that would have no effect."""
    examples = environment.examples()
    if params.supervised and not (examples and examples.supervised):
        message = "This is only for a table, whose rows have known classes"
        raise refusal("params.supervised", message, True)
    for name in () if examples else ("covering_rule", "mutation"):
        if getattr(params, name) == "guided":
            raise refusal(f"params.{name}", "This is only for a table", "guided")
    for name in ONLY_FOR_TRIAL_AND_ERROR if params.supervised else ():
        if getattr(params, name) != ONLY_FOR_TRIAL_AND_ERROR[name]:
            message = "Supervised learning has no use for this. Leave it out, or turn that off"
            raise refusal(f"params.{name}", message, getattr(params, name))
