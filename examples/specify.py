"""Lanzi's specify operator: where a niche's rules are too general, add a more specific one.

xcs-dashboard serve --plugin examples/specify.py    # then set "After each update" to Specify
"""

from xcs_engine.plugins import ANY, after_update, setting

EXPERIENCE = setting(20, "Specify experience", "The updates needed first.", symbol="N_Sp", ge=0)
CHANCE = setting(
    0.5, "Specify chance", "That a # becomes the input's bit.", symbol="P_Sp", ge=0, le=1
)


def mean_error_and_experience(rules):
    error = experience = copies = 0.0
    for rule in rules:
        error += rule.error * rule.numerosity
        experience += rule.experience * rule.numerosity
        copies += rule.numerosity
    return error / copies, experience / copies


@after_update("specify")
def specify(action_set, situation, rng, population, n_sp=EXPERIENCE, p_sp=CHANCE):
    """Fill in # symbols of a rule whose set has twice the population's mean error."""
    error, experience = mean_error_and_experience(action_set)
    if experience < n_sp or error <= 2 * mean_error_and_experience(population)[0]:
        return
    ball = rng.random() * sum([rule.error for rule in action_set])
    for rule in action_set:
        ball -= rule.error
        if ball <= 0:
            child = rule.copy()
            child.fitness *= 0.1
            for i in range(len(situation)):
                if child.condition[i] == ANY and rng.random() < p_sp:
                    child.condition[i] = situation[i]
            child.insert()
            return
