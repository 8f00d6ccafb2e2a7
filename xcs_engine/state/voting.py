"""How supervised rules vote for their classes. The kernel compiles this, and arrays work too.

Fitness would give the say to a few rules, and many that differ generalise better.
"""

from typing import Any

import numpy as np

# Each class has this before any rule votes, so that a few weak rules give no certainty.
STARTING_VOTE = 0.5


def votes_of(rule: Any, full_payoff: float, epsilon_0: float) -> Any:
    """Each copy casts the odds that it is right, once it has seen a row."""
    odds = np.maximum(full_payoff - rule.error, 0.0) / np.maximum(rule.error, epsilon_0)
    return rule.numerosity * odds * (rule.experience > 0)
