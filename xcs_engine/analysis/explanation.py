"""One rule: what it says, what it matches, and where it stands among the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.cases import stakes
from xcs_engine.analysis.query import select
from xcs_engine.analysis.rules import Rule, Rules, View, rules_of
from xcs_engine.analysis.wording import (
    word_count,
    word_distance,
    word_rule,
    word_stakes,
    word_standing,
)
from xcs_engine.encoding import pack_bits
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.environments.woods import Woods

if TYPE_CHECKING:
    from xcs_engine import Run

_LISTED_RELATIVES = 4
_EXAMPLES = 3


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
    [rule], environment = picked.describe(), run.spec.environment
    cells, examples = [], []
    standing = word_standing(rule, run.spec.params.epsilon_0)
    if isinstance(environment, Woods):
        inputs = pack_bits(environment.grid.senses)
        matched = rules.conditions.matches(picked.population.conditions, inputs)
        standing = f"{word_distance(rule.prediction, run.spec.params.gamma)} {standing}".strip()
        cells = np.flatnonzero(matched).tolist()
        matches = f"{len(cells):,} of the map's {word_count(len(inputs), 'blank cell')}"
    else:
        if rules.info.measure == "accuracy" and (payoffs := stakes(run.spec, run.data)):
            standing = f"{word_stakes(rule, *payoffs)} {standing}"
        matches = _word_share(picked)
        examples = _examples(rule) if isinstance(environment, BooleanEnvironment) else []
    return Explanation(
        problems_done=run.problems_done,
        rule=rule,
        sentence=word_rule(rule, environment),
        standing=standing,
        matches=matches,
        examples=examples,
        cells=cells,
        subsumes=_relatives(rules, f"subsumed_by:@{rule_id}"),
        subsumed_by=_relatives(rules, f"subsumes:@{rule_id}"),
    )


def _word_share(picked: Rules) -> str:
    conditions, length = picked.population.conditions, picked.info.input_length
    if isinstance(picked.spec.environment, BooleanEnvironment):
        fixed = length - picked.wording[0].count("#")
        if length <= 20:
            return f"{2 ** (length - fixed):,} of the {2**length:,} inputs"
        return f"1 input in {2**fixed:,}" if fixed <= 40 else f"1 input in 2^{fixed}"
    if picked.info.measure != "accuracy":
        return f"{100 * picked.conditions.volume(conditions)[0]:.3g}% of the input space"
    # Real data is far from uniform, so count the inputs that the run really meets.
    inputs = picked.cases.inputs
    matched = picked.conditions.matches(conditions, inputs)
    return f"{matched.sum():,} of {word_count(len(inputs), 'sampled training input')}"


def _examples(rule: Rule) -> list[str]:
    rng = np.random.default_rng(rule.id)
    symbols = np.array(list(rule.condition))
    fillings = rng.choice(["0", "1"], (_EXAMPLES, len(symbols)))
    return sorted({"".join(bits) for bits in np.where(symbols == "#", fillings, symbols)})


def _relatives(rules: Rules, q: str) -> Relatives:
    found = rules.most_numerous(select(rules, q))
    return Relatives(total=len(found), q=q, rules=rules.take(found[:_LISTED_RELATIVES]).describe())
