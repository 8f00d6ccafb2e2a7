"""A task of several steps, written as plain Python over states and played from a table."""

import threading
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

from cachetools import cached
from pydantic import model_validator

from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo, View
from xcs_engine.environments.memory import RememberingEnvironment, bare_key, cache_of_decks
from xcs_engine.environments.memory.wording import MemoryWording
from xcs_engine.environments.multi_step import defaults
from xcs_engine.environments.multi_step.graph import Graph, explore
from xcs_engine.environments.multi_step.solving import Solution, solve, worth_of
from xcs_engine.environments.wording import Wording
from xcs_engine.environments.written import WrittenEnvironment, blaming
from xcs_engine.limits import MAX_CASES, MAX_STEPS
from xcs_engine.model import setting

__all__ = ["MultiStepEnvironment"]


class MultiStepEnvironment(WrittenEnvironment, RememberingEnvironment):
    """States are any hashable values. Performance is the sum of a test problem's payoffs."""

    max_steps: int | None = setting(
        None,
        "Step limit",
        "A problem is cut off after this many steps. If left out, five times the longest best "
        "route, and at least 50.",
        ge=1,
        le=MAX_STEPS,
    )

    @abstractmethod
    def actions(self) -> Sequence[Any]:
        """What can be done in every state. Rules show each as text."""

    @abstractmethod
    def starts(self) -> Iterable[Any]:
        """The states in which a problem may start, each as likely as any other."""

    @abstractmethod
    def observe(self, state: Any) -> Any:
        """What the learner senses: bits, or floats from 0 to 1. A dict names their parts."""

    @abstractmethod
    def step(self, state: Any, action: Any) -> tuple[Any, float]:
        """The next state, or None if the problem ends, and the payoff."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        _worked_out(self)
        if not self.memory and not self.memory_size:
            self.fill(memory="none")
        return self._settle_memory()

    def bare_info(self) -> EnvironmentInfo:
        graph, solution = _worked_out(self)
        return EnvironmentInfo(
            title=self.title(),
            input_length=sum(group.length for group in graph.groups),
            actions=len(graph.action_names),
            payoff_range=solution.payoff_range,
            measure="return",
            optimum=solution.optimum,
            conditions="interval" if graph.spacing else "ternary",
            input_groups=graph.groups,
            action_names=graph.action_names,
        )

    def bare_deck(self) -> Deck:
        return replace(_worked_out(self)[0].deck, max_steps=self.step_limit())

    def bare_gamma(self) -> float:
        return _worked_out(self)[1].gamma

    def true_payoffs(self, gamma: float, most_inputs: int) -> Deck | None:
        deck = self.exam(None)
        is_known = not self.has_memory and len(deck.inputs) <= most_inputs
        worth = worth_of(deck, gamma) if is_known else None
        return None if worth is None else replace(deck, payoffs=worth)

    def step_limit(self) -> int:
        return _worked_out(self)[1].step_limit

    def views(self) -> list[View]:
        graph = _worked_out(self)[0]
        views: list[View] = [] if graph.spacing else ["baseline"]
        return [*views, "compaction"] if len(graph.deck.inputs) <= MAX_CASES else views

    def wording(self) -> Wording:
        if self.has_memory and not _worked_out(self)[0].spacing:
            return MemoryWording(Wording(self.bare_info()), self.layout)
        return _GroupWording(self.info())

    def textbook_params(self) -> dict[str, Any]:
        # The textbook's values are for a payoff range of 1000.
        hundredth = float(f"{self.info().payoff_range / 100:.2g}")
        return {
            "population_size": 800,
            "epsilon_0": hundredth,
            "initial_prediction": hundredth,
            "update_on_exploit": True,
        }

    def recommended_params(self) -> dict[str, Any]:
        graph, solution = _worked_out(self)
        threshold = min(solution.least_gap / 6, solution.payoff_range / 100)
        size = defaults.population_for(solution.longest_route, self.table_size())
        params = {
            "population_size": min(size, self.info().largest_population),
            "gamma": solution.gamma,
            "epsilon_0": float(f"{max(threshold, solution.payoff_range / 1e5):.2g}"),
            **defaults.LONG_ROUTE_PARAMS,
        }
        if graph.spacing:
            spread = float(f"{max(graph.spacing, 0.02):.2g}")
            params |= {"p_hash": 0, "cover_spread": spread, "mutation_spread": spread}
        elif self.has_memory:
            params |= self.look_alike_params(solution.payoff_range)
        return params

    def recommended_problems(self) -> int:
        if self.has_memory:
            return self.look_alike_problems()
        route = _worked_out(self)[1].longest_route
        return defaults.problems_for(route, self.remembering().distinct_inputs)


@cached(cache_of_decks(lambda kept: kept[0].deck.size), key=bare_key, lock=threading.Lock())
def _worked_out(task: MultiStepEnvironment) -> tuple[Graph, Solution]:
    with blaming(task):
        graph = explore(task)
    return graph, solve(graph.deck, task.max_steps)


class _GroupWording(Wording):
    """Real inputs are called after the parts that the task observes."""

    def input_name(self, position: int) -> str:
        group = next(g for g in self.info.input_groups if position < g.start + g.length)
        return group.name + (str(position - group.start) if group.length > 1 else "")
