"""Control tasks, which have a few real observations, long episodes and a reward at most steps."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.limits import GA_OFF

PROBLEMS = 1500
_MOST_INPUTS = 16
_LEAST_STEP_LIMIT = 100
_LEAST_MEAN_STEPS = 10

# Where steps pay, what must be learnt is the few moves before a failure, which slips bring about.
_LASTING = {"gamma": 0.93, "p_explore": 0.3, "initial_gain": 30, "drift": 0.001}
# Where steps cost, the goal is far off. Hope leads there, so values must be free to fall.
_HURRYING = {"gamma": 0.98, "p_explore": 0.05, "initial_gain": 1000, "drift": 0.005}


def usual_reward(
    inputs: int, max_steps: int, rewards: NDArray[np.float64], ends: NDArray[np.bool_]
) -> float:
    """The median reward of random play with real observations. It is 0 unless this is control."""
    is_long = max_steps >= _LEAST_STEP_LIMIT and ends.mean() <= 1 / _LEAST_MEAN_STEPS
    return float(f"{np.median(rewards):.6g}") if is_long and inputs <= _MOST_INPUTS else 0.0


def gamma(reward: float) -> float:
    return _by_sign(reward)["gamma"]


def _by_sign(reward: float) -> dict[str, float]:
    return _LASTING if reward > 0 else _HURRYING


def recommended_params(info: EnvironmentInfo, reward: float) -> dict[str, Any]:
    return _by_sign(reward) | {
        "prediction": "linear",
        "population_size": 10_000,
        "epsilon_0": info.payoff_range / 50,
        # An untried action looks as good as any can be: never failing, or arriving at once.
        "initial_prediction": float(f"{max(reward, 0) / (1 - gamma(reward)):.3g}"),
        # Covering tiles what is visited with small boxes. Past four inputs, those are too many.
        "p_hash": 0,
        "cover_spread": min(max(1, 3 * info.input_length - 11), 10) / 10,
        # Bred rules take the place of covered ones before their values have settled.
        "theta_ga": GA_OFF,
    }
