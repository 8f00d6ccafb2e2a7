"""Self-adaptive mutation: each rule has its own rate, which its offspring inherit and vary.

xcs-dashboard serve --plugin examples/adaptive_mutation.py    # then set Mutation to Adaptive
"""

import math

from xcs_engine.plugins import ANY, metric, mutation, setting

STEP = setting(0.5, "Rate step", "How far a rate may drift in one generation.", ge=0, le=2)


@mutation("adaptive", rule_values={"rate": 0.04})
def adaptive(child, situation, rng, actions, rate_step=STEP):
    """Vary the offspring's own rate, and then mutate it at that rate."""
    child.rate = min(max(child.rate * math.exp(rng.normal(0, rate_step)), 0.001), 0.5)
    for i in range(len(situation)):
        if rng.random() < child.rate:
            child.condition[i] = situation[i] if child.condition[i] == ANY else ANY
    if rng.random() < child.rate:
        child.action = (child.action + rng.integers(1, actions)) % actions


@metric("mean_rate", rule_values={"rate": 0.04})
def mean_rate(population):
    """The mean mutation rate over all copies."""
    total = copies = 0.0
    for rule in population:
        total += rule.rate * rule.numerosity
        copies += rule.numerosity
    return total / copies
