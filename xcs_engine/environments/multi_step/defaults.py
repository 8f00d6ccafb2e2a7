"""Settings that follow from the length of a task's longest best route."""

from xcs_engine.limits import MAX_STEPS

USUAL_STEP_LIMIT = 50
# The recommended discount leaves the end of the longest route at least this share of its payoff.
_FARTHEST_WORTH = 0.15

# On long routes the textbook's payoffs fade below ε₀, and general rules blur them together.
LONG_ROUTE_PARAMS = {"gradient": True, "nu": 20, "mu": 0.005, "p_hash": 0.15, "theta_ga": 50}


def step_limit_for(route: int) -> int:
    return min(max(USUAL_STEP_LIMIT, 5 * route), MAX_STEPS)


def gamma_for(route: int) -> float:
    return max(0.71, round(float(_FARTHEST_WORTH ** (1 / max(route, 1))), 4))


def population_for(route: int, table_size: int) -> int:
    return min(max(800, 12 * table_size, 250 * route), 100_000)


def problems_for(route: int, distinct_inputs: int) -> int:
    return min(max(4000, 50 * distinct_inputs, 400 * route), 100_000)
