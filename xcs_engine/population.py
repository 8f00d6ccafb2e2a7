"""A population as plain arrays: a snapshot that is safe to keep, search and export."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xcs_engine.encoding import GRID_STEPS, Words, pack_bits, row_bytes
from xcs_engine.environments import Environment, EnvironmentInfo
from xcs_engine.errors import StateError
from xcs_engine.limits import MAX_COUNT, MAX_ESTIMATE, MAX_POPULATION


class RuleError(StateError):
    """One rule is at fault. A file's reader can tell its line from its `position`."""

    def __init__(self, position: int, complaint: str) -> None:
        super().__init__(position, complaint)
        self.position, self.complaint = position, complaint

    def __str__(self) -> str:
        return f"Rule {self.position + 1}: {self.complaint}"


@dataclass(frozen=True)
class Population:
    """Each array has an entry for each macroclassifier."""

    conditions: Words
    """[rule, word, 2], packed as `xcs_engine.encoding` says."""
    id: NDArray[np.int64]
    """Stays with a rule for its whole life, and is never used again in the run."""
    action: NDArray[np.integer[Any]]
    prediction: NDArray[np.float64]
    error: NDArray[np.float64]
    fitness: NDArray[np.float64]
    numerosity: NDArray[np.integer[Any]]
    experience: NDArray[np.int64]
    set_size: NDArray[np.float64]
    time_stamp: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.conditions)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every array but the conditions."""
        return {name: getattr(self, name) for name in RULE_COLUMNS}

    def take(self, which: ArrayLike | slice) -> "Population":
        """Keep the rules at these positions, or those under a mask."""
        return Population(**{name: values[which] for name, values in vars(self).items()})

    def most_numerous(self) -> NDArray[np.intp]:
        """Positions by falling numerosity, and then by age."""
        return np.lexsort((self.id, -self.numerosity))

    def generality(self, info: EnvironmentInfo) -> NDArray[np.float64]:
        """The share of # symbols, or the mean width of the intervals."""
        first, second = self.conditions[..., 0], self.conditions[..., 1]
        if info.conditions == "interval":
            return np.asarray((second - first + 1.0).mean(axis=1) / GRID_STEPS)
        return np.asarray(1 - np.bitwise_count(first).sum(axis=1) / info.input_length)

    def to_dicts(self, environment: Environment) -> list[dict[str, Any]]:
        columns = {
            "condition": environment.read_conditions(self.conditions),
            **{name: values.tolist() for name, values in self.columns().items()},
            "generality": self.generality(environment.info()).tolist(),
        }
        return [
            dict(zip(columns, rule, strict=True)) for rule in zip(*columns.values(), strict=True)
        ]

    def check(self, info: EnvironmentInfo, population_size: int) -> None:
        """Raise StateError unless compiled code can safely be given these rules."""
        shape = (len(self), info.input_words, 2)
        if self.conditions.shape != shape or self.conditions.dtype != np.uint32:
            raise StateError(f"The conditions do not fit an input of length {info.input_length}")
        ranges = _RANGES | {"action": (0, info.actions - 1)}
        for name, values in self.columns().items():
            low, high = ranges[name]
            is_whole = isinstance(high, int)
            if values.shape != (len(self),) or values.dtype.kind not in ("iu" if is_whole else "f"):
                raise StateError(f"Each rule needs one {name}, a {'whole ' * is_whole}number")
            _require((low <= values) & (values <= high), f"{name} should be {low:g} to {high:g}")
        if (copies := int(self.numerosity.sum(dtype=np.int64))) > population_size:
            raise StateError(
                f"The numerosities sum to {copies:,}, over a population_size of "
                f"{population_size:,}. Lower some of them, or raise it"
            )

        first, second = self.conditions[..., 0], self.conditions[..., 1]
        if info.conditions == "interval":
            well_formed = first <= second
        else:
            well_formed = (first & ~pack_bits(np.ones(info.input_length))) | (second & ~first) == 0
        _require(well_formed.all(axis=1), "the condition is malformed")
        words = self.conditions.reshape(len(self), 2 * info.input_words)
        keys = np.column_stack([words, self.action.astype(np.uint32)])
        _require(_is_first(row_bytes(keys)), "an earlier rule has the same condition and action")
        _require(_is_first(self.id), "an earlier rule has the same id")


RULE_COLUMNS = tuple(field.name for field in fields(Population) if field.name != "conditions")

_RANGES: dict[str, tuple[float, float]] = {
    "id": (0, MAX_COUNT),
    "prediction": (-MAX_ESTIMATE, MAX_ESTIMATE),
    "error": (0, 2 * MAX_ESTIMATE),
    "fitness": (0, 1.001),  # rounding can take it just past 1
    "numerosity": (1, MAX_POPULATION),
    "experience": (0, MAX_COUNT),
    "set_size": (1, 2.0 * MAX_POPULATION),
    "time_stamp": (0, MAX_COUNT),
}


def _is_first(values: NDArray[Any]) -> NDArray[np.bool_]:
    first = np.zeros(len(values), np.bool_)
    first[np.unique(values, return_index=True)[1]] = True
    return first


def _require(holds: NDArray[np.bool_] | np.bool_, complaint: str) -> None:
    if not holds.all():
        raise RuleError(int(holds.argmin()), complaint)
