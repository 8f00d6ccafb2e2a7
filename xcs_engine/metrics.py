"""What each curve of a run means, and how its numbers are written and drawn.

The store, tables, figures and the browser all follow from this. `RunSpec.metrics` gives a run's.
"""

from collections.abc import Iterable
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Measure = Literal["accuracy", "steps", "return", "error"]
Format = Literal["share", "count", "decimal", "significant", "money"]

_PATTERNS: dict[Format, str] = {
    "share": "{:.1%}",
    "count": "{:,.0f}",
    "decimal": "{:,.2f}",
    "significant": "{:,.4g}",
}


def _at_size(format: Format, size: float) -> Format:
    """Thousands are written whole, and money in cents unless that would hide it."""
    if format not in ("significant", "money"):
        return format
    if 1000 <= size < 1e9:
        return "count"
    return "decimal" if format == "money" and 1 <= size < 1000 else "significant"


class Metric(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    title: str
    label: str = Field(default="", description="For an axis. By default, the title.")
    gist: str = Field(default="", description="A few words for someone who has never met XCS.")
    help: str = ""
    format: Format = "significant"
    unit: str = Field(default="", description="Follows a value that stands alone.")
    form: str = Field(default="", description="Such as `${}`. It takes the place of the unit.")
    phrase: str = Field(default="{}", description="A value within a sentence, in place of `{}`.")
    lowest: float | None = None
    highest: float | None = None
    lower_is_better: bool = False
    logarithmic: bool = Field(default=False, description="The axis on which runs are compared.")
    from_zero: bool = Field(default=True, description="Whether a linear axis reaches zero.")
    optional: bool = Field(default=False, description="Only some tasks have it.")

    @model_validator(mode="before")
    @classmethod
    def _label_follows_the_title(cls, fields: Any) -> Any:
        return {"label": fields.get("title")} | fields if isinstance(fields, dict) else fields

    def reworded(self, **words: str) -> Self:
        """A new title is also the label, unless `words` has one."""
        label = {"label": words["title"]} if "title" in words else {}
        return self.model_validate(dict(self) | label | words)

    def write(self, value: float) -> str:
        return _PATTERNS[_at_size(self.format, abs(value))].format(value)

    def with_unit(self, text: str) -> str:
        return self.form.replace("{}", text) if self.form else f"{text} {self.unit}".strip()

    def clip(self, value: float | None) -> float | None:
        """Keep an interval's end among the values that can occur."""
        if value is not None and self.lowest is not None:
            value = max(value, self.lowest)
        if value is not None and self.highest is not None:
            value = min(value, self.highest)
        return value


def _count(title: str, gist: str = "", help: str = "") -> Metric:
    return Metric(title=title, gist=gist, help=help, format="count", lowest=0)


TESTS = (
    "XCS takes turns: it explores one problem by acting at random, then is tested on another, "
    "where it takes the action that its rules rate best."
)

PERFORMANCE: dict[Measure, Metric] = {
    "accuracy": Metric(
        title="Performance",
        label="Fraction correct",
        gist="how often it answers right",
        help=f"{TESTS} This is the share of recent tests that it got right.",
        format="share",
        phrase="{} correct",
        lowest=0,
        highest=1,
        from_zero=False,  # It starts at chance.
    ),
    "steps": Metric(
        title="Steps",
        gist="performance: fewer is better",
        help=f"{TESTS} This is the mean number of steps that recent tests took.",
        format="decimal",
        unit="steps",
        phrase="{} steps",
        lowest=1,
        lower_is_better=True,
        logarithmic=True,  # A random walk is so long that a linear axis would flatten the rest.
    ),
    "return": Metric(
        title="Return",
        gist="performance: payoff in an episode",
        help=f"{TESTS} This is the mean total payoff of recent tests.",
        phrase="a return of {}",
    ),
    "error": Metric(
        title="Mean error",
        label="Mean absolute error",
        gist="performance: lower is better",
        help="How far the rules' predictions for recent test inputs were from the true values.",
        phrase="an error of {}",
        lowest=0,
        lower_is_better=True,
        logarithmic=True,
    ),
}
"""By a task's measure. Its wording may have better words."""

PROBLEMS = _count("Explore problems")
BALANCED_ACCURACY = Metric(title="Balanced accuracy", format="share", lowest=0, highest=1)
"""Of a table of classes. It is part of a run's standing, and has no curve."""

METRICS: dict[str, Metric] = {
    "performance": PERFORMANCE["accuracy"],
    "error": Metric(
        title="System error",
        label="System error / payoff range",
        gist="how far off its payoff predictions are",
        help="Each rule predicts the payoff of its action. This is the gap between what the rules "
        "together predicted and what came, as a share of the payoff range. Near zero, XCS knows "
        "what its actions are worth.",
        format="share",
        lowest=0,
        lower_is_better=True,
    ),
    "macroclassifiers": _count(
        "Macroclassifiers",
        "how many different rules it holds",
        "Copies of a rule count once. The number rises while XCS tries out rules, and falls as a "
        "few accurate, general ones crowd out the rest.",
    ),
    "generality": Metric(
        title="Generality",
        label="Mean generality",
        gist="how much of the input a rule ignores",
        help="The mean share of a condition that is # (don't care). A more general rule applies "
        "in more situations.",
        format="share",
        lowest=0,
        highest=1,
    ),
    "optimal_share": Metric(
        title="Share of [O]",
        label="Share of [O] held",
        gist="how many of the ideal rules it has found",
        help="[O] is the smallest set of accurate, most general rules that covers the task. This "
        "is the share of it that the population holds.",
        format="share",
        lowest=0,
        highest=1,
        optional=True,
    ),
    "coverings": _count(
        "Coverings",
        "rules made for unmatched inputs, so far",
        "When no rule matches the input for some action, covering makes one that does.",
    ),
    "ga_runs": _count(
        "GA runs",
        "times that rules have bred, so far",
        "The genetic algorithm picks two fit rules that apply to the same input, and crosses and "
        "mutates copies of them.",
    ),
    "subsumptions": _count(
        "Subsumptions",
        "rules absorbed by more general ones, so far",
        "An accurate, experienced rule absorbs a more specific one with the same action, and "
        "gains a copy in its place.",
    ),
    "deletions": _count(
        "Deletions",
        "rules removed to make room, so far",
        "Once the population is full, each new rule pushes out another, most likely an unfit one "
        "from a crowded niche.",
    ),
}
"""The engine's own, in the order of a point's columns."""

MAIN_METRICS = ("performance", "error", "macroclassifiers")
"""What a page, a report or a figure shows unless asked for others."""


def common_ground(metrics: Iterable[Metric]) -> Metric:
    """One description for an axis that these share, such as two tasks' performance."""
    distinct = [dict(metric) for metric in dict.fromkeys(metrics)]
    values = {field: list(dict.fromkeys(each[field] for each in distinct)) for field in distinct[0]}
    shared = {field: found[0] for field, found in values.items() if len(found) == 1}
    return Metric(**shared | {field: " or ".join(values[field]) for field in ("title", "label")})
