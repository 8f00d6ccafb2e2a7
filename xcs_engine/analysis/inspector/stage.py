"""A stage: one thing that XCS does in a step, and the rules that it does it to."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, Field

from xcs_engine.analysis.inspector.step import MAX_LISTED_RULES, Step
from xcs_engine.analysis.inspector.worksheet import Line, Worksheet
from xcs_engine.analysis.rules import Rule, Rules
from xcs_engine.state.events import Event
from xcs_engine.state.population import Population

Kind = Literal[
    "input",
    "match",
    "covering",
    "prediction",
    "set_size",
    "action",
    "payoff",
    "update",
    "addition",
    "waiting",
    "trigger",
    "selection",
    "ga",
    "crossover",
    "mutation",
    "offspring",
    "subsumption",
    "insertion",
    "deletion",
]


class Stage(BaseModel):
    kind: Kind
    title: str
    text: str
    total: int = Field(description="How many rules are involved. A vast set is listed in part.")
    rules: list[Rule] = Field(description="As this stage leaves them. Numerosity 0 means gone.")
    before: list[Rule] = Field(description="The same rules before this stage changed them.")
    roles: list[str] = Field(description="The part that each rule plays.")
    measures: dict[str, list[float]] = Field(description="What is worked out for every rule.")
    worked: int | None = Field(description="The position of the rule that `working` is about.")
    working: list[Line] = Field(description="The stage's formulas, with this step's values.")


def make_stage(
    step: Step,
    kind: Kind,
    title: str,
    text: str,
    sheet: Worksheet | None = None,
    rules: Population | None = None,
    *,
    row: int | None = None,
    before: Population | None = None,
    roles: Sequence[str] = (),
    measures: Mapping[str, ArrayLike] | None = None,
) -> Stage:
    """`row` is the rule that the sheet is about. Rules with roles keep their order."""
    total = 0 if rules is None else len(rules)
    listed = np.arange(total)
    if rules is not None and not roles:
        listed = rules.most_numerous()[:MAX_LISTED_RULES]

    def describe(population: Population | None) -> list[Rule]:
        return Rules(population.take(listed), step.run.spec).describe() if population else []

    return Stage(
        kind=kind,
        title=title,
        text=text,
        total=total,
        rules=describe(rules),
        before=describe(before),
        roles=list(roles),
        measures={
            name: np.broadcast_to(values, total)[listed].tolist()
            for name, values in (measures or {}).items()
        },
        worked=None if row is None else listed.tolist().index(row),
        working=sheet.lines if sheet else [],
    )


def rules_in(events: Sequence[Event]) -> Population:
    """The rules of several events, one after another."""
    return Population.join([event.rules for event in events])


def with_copies(rules: Population, change: ArrayLike) -> Population:
    return rules.replace(numerosity=rules.numerosity + np.asarray(change))
