"""One rule: what it says, what it matches, and where it stands among the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.compacting.cases import stakes
from xcs_engine.analysis.rules import Rule, Rules, View, rules_of
from xcs_engine.analysis.searching.query import select
from xcs_engine.analysis.wording import word_rule, word_stakes, word_standing
from xcs_engine.environments.wording import word_count

if TYPE_CHECKING:
    from xcs_engine import Run

_LISTED_RELATIVES = 4


class Relatives(BaseModel):
    total: int
    q: str = Field(description="The search that finds them all.")
    rules: list[Rule] = Field(description="The most numerous few.")


class Explanation(View):
    rule: Rule
    sentence: str
    standing: str = Field(description="What its numbers mean, and how far it can be trusted.")
    matches: str = Field(description="How much it matches, in words.")
    examples: list[str] = Field(description="On Boolean tasks: a few inputs that it matches.")
    cells: list[int] = Field(description="In the woods: the blank cells that it matches.")
    subsumes: Relatives
    subsumed_by: Relatives


def explain(run: Run, rule_id: int) -> Explanation:
    """Raises KeyError if the population has no rule with this id."""
    rules = rules_of(run)
    picked = rules.take(np.array([rules.position(rule_id)]))
    [rule], wording, params = picked.describe(), run.spec.environment.wording(), run.spec.params
    payoffs = stakes(run.spec, run.data) if _is_sampled(rules) and not params.supervised else None
    meaning = (
        word_stakes(rule, *payoffs, rules.info.action_names)
        if payoffs
        else wording.meaning(rule.prediction, params.gamma)
    )
    standing = f"{word_standing(rule, params, wording)} {wording.caveat()}".rstrip()
    return Explanation(
        problems_done=run.problems_done,
        rule=rule,
        sentence=word_rule(rule, wording),
        standing=standing if rule.formula else f"{meaning} {standing}".strip(),
        matches=wording.reach(rule.condition) or _word_share(picked),
        examples=wording.examples(rule.condition, rule.id),
        cells=wording.cells(rule.condition),
        subsumes=_relatives(rules, f"subsumed_by:@{rule_id}"),
        subsumed_by=_relatives(rules, f"subsumes:@{rule_id}"),
    )


def _is_sampled(rules: Rules) -> bool:
    return rules.info.single_step and bool(
        {"compaction", "fit", "table"} & {*rules.spec.environment.views()}
    )


def _word_share(picked: Rules) -> str:
    conditions = picked.population.conditions
    if not _is_sampled(picked):
        return f"{100 * picked.conditions.volume(conditions)[0]:.3g}% of the input space"
    # Real data is far from uniform, so count the inputs that the run really meets.
    inputs = picked.cases.inputs
    matched = picked.conditions.matches(conditions, inputs)
    return f"{matched.sum():,} of {word_count(len(inputs), 'sampled training input')}"


def _relatives(rules: Rules, q: str) -> Relatives:
    found = rules.most_numerous(select(rules, q))
    return Relatives(total=len(found), q=q, rules=rules.take(found[:_LISTED_RELATIVES]).describe())
