"""A population's small cover, and how well it does beside the whole."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.compacting.cases import Cases, sample
from xcs_engine.analysis.rules import Rule, View, rules_of
from xcs_engine.analysis.searching.pages import find
from xcs_engine.environments.evaluation import evaluate

if TYPE_CHECKING:
    from xcs_engine import Run


class Score(BaseModel):
    rules: int
    performance: float = Field(description="The share correct, or the mean steps or payoff.")
    measured_on: str = Field(description="The inputs or rows behind `performance`.")
    pairs_predicted: int = Field(description="Pairs whose payoff is predicted to within ε0.")


class Compaction(View):
    before: Score
    after: Score
    chosen_on: str = Field(description="The inputs or rows that the cover was chosen to fit.")
    pairs: int = Field(description="The pairs of an input and an action that were covered.")
    is_complete: bool = Field(description="Those are all the task's pairs, not a sample.")
    widened: list[int] = Field(description="The ids of rules that were made by widening others.")
    rules: list[Rule]


def compact(run: Run) -> Compaction:
    """Reduce the run's rules to a small cover. `export_population` can write it to a file."""
    rules = rules_of(run)
    cases, cover = rules.cases, rules.cover.take(find(rules.cover, "", "action,-prediction"))
    compacted = type(run).from_population(run.spec, cover.population, run.data)
    return Compaction(
        problems_done=run.problems_done,
        before=_score(run, len(rules), cases),
        after=_score(compacted, len(cover), cases),
        chosen_on=run.spec.environment.wording().cases(len(cases.inputs), cases.is_complete),
        pairs=cases.payoffs.size,
        is_complete=cases.is_complete,
        widened=np.setdiff1d(cover.population.id, rules.population.id).tolist(),
        rules=cover.describe(),
    )


def _score(run: Run, rules: int, cases: Cases) -> Score:
    if evaluation := run.evaluate():
        measured_on = run.spec.environment.wording().exam(evaluation.problems)
    else:
        # Not the inputs that the cover was chosen on, which would flatter it.
        deck = sample(run.spec, run.data, seed=1)
        evaluation = evaluate(deck, run.predict_packed)
        measured_on = f"another sample of {evaluation.problems:,} inputs"
    misses = np.abs(run.predict_packed(cases.inputs) - cases.payoffs)
    predicted = int((misses <= run.spec.params.epsilon_0).sum())
    return Score(
        rules=rules,
        performance=evaluation.performance,
        measured_on=measured_on,
        pairs_predicted=predicted,
    )
