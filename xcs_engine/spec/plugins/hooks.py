"""The places where the learner can call a user's function, and what each expects of it."""

from enum import IntEnum
from typing import NamedTuple

ANY = 2
"""The symbol # of a condition, beside 0 and 1."""


class Hook(IntEnum):
    SELECTION = 0
    CROSSOVER = 1
    MUTATION = 2
    COVERING_RULE = 3
    ACCURACY = 4
    DELETION_VOTE = 5
    ACTION_CHOICE = 6
    AFTER_UPDATE = 7
    METRIC = 8

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def parameter(self) -> str:
        """The parameter that chooses it."""
        return "metrics" if self == Hook.METRIC else self.key

    def key_of(self, name: str) -> str:
        """What a user's operator of this name is known and recorded by."""
        return f"{self.key}:{name}"


class Contract(NamedTuple):
    arguments: tuple[str, ...]
    """What the function is given, in order."""
    duty: str
    """Completes "It should ..."."""
    built_in: tuple[str, ...] = ()
    """The choices that need no plugin."""


CONTRACTS = {
    Hook.SELECTION: Contract(
        ("niche", "rng"), "return a position in the niche", ("roulette", "tournament")
    ),
    Hook.CROSSOVER: Contract(
        ("first", "second", "rng"), "change two offspring", ("one_point", "two_point", "uniform")
    ),
    Hook.MUTATION: Contract(
        ("child", "situation", "rng"),
        "change the child",
        ("niche", "free", "guided", "informed", "self_adaptive"),
    ),
    Hook.COVERING_RULE: Contract(
        ("rule", "situation", "rng"),
        "leave the rule matching the situation, with the action that it came with",
        ("random", "guided"),
    ),
    Hook.ACCURACY: Contract(
        ("rule",), "return a finite number, at least 0", ("power", "exponential")
    ),
    Hook.DELETION_VOTE: Contract(
        ("rule", "mean_fitness"),
        "return a finite number, at least 0, and above 0 for some rule outside the match set",
        ("size_and_fitness", "size"),
    ),
    Hook.ACTION_CHOICE: Contract(
        ("predictions", "rng"), "return an action that some rule offers", ("p_explore",)
    ),
    Hook.AFTER_UPDATE: Contract(("action_set", "situation", "rng"), "end normally", ("nothing",)),
    Hook.METRIC: Contract(("population",), "return a finite number"),
}

CONTEXT = ("population", "problems", "actions", "payoff")
"""What any function may ask for by name after those, besides numeric parameters."""
