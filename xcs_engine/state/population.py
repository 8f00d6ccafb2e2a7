"""A population as plain arrays: a snapshot that is safe to keep, search and export."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xcs_engine.encoding import GRID_STEPS, Words, first_alike, pack_bits
from xcs_engine.environments import Environment, EnvironmentInfo
from xcs_engine.errors import StateError
from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.formulas import Formulas

_SHAPED = ("conditions", "models", "limits")


class RuleError(StateError):
    """One rule is at fault. A file's reader can tell its line from its `position`."""

    def __init__(self, position: int, complaint: str) -> None:
        super().__init__(position, complaint)
        self.position, self.complaint = position, complaint

    def __str__(self) -> str:
        return f"Rule {self.position + 1}: {self.complaint}"


class Population:
    """An array for each of a spec's `rule_columns`, with an entry for each macroclassifier.

    `conditions` is [rule, word, 2], packed as `xcs_engine.encoding` says. With linear
    predictions, `models` is [rule, row, term]: a row of weights, for the constant and then each of
    the task's scaled `terms`, followed by the rows of the gain matrix. `limits` may then be
    [rule, 2]: the lowest and highest payoff of the run that the rule comes from, which bound it.
    """

    def __init__(self, conditions: Words, **columns: NDArray[Any]) -> None:
        self.conditions = conditions
        vars(self).update(columns)

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> NDArray[Any]: ...

    def __len__(self) -> int:
        return len(self.conditions)

    @property
    def is_linear(self) -> bool:
        return "models" in vars(self)

    def __repr__(self) -> str:
        return f"<Population of {len(self):,} rules>"

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every array that has one number a rule."""
        return {name: values for name, values in vars(self).items() if name not in _SHAPED}

    def replace(self, **arrays: NDArray[Any]) -> "Population":
        return Population(**vars(self) | arrays)

    @staticmethod
    def join(parts: Sequence["Population"]) -> "Population":
        return Population(
            **{
                name: np.concatenate([vars(part)[name] for part in parts])
                for name in vars(parts[0])
            }
        )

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

    def widest_limits(self) -> tuple[float, float] | None:
        """None where no payoff has been seen, which a lowest above the highest stands for."""
        limits = vars(self).get("limits", np.zeros((0, 2)))
        known = limits[limits[:, 0] <= limits[:, 1]]
        return (float(known.min()), float(known.max())) if len(known) else None

    def to_dicts(self, environment: Environment) -> list[dict[str, Any]]:
        columns = {
            "condition": environment.read_conditions(self.conditions),
            **{name: values.tolist() for name, values in self.columns().items()},
            "generality": self.generality(environment.info()).tolist(),
        }
        if self.is_linear:
            formulas, weights = Formulas(environment), self.models[:, 0]
            columns["formula"] = formulas.write(weights, self.conditions)
            columns |= zip(
                formulas.columns(), formulas.coefficients(weights).T.tolist(), strict=True
            )
        return [
            dict(zip(columns, rule, strict=True)) for rule in zip(*columns.values(), strict=True)
        ]

    def check(self, spec: RunSpec) -> None:
        """Raise StateError unless compiled code can safely be given these rules."""
        info, population_size = spec.environment.info(), spec.params.population_size
        shape = (len(self), info.input_words, 2)
        if self.conditions.shape != shape or self.conditions.dtype != np.uint32:
            raise StateError(f"The conditions do not fit an input of length {info.input_length}")
        for name, column in spec.rule_columns().items():
            low, high = column.low, info.actions - 1 if name == "action" else column.high
            values, kinds = vars(self).get(name), "iu" if column.is_whole else "f"
            if values is None or values.shape != (len(self),) or values.dtype.kind not in kinds:
                raise StateError(
                    f"Each rule needs one {name}, a {'whole ' * column.is_whole}number"
                )
            _require((low <= values) & (values <= high), f"{name} should be {low:g} to {high:g}")
        self._check_models(spec.weights_a_rule())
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
        _require(_is_first(keys), "an earlier rule has the same condition and action")
        _require(_is_first(self.id), "an earlier rule has the same id")

    def _check_models(self, weights: int) -> None:
        """Rules without models start from their constant predictions."""
        if (models := vars(self).get("models")) is None or not weights:
            return
        if models.shape != (len(self), weights + 1, weights) or models.dtype != np.float64:
            raise StateError(f"Each rule needs a linear model with {weights} weights")
        _require((np.abs(models) <= MAX_ESTIMATE).all(axis=(1, 2)), "the model is out of range")
        if (limits := vars(self).get("limits")) is not None:
            _require((np.abs(limits) <= MAX_ESTIMATE).all(axis=1), "the limits are out of range")


def _is_first(rows: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(first_alike(rows) == np.arange(len(rows)))


def _require(holds: NDArray[np.bool_] | np.bool_, complaint: str) -> None:
    if not holds.all():
        raise RuleError(int(holds.argmin()), complaint)
