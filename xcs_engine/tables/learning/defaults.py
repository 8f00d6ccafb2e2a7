"""Settings that suit a table. They were chosen on the tuning sets of `benchmarks.real_tables`."""

import math
from typing import Any

from xcs_engine.environments.info import Recipe
from xcs_engine.limits import MIN_ERROR
from xcs_engine.tables.learning.target import NumberTarget

_MOST_INTERVALS = 2_000_000

# Where many classes lie in clear clusters, the GA fills each niche with relatives that make the
# same mistakes. Unrelated rules do better, with equal votes for all that are never wrong.
_BY_CONTRAST = {"p_contrast": 1, "theta_ga": 200, "caution": 0.25, "epsilon_0": 50}
_MANY_CLASSES, _CLEAR_CLUSTERS = 5, 0.6

TRIAL_AND_ERROR: dict[str, Any] = {
    "selection": "tournament",
    "crossover": "uniform",
    "mutation_spread": 0.2,
    "beta": 0.25,
    # Real classes overlap, so a nearly right rule must not lose out too steeply.
    "nu": 2,
    "epsilon_0": 5,
    "theta_sub": 50,
    "theta_del": 50,
    # With many classes, random actions would mostly teach what a row is not.
    "p_explore": 0.5,
}


def textbook_params(rows: int, columns: int, classes: int) -> dict[str, Any]:
    for_each_class = min(max(30 * math.sqrt(rows), 200), 2500)
    size = int(round(for_each_class * classes, -2))
    return {
        "population_size": min(size, 30_000, _MOST_INTERVALS // columns),
        # However wide the table, a new rule bounds about three columns and mutation alters one.
        "p_hash": round(max(0, 1 - 3 / columns), 3),
        "mu": round(min(0.3, 1.2 / columns), 4),
        "cover_spread": 1,
    }


def trial_and_error_problems(rows: int, classes: int) -> int:
    return int(round(min(800 * math.sqrt(rows) * classes, 2_000_000), -3))


def _guided_params(columns: int) -> dict[str, Any]:
    return {
        "covering_rule": "guided",
        "mutation": "guided",
        # However wide the table, mutation alters about two bounds.
        "mu": round(min(1, 2 / columns), 4),
        "cover_spread": 1,
        "mutation_spread": 0.2,
        "selection": "tournament",
        "tau": 0.25,
        "crossover": "uniform",
        "chi": 0.3,
        "theta_sub": 50,
    }


def supervision(rows: int, columns: int, classes: int, clustering: float) -> Recipe:
    scale = math.sqrt(classes / 2)
    size = min(max(40 * math.sqrt(rows), 1000), 4000) * scale
    problems = min(max(550 * math.sqrt(rows), 15_000) * scale, 1_000_000)
    params = _guided_params(columns) | {
        # However wide the table, a new rule has about four bounds.
        "p_hash": round(max(0, 1 - 4 / columns), 3),
        # Slow fitness and small tournaments keep the rules varied, which their vote needs.
        "beta": 0.05,
        "nu": 8,
        "epsilon_0": 5,
    }
    if classes >= _MANY_CLASSES and clustering >= _CLEAR_CLUSTERS:
        params |= _BY_CONTRAST
        size, problems = 2 * size, 7 * size
    params["population_size"] = min(int(round(size, -2)), _MOST_INTERVALS // columns)
    return Recipe(params, int(round(problems, -3)))


def regression_textbook_params(rows: int, columns: int, target: NumberTarget) -> dict[str, Any]:
    # Under the noise, so that rules still compete, yet within reach where there is none.
    threshold = max(0.7 * target.noise, 0.01 * target.spread, MIN_ERROR)
    return textbook_params(rows, columns, 1) | {
        "prediction": "linear",
        "epsilon_0": float(f"{threshold:.2g}"),
        "initial_prediction": target.mean,
        "initial_error": target.spread,
    }


def regression_params(columns: int) -> dict[str, Any]:
    return _guided_params(columns) | {
        "population_size": 1000,
        # A formula does much of the work, and it needs many rows. So a new rule has few bounds.
        "p_hash": round(max(0, 1 - 1.5 / columns), 4),
        # An offspring's formula stays near its parents', and gentle fitness keeps rules varied.
        # Both keep a rule that fits its few rows by chance from taking over.
        "initial_gain": 1,
        "alpha": 1,
        "nu": 3,
        "theta_ga": 12,
    }


def regression_problems(rows: int) -> int:
    return int(round(max(450 * math.sqrt(rows), 5000), -3))
