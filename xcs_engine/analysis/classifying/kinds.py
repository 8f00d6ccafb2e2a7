"""The kinds of rule, and which of them a task can tell apart."""

from pydantic import BaseModel, Field

from xcs_engine.environments import Environment
from xcs_engine.limits import MAX_CASES

UNKNOWN = "Rules have kinds only where inputs are bits and each one's true payoffs are known"


class Kind(BaseModel):
    title: str
    help: str
    token: str = Field(description="Its colour's name among the page's.")


KINDS = {
    "optimal": Kind(title="In [O]", help="One of the task's ideal rules.", token="series-3"),
    "overlapping": Kind(
        title="Overlapping",
        help="Accurate and maximally general, but not in [O], whose rules already cover it.",
        token="series-1",
    ),
    "maximal": Kind(
        title="Maximally general",
        help="Accurate, and no 0 or 1 of it can become # without making it inaccurate.",
        token="series-3",
    ),
    "overspecific": Kind(
        title="Overspecific",
        help="Accurate, and it would stay so with one more #.",
        token="series-5",
    ),
    "overgeneral": Kind(
        title="Overgeneral",
        help="Not accurate: its action pays differently on the inputs that it matches.",
        token="series-2",
    ),
}
"""Where [O] is not known, `maximal` stands for the two kinds before it."""


def kinds_of(environment: Environment) -> dict[str, Kind]:
    """Those into which the task's rules fall, the best first. Empty if that cannot be judged."""
    info, views = environment.info(), environment.views()
    if info.conditions != "ternary" or "compaction" not in views or environment.has_memory:
        return {}
    is_boolean, knows_optimum = "probe" in views, environment.optimal_conditions() is not None
    if info.single_step and not (
        is_boolean and (knows_optimum or 2**info.input_length <= MAX_CASES)
    ):
        return {}
    absent = {"maximal"} if knows_optimum else {"optimal", "overlapping"}
    return {name: kind for name, kind in KINDS.items() if name not in absent}
