"""Predicted against actual values, on a task's exam."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from xcs_engine.analysis.rules import View, rules_of
from xcs_engine.errors import refusal

if TYPE_CHECKING:
    from xcs_engine import Run

_LISTED_CASES = 1000


class Agreement(View):
    """Values and errors are in the target's units."""

    target: str
    measured_on: str
    error: float = Field(description="The mean absolute error.")
    error_text: str | None = Field(description="The same in the form of a table's target.")
    root_mean_square: float = Field(description="Of the errors.")
    r2: float | None = Field(description="Null if the actual values are all the same.")
    unmatched: int = Field(description="Cases that no rule matches, which get the task's default.")
    actual: list[float] = Field(description="Of up to 1,000 of the cases, spread evenly.")
    predicted: list[float]
    picked: list[int] = Field(description="The positions of those that the picked rule matches.")


def fit(run: Run, rule: int | None = None) -> Agreement:
    environment = run.spec.environment
    exam = environment.exam(run.data) if run.info.measure == "error" else None
    if exam is None:
        raise refusal("environment", "Only a task of values to predict has a fit", environment.kind)
    wording, payoffs = environment.wording(), run.predict_packed(exam.inputs)[:, 0]
    target = wording.target()
    actual = target.value(exam.payoffs[:, 0])
    predicted = target.value(np.nan_to_num(payoffs, nan=exam.default_prediction))
    error = float(np.abs(predicted - actual).mean())
    mean_square = float(np.mean((predicted - actual) ** 2))

    listed = slice(None, None, -(-len(actual) // _LISTED_CASES))
    rules = rules_of(run)
    picked = np.zeros(0, np.bool_)
    for condition in rules.population.conditions[rules.population.id == rule]:
        picked = rules.conditions.matches(condition, exam.inputs[listed])
    return Agreement(
        problems_done=run.problems_done,
        target=target.name,
        measured_on=wording.exam(len(actual)),
        error=error,
        error_text=wording.amount(error),
        root_mean_square=mean_square**0.5,
        r2=1 - mean_square / actual.var() if np.ptp(actual) else None,
        unmatched=int(np.isnan(payoffs).sum()),
        actual=actual[listed].tolist(),
        predicted=predicted[listed].tolist(),
        picked=np.flatnonzero(picked).tolist(),
    )
