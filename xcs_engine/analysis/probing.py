"""What the population answers to one input of a Boolean task."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from xcs_engine.analysis.conditions import Floats
from xcs_engine.analysis.rules import Rule, Rules, View
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.environments.evaluation import greedy_actions
from xcs_engine.errors import refusal

if TYPE_CHECKING:
    from xcs_engine import Run

_LISTED_RULES = 20


class Probe(View):
    input: str
    predictions: list[float | None] = Field(description="Null for an action that no rule offers.")
    action: int | None = Field(description="The population's answer, or null if nothing matches.")
    answer: int = Field(description="The right answer.")
    payoffs: list[float] = Field(description="What each action really pays, without noise.")
    total: int = Field(description="The size of the match set.")
    rules: list[Rule] = Field(description="The match set's fittest rules, which weigh the most.")


def probe(run: Run, bits: str) -> Probe:
    environment = run.spec.environment
    if not isinstance(environment, BooleanEnvironment):
        raise refusal("environment", "Only a Boolean task can be probed", environment.kind)
    try:
        deck = environment.deck_of(environment.wording().parse_input(bits)[None])
    except ValueError as error:
        raise refusal("input", str(error), bits) from None
    assert deck.answers is not None
    predictions, matched = run.predict_packed(deck.inputs), run.matching(bits)
    fittest = np.lexsort((matched.id, -matched.fitness))[:_LISTED_RULES]
    return Probe(
        problems_done=run.problems_done,
        input=bits,
        predictions=offered(predictions[0]),
        action=int(greedy_actions(predictions)[0]) if len(matched) else None,
        answer=int(deck.answers[0]),
        payoffs=deck.payoffs[0].tolist(),
        total=len(matched),
        rules=Rules(matched.take(fittest), run.spec).describe(),
    )


def offered(predictions: Floats) -> list[float | None]:
    """Predictions for JSON, which has no NaN."""
    return [None if np.isnan(value) else value for value in predictions.tolist()]
