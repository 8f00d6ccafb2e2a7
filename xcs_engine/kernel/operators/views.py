"""What an operator sees: rules, their conditions, sets of them, and the run's random numbers.

Each view checks all that it is given. The same code runs compiled and as plain Python.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

from xcs_engine.encoding import GRID_STEPS, WORD_BITS
from xcs_engine.kernel.conditions import copy_condition
from xcs_engine.kernel.conditions.interval import LOWER, TOP, UPPER
from xcs_engine.kernel.conditions.ternary import CARE, VALUE
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.views import compiled_view
from xcs_engine.kernel.population.slots import draft
from xcs_engine.kernel.prediction import inherit_prediction
from xcs_engine.kernel.state.learner import MIN_FITNESS, NO_SLOT, Learner, copy_into
from xcs_engine.kernel.state.random import below, uniform
from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.spec.plugins.hooks import ANY, Hook
from xcs_engine.spec.rule_columns import RULE_COLUMNS

# How much of a rule an operator may change.
NOTHING, OWN_VALUES, EVERYTHING = 0, 1, 2
_ESTIMATES = ("prediction", "error", "fitness")
_AFTER_UPDATE = Hook.AFTER_UPDATE.value


@inlined
def _checked_position(position: int, length: int) -> int:
    if not -length <= position < length:
        raise IndexError("The index is out of range")
    return position + length if position < 0 else position


@inlined
def _require_new(access: int) -> None:
    if access != EVERYTHING:
        raise TypeError("Only a new rule can be changed so")


@compiled_view
@dataclass(slots=True, repr=False)
class Random:
    """The run's own generator, which keeps the run repeatable."""

    _xcs: Learner

    def random(self) -> float:
        return uniform(self._xcs.rng)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        return low + (high - low) * uniform(self._xcs.rng)

    def integers(self, low: int, high: int | None = None) -> int:
        """From `low` up to but without `high`, or from 0 up to but without `low`."""
        if high is None:
            start, count = 0, low
        else:
            start, count = low, high - low
        if count < 1:
            raise ValueError("There is no whole number in this range")
        return start + below(self._xcs.rng, count)

    def normal(self, mean: float = 0.0, deviation: float = 1.0) -> float:
        radius = math.sqrt(-2 * math.log(uniform(self._xcs.rng)))
        return mean + deviation * radius * math.cos(2 * math.pi * uniform(self._xcs.rng))


@compiled_view
@dataclass(slots=True, repr=False)
class Condition:
    """A symbol for each bit of the input: 0, 1 or `ANY`."""

    _xcs: Learner
    _slot: int
    _access: int

    def __repr__(self) -> str:
        return "".join("01#"[self[position]] for position in range(len(self)))

    def __len__(self) -> int:
        return int(self._xcs.task.input_length)

    def __getitem__(self, position: int) -> int:
        position = _checked_position(position, len(self))
        pair, place = self._xcs.conditions[self._slot, position // WORD_BITS], position % WORD_BITS
        return int(pair[VALUE]) >> place & 1 if int(pair[CARE]) >> place & 1 else ANY

    def __setitem__(self, position: int, symbol: int) -> None:
        _require_new(self._access)
        if not (symbol == 0 or symbol == 1 or symbol == ANY):
            raise ValueError("A symbol is 0, 1 or ANY")
        position = _checked_position(position, len(self))
        pair, bit = (
            self._xcs.conditions[self._slot, position // WORD_BITS],
            1 << position % WORD_BITS,
        )
        pair[CARE] = int(pair[CARE]) & ~bit | (0 if symbol == ANY else bit)
        pair[VALUE] = int(pair[VALUE]) & ~bit | (bit if symbol == 1 else 0)


@compiled_view
@dataclass(slots=True, repr=False)
class Bounds:
    """One end of each input's interval, from 0 to 1. A rule matches where lower ≤ x < upper."""

    _xcs: Learner
    _slot: int
    _access: int
    _end: int

    def __repr__(self) -> str:
        return repr([self[position] for position in range(len(self))])

    def __len__(self) -> int:
        return int(self._xcs.task.input_length)

    def __getitem__(self, position: int) -> float:
        word = self._xcs.conditions[self._slot, _checked_position(position, len(self)), self._end]
        return float((float(word) + self._end) / GRID_STEPS)

    def __setitem__(self, position: int, bound: float) -> None:
        _require_new(self._access)
        if math.isnan(bound):
            raise ValueError("A bound should not be NaN")
        scaled = min(max(float(bound), 0.0), 1.0) * GRID_STEPS
        word = math.ceil(scaled) - 1 if self._end == UPPER else math.floor(scaled)
        position = _checked_position(position, len(self))
        self._xcs.conditions[self._slot, position, self._end] = min(max(word, 0), TOP)


@cache
def rule_views(own_values: tuple[str, ...], is_interval: bool) -> tuple[Any, Any]:
    """The classes of a rule and of a set of rules, in runs whose rules hold these values too."""

    @dataclass(slots=True, repr=False)
    class Rule:
        _xcs: Learner
        _slot: int
        _access: int

        def __repr__(self) -> str:
            shape = ("lower", "upper") if is_interval else ("condition",)
            names = (*shape, *RULE_COLUMNS, *own_values)
            return f"Rule({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

        if is_interval:

            @property
            def lower(self) -> Bounds:
                return Bounds(self._xcs, self._slot, self._access, LOWER)

            @property
            def upper(self) -> Bounds:
                return Bounds(self._xcs, self._slot, self._access, UPPER)

            def _width(self, position: int) -> float:
                return abs(self.upper[position] - self.lower[position])

        else:

            @property
            def condition(self) -> Condition:
                return Condition(self._xcs, self._slot, self._access)

            def _width(self, position: int) -> float:
                return 1.0 * (self.condition[position] == ANY)

        @property
        def generality(self) -> float:
            total, length = 0.0, int(self._xcs.task.input_length)
            for position in range(length):
                total += self._width(position)
            return total / length

        def copy(self) -> "Rule":
            """A new rule like one copy of this, with no experience, to change and `insert`."""
            xcs = self._xcs
            if xcs.call.number != _AFTER_UPDATE or xcs.call.copied != NO_SLOT:
                raise TypeError("Only an after_update operator can copy a rule, once in each call")
            slot = xcs.call.copied = draft(xcs)
            copy_condition(xcs, self._slot, slot)
            copy_into(xcs.extras[self._slot], xcs.extras[slot])
            old, new = xcs.rules[self._slot], xcs.rules[slot]
            new.action, new.error, new.set_size = old.action, old.error, old.set_size
            inherit_prediction(xcs, slot, self._slot, self._slot)
            new.fitness = max(old.fitness / old.numerosity, MIN_FITNESS)
            return Rule(xcs, slot, EVERYTHING)

        def insert(self) -> None:
            """Have this copy join the population when the operator returns."""
            if self._xcs.call.number != _AFTER_UPDATE or self._slot != self._xcs.call.copied:
                raise TypeError("Only a rule from copy() can be inserted")
            self._xcs.call.inserts_copy = True

    for name in RULE_COLUMNS:
        setattr(Rule, name, _column_property(name))
    for column, name in enumerate(own_values):
        setattr(Rule, name, _own_property(column))

    @dataclass(slots=True, repr=False)
    class RuleSet:
        _xcs: Learner
        _list: int
        _size: int
        _access: int

        def __repr__(self) -> str:
            return repr([self[position] for position in range(len(self))])

        def __len__(self) -> int:
            return self._size

        def __getitem__(self, position: int) -> Rule:
            slot = self._xcs.given[self._list, _checked_position(position, self._size)]
            return Rule(self._xcs, int(slot), self._access)

    return compiled_view(Rule), compiled_view(RuleSet)


def _column_property(name: str) -> property:
    column = RULE_COLUMNS[name]
    number = int if column.is_whole else float
    low, high, floor = column.low, column.high, MIN_FITNESS if name == "fitness" else column.low
    refusal = f"A rule's {name} should be a number from {low:g} to {high:.2g}"

    def get(rule: Any) -> float:
        return number(rule._xcs.rules[rule._slot][name])

    def get_numerosity(rule: Any) -> int:
        # The kernel counts a new rule only once it is in the population.
        return max(int(rule._xcs.rules[rule._slot].numerosity), 1)

    def set_estimate(rule: Any, value: float) -> None:
        _require_new(rule._access)
        if not low <= value <= high:
            raise ValueError(refusal)
        rule._xcs.rules[rule._slot][name] = max(value, floor)

    def set_action(rule: Any, action: int) -> None:
        _require_new(rule._access)
        if not 0 <= action < rule._xcs.task.actions:
            raise ValueError("The task has no such action")
        rule._xcs.rules[rule._slot].action = action

    setter = set_action if name == "action" else set_estimate if name in _ESTIMATES else None
    return property(get_numerosity if name == "numerosity" else get, setter)


def _own_property(column: int) -> property:
    def get(rule: Any) -> float:
        return float(rule._xcs.extras[rule._slot, column])

    def put(rule: Any, value: float) -> None:
        if rule._access == NOTHING:
            raise TypeError("This kind of operator only reads rules")
        if not abs(value) <= MAX_ESTIMATE:
            raise ValueError("A rule's value should be a finite number, not NaN")
        rule._xcs.extras[rule._slot, column] = value

    return property(get, put)
