"""Memory for a task of several steps: remembered views, or a register that rules read and write."""

import threading
from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

from cachetools import LRUCache, cached

from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.memory import defaults
from xcs_engine.environments.memory.decks import (
    Remembering,
    with_register,
    with_views,
    without_memory,
)
from xcs_engine.environments.memory.layout import Layout, MemoryKind
from xcs_engine.environments.memory.need import MOST_VIEWS, Need, need_of
from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_ACTIONS, MAX_INPUT_LENGTH
from xcs_engine.model import setting

_LABELS: dict[MemoryKind, str] = {
    "none": "None",
    "views": "Remembered views",
    "register": "Register (XCSMH)",
    "plain_register": "Plain register (XCSM)",
}
# Situations times actions, and situations times the length of an input.
_MOST_MOVES = 1_000_000
_MOST_VALUES = 20_000_000
_KEPT_BYTES = 128 * 2**20
_LEAST_ENTRY_BYTES = 2**17


class RememberingEnvironment(Environment):
    """A subclass gives the task as it is without memory, and validates with `_settle_memory`."""

    memory: MemoryKind | None = setting(
        None,
        "Memory",
        "Tells apart states that look alike. The last different views join the input, each with "
        "the action that left it, or else rules read and write a register. If left out, the "
        "recommended preset gives a map the views that it needs, and otherwise there is none.",
        labels=_LABELS,
    )
    memory_size: int | None = setting(
        None,
        "Memory size",
        "How many views are remembered, or how many bits the register has.",
        ge=1,
        le=MOST_VIEWS,
    )

    record_every: ClassVar[int] = 10

    @abstractmethod
    def bare_info(self) -> EnvironmentInfo: ...

    @abstractmethod
    def bare_deck(self) -> Deck:
        """Its starts are every problem once."""

    @abstractmethod
    def bare_gamma(self) -> float:
        """The discount that its longest route calls for."""

    @property
    def has_memory(self) -> bool:
        return self.memory_size is not None

    @property
    def layout(self) -> Layout:
        size, is_views = self.memory_size or 0, self.memory == "views"
        return Layout(self.bare_info(), size * is_views, size * (not is_views))

    def remembering(self) -> Remembering:
        return _remembering(self)

    def need(self) -> Need:
        return _need(self)

    def info(self) -> EnvironmentInfo:
        return self.layout.info() if self.has_memory else self.bare_info()

    def idle_settings(self) -> set[str]:
        return set() if self.has_memory else {"memory_size"}

    def as_task(self) -> Self:
        return self.model_copy(update={"memory": "none", "memory_size": None})

    def as_saved(self, stored: Mapping[str, Any]) -> Self:
        """A memory that was left to the preset is the one that the run got."""
        given = {"memory": stored.get("memory", "none"), "memory_size": stored.get("memory_size")}
        return self if self.memory else self.model_copy(update=given)

    def exam(self, data: bytes | None) -> Deck:
        return self.remembering().deck

    def dealer(self, data: bytes | None) -> Dealer:
        deck = self.exam(data)
        return lambda rng, count: replace(deck, starts=rng.choice(deck.starts, count))

    def state_of(self, row: int) -> int:
        return int(self.remembering().states[row]) if self.has_memory else row

    def explored_moves(self) -> int:
        return self.exam(None).explored_moves

    def table_size(self) -> int:
        info = self.info()
        return min(self.remembering().distinct_inputs * info.actions, info.largest_population)

    def look_alike_params(self, highest_worth: float) -> dict[str, Any]:
        """What is recommended where states look alike, with or without memory."""
        info = self.info()
        params = defaults.params_for(
            self.memory, self.table_size(), highest_worth, self.bare_gamma()
        )
        size = min(params["population_size"], info.largest_population)
        return params | {"population_size": size}

    def look_alike_problems(self) -> int:
        return defaults.problems_for(len(self.bare_deck().starts), self.table_size())

    def _settle_memory(self) -> Self:
        """Fill in the size, or from a size the kind. Only the preset can tell the rest."""
        if self.memory == "none":
            self.fill(memory_size=None)
        elif self.memory_size:
            self.fill(memory=self.memory or "views")
        elif self.memory == "views":
            self.fill(memory_size=max(self.need().views, 1))
        elif self.memory:
            self.fill(memory_size=defaults.REGISTER_BITS)
        if self.has_memory:
            self.remembering()  # which refuses too much
        return self


def bare_key(task: RememberingEnvironment) -> tuple[type, str]:
    """The same for a task whatever its memory, to cache by."""
    return type(task), task.model_dump_json(exclude={"memory", "memory_size"})


def cache_of_decks(size_of: Callable[[Any], int]) -> LRUCache[Any, Any]:
    """Keeps a few large entries or many small ones. `size_of` gives an entry's bytes."""
    return LRUCache(_KEPT_BYTES, getsizeof=lambda kept: max(size_of(kept), _LEAST_ENTRY_BYTES))


@cached(LRUCache(64), key=bare_key, lock=threading.Lock())
def _need(task: RememberingEnvironment) -> Need:
    return need_of(task.bare_deck(), task.bare_info(), defaults.gamma_for(task.bare_gamma()))


@cached(
    cache_of_decks(lambda kept: kept.deck.size + kept.held.nbytes),
    key=lambda task: (*bare_key(task), task.memory, task.memory_size),
    lock=threading.Lock(),
)
def _remembering(task: RememberingEnvironment) -> Remembering:
    deck, layout = task.bare_deck(), task.layout
    if not task.has_memory:
        return without_memory(deck)
    most_rows = min(_MOST_MOVES // layout.actions, _MOST_VALUES // layout.input_length)
    made = None
    if layout.actions > MAX_ACTIONS:
        excess = f"{layout.actions:,} actions, where the most is {MAX_ACTIONS}"
    elif layout.input_length > MAX_INPUT_LENGTH:
        excess = f"{layout.input_length:,} inputs, where the most is {MAX_INPUT_LENGTH:,}"
    else:
        excess = f"over {most_rows:,} pairs of a state and a memory"
        if layout.depth:
            made = with_views(deck, layout, most_rows)
        elif len(deck.inputs) << layout.register_bits <= most_rows:
            made = with_register(deck, layout, is_hierarchical=task.memory == "register")
    if made is None:
        raise refusal("memory_size", f"This much memory gives {excess}", task.memory_size)
    return made
