"""A population together with what is worked out from it, once, for all the views."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from xcs_engine.analysis.classifying.judging import classify
from xcs_engine.analysis.classifying.kinds import kinds_of
from xcs_engine.analysis.compacting.cases import Cases, cases_of, walked_cases
from xcs_engine.analysis.compacting.cover import find_cover
from xcs_engine.analysis.conditions import Mask, conditions_of
from xcs_engine.encoding import row_bytes, unpack_intervals
from xcs_engine.errors import refusal
from xcs_engine.spec.rule_columns import Column, RuleValues
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.formulas import Formulas
from xcs_engine.state.population import Population

if TYPE_CHECKING:
    from xcs_engine import Run

_BLOCK_RULES, _BLOCK_BITS = 1000, 2**19


class Rule(RuleValues):
    """A macroclassifier. Its prediction and error are in payoff units."""

    condition: str
    brief: str | None = Field(
        description="On a table with missing values: the condition, with † for 'or missing'."
    )
    generality: float
    extras: dict[str, float] = Field(description="The values that this run adds to each rule.")
    formula: str | None = Field(None, description="Its linear model, in the task's own units.")
    coefficients: dict[str, float] = Field({}, description="Those of its formula, not rounded.")
    accurate: bool = Field(description="It has been updated, and its error is under ε0.")
    experienced: bool = Field(description="Its experience is over θ_sub.")
    optimal: bool = Field(description="It is known to belong to [O].")
    sensors: list[str] | None = Field(
        description="In the woods: the map symbols that it accepts to the N, NE, ... NW, "
        "and then the same for each remembered view."
    )
    intervals: list[list[float]] | None = Field(
        description="With real inputs: low ≤ x < high for each, on a scale from 0 to 1."
    )


def number_columns(spec: RunSpec) -> dict[str, Column]:
    """What a run's rules can be listed, sorted and searched by, besides their conditions."""
    generality = Column("Generality", "How much of the input it ignores", low=0, high=1)
    return spec.rule_columns() | {"generality": generality} | coefficient_columns(spec)


def coefficient_columns(spec: RunSpec) -> dict[str, Column]:
    return Formulas(spec.environment).columns() if spec.params.prediction == "linear" else {}


class View(BaseModel):
    """What every look at a run says about itself."""

    problems_done: int = Field(description="The point in the run that was looked at.")


class Rules:
    """It holds no reference to a run, so caching one does not keep the run alive."""

    def __init__(self, population: Population, spec: RunSpec, data: bytes | None = None) -> None:
        self.population, self.spec, self.data = population, spec, data
        self.info = spec.environment.info()
        self.conditions = conditions_of(self.info)
        self.number_columns = list(number_columns(spec))

    def __len__(self) -> int:
        return len(self.population)

    def take(self, which: NDArray[Any] | slice) -> Rules:
        return Rules(self.population.take(which), self.spec, self.data)

    def blocks(self) -> Iterator[Rules]:
        """The rules a few at a time, since their text is far larger than they are."""
        size = min(_BLOCK_RULES, max(1, _BLOCK_BITS // self.info.condition_bits))
        return (self.take(slice(start, start + size)) for start in range(0, len(self), size))

    def position(self, rule_id: int) -> int:
        """Raises KeyError if no rule has this id."""
        found = np.flatnonzero(self.population.id == rule_id)
        if not len(found):
            raise KeyError(rule_id)
        return int(found[0])

    def column(self, name: str) -> NDArray[Any]:
        """A column as numbers to compare or sort by."""
        if name == "condition":
            return self._condition_ranks
        if name in self.coefficients:
            return self.coefficients[name]
        return self._generality if name == "generality" else self.population.columns()[name]

    @cached_property
    def formulas(self) -> Formulas:
        return Formulas(self.spec.environment)

    @cached_property
    def coefficients(self) -> dict[str, NDArray[np.float64]]:
        if not self.population.is_linear:
            return {}
        values = self.formulas.coefficients(self.population.models[:, 0])
        return dict(zip(self.formulas.columns(), values.T, strict=True))

    @cached_property
    def _generality(self) -> NDArray[np.float64]:
        return self.population.generality(self.info)

    @cached_property
    def _condition_ranks(self) -> NDArray[np.intp]:
        keys = self.conditions.sort_keys(self.population.conditions)
        return np.unique(keys, return_inverse=True)[1]

    @cached_property
    def wording(self) -> list[str]:
        return self.spec.environment.read_conditions(self.population.conditions)

    @cached_property
    def places(self) -> NDArray[Any]:
        return self.spec.environment.wording().places(self.population.conditions)

    @cached_property
    def likeness(self) -> NDArray[np.intp]:
        """The same number for rules that have one action and take the same values of each input."""
        keys = [self.places.reshape(len(self), 2 * self.info.input_words), self.population.action]
        return np.unique(row_bytes(np.column_stack(keys).astype(np.uint32)), return_inverse=True)[1]

    @property
    def accurate(self) -> Mask:
        # A rule that was never updated has only the error that it was born with.
        population = self.population
        return (population.error < self.spec.params.epsilon_0) & (population.experience > 0)

    @property
    def experienced(self) -> Mask:
        return self.population.experience > self.spec.params.theta_sub

    @cached_property
    def optimal(self) -> Mask | None:
        """None where [O] is not known."""
        known = self.spec.environment.optimal_conditions()
        if known is None:
            return None
        wanted = set(row_bytes(self.conditions.read(known)).tolist())
        held = row_bytes(self.population.conditions).tolist()
        return np.fromiter(map(wanted.__contains__, held), np.bool_, len(held))

    @cached_property
    def kinds(self) -> dict[str, Mask]:
        """The rules of each kind. Empty where the task's true payoffs do not tell."""
        can_tell = kinds_of(self.spec.environment)
        return classify(self.population, self.spec, self.optimal) if can_tell else {}

    @cached_property
    def cases(self) -> Cases:
        if self.spec.environment.has_memory:
            return walked_cases(self.spec, self.population)
        return cases_of(self.spec, self.data)

    @cached_property
    def cover(self) -> Rules:
        if self.population.is_linear or self.info.measure == "error":
            reason = "Only rules that predict a constant for a choice of actions can be compacted"
            raise refusal("params.prediction", reason, self.spec.params.prediction)
        cover = find_cover(self.population, self.cases, self.conditions, self.spec.params.epsilon_0)
        return Rules(cover, self.spec, self.data)

    def most_numerous(self, among: Mask | None = None) -> NDArray[np.intp]:
        order = self.population.most_numerous()
        return order if among is None else order[among[order]]

    def describe(self) -> list[Rule]:
        environment, conditions = self.spec.environment, self.population.conditions
        none = [None] * len(self)
        has_reals = self.info.conditions == "interval"
        extras = {name: self.column(name).tolist() for name in self.spec.extra_columns()}
        more = {
            "extras": [{name: extras[name][row] for name in extras} for row in range(len(self))],
            "brief": environment.wording().briefs(conditions) or none,
            "accurate": self.accurate.tolist(),
            "experienced": self.experienced.tolist(),
            "optimal": [False] * len(self) if self.optimal is None else self.optimal.tolist(),
            "sensors": list(map(environment.wording().sensors, self.wording)),
            "intervals": unpack_intervals(conditions).tolist() if has_reals else none,
        }
        return [
            Rule(
                **rule,
                **{name: values[row] for name, values in more.items()},
                coefficients={name: rule[name] for name in self.coefficients},
            )
            for row, rule in enumerate(self.population.to_dicts(environment))
        ]


_latest: WeakKeyDictionary[Run, tuple[int, Rules]] = WeakKeyDictionary()


def rules_of(run: Run) -> Rules:
    """The run's rules now. Views share the same object until the run moves on."""
    cached = _latest.get(run)
    if cached is None or cached[0] != run.problems_done:
        cached = _latest[run] = run.problems_done, Rules(run.population(), run.spec, run.data)
    return cached[1]
