"""Linear models in a file: coefficients that can be edited, beside the exact model."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.analysis.conditions import Floats
from xcs_engine.analysis.rules import Rules
from xcs_engine.errors import StateError, suggest
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.formulas import Formulas, level_models
from xcs_engine.state.population import RuleError

# A spreadsheet keeps 15 digits, which is no edit.
_SAME = 1e-12
_NO_LIMITS = (1.0, -1.0)


def is_coefficient(column: str) -> bool:
    return column == "intercept" or column.startswith("slope_")


def write_models(rules: Rules) -> list[str]:
    """The payoff's two limits, the weights, and the upper half of the symmetric gain matrix."""
    models = rules.population.models
    gains = models[:, 1:][:, *np.triu_indices(models.shape[2])]
    numbers = np.column_stack([rules.population.limits, models[:, 0], gains])
    return [f"[{' '.join(map(repr, row))}]" for row in numbers.tolist()]


def read_models(
    columns: dict[str, list[Any]],
    spec: RunSpec,
    predictions: Floats,
    numbers_or: Callable[[str, Floats], Floats],
) -> dict[str, NDArray[Any]]:
    """A population's `models` and `limits`. `numbers_or` gives a column, with its blanks filled.

    Coefficients count for more than the model. With neither, a rule starts level at its prediction.
    """
    formulas, size = Formulas(spec.environment), spec.weights_a_rule()
    names = list(formulas.columns())
    for name in columns:
        if is_coefficient(name) and name not in names:
            raise StateError(f"This task has no {name!r:.60}. {suggest(name, names)}")

    models = level_models(predictions, size, spec.params.initial_gain)
    limits = np.tile(_NO_LIMITS, (len(predictions), 1))
    upper = np.triu_indices(size)
    for row, text in enumerate(columns.get("model", [])):
        if text:
            numbers, gains = _parse_model(row, text, 2 + size + len(upper[0])), models[row, 1:]
            limits[row], models[row, 0], gains[upper] = np.split(numbers, [2, 2 + size])
            gains.T[upper] = gains[upper]

    held = formulas.coefficients(models[:, 0])
    given = np.column_stack(list(map(numbers_or, names, held.T)))
    edited = ~np.isclose(given, held, rtol=_SAME, atol=0).all(axis=1)
    models[edited, 0] = formulas.weights(given[edited])
    return {"models": models, "limits": limits}


def _parse_model(row: int, text: object, count: int) -> Floats:
    try:
        numbers = np.array(str(text).strip("[]").split(), np.float64)
    except ValueError:
        numbers = np.zeros(0)
    if len(numbers) != count or not np.isfinite(numbers).all():
        raise RuleError(row, f"model should be the {count} numbers that were exported, or blank")
    return numbers
