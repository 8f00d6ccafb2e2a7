"""Each step of XCS, written plainly on lists of dicts. The kernel is tested against these.

A condition is a string of 0, 1 and #, or a list of (low, high) for real inputs.
"""

import math
from statistics import mean


def matches(condition, situation):
    pairs = zip(condition, situation, strict=True)
    if isinstance(condition, str):
        return all(symbol in ("#", bit) for symbol, bit in pairs)
    return all(low <= value < high for (low, high), value in pairs)


def contains(general, specific):
    if isinstance(general, str):
        return matches(general, specific)
    pairs = zip(general, specific, strict=True)
    return all(outer[0] <= inner[0] and inner[1] <= outer[1] for outer, inner in pairs)


def generality(rule):
    condition = rule["condition"]
    if isinstance(condition, str):
        return condition.count("#") / len(condition)
    return sum(high - low for low, high in condition) / len(condition)


def match_set(rules, situation):
    return [rule for rule in rules if matches(rule["condition"], situation)]


def prediction_array(match_set, actions):
    array = []
    for action in range(actions):
        advocates = [rule for rule in match_set if rule["action"] == action]
        weight = sum(rule["fitness"] for rule in advocates)
        weighted = sum(rule["prediction"] * rule["fitness"] for rule in advocates)
        array.append(weighted / weight if advocates else math.nan)
    return array


def log_accuracy(rule, params):
    """In logarithms, where steep functions cannot underflow."""
    error, threshold = rule["error"], params.epsilon_0
    if error < threshold:
        return params.generality_bonus * generality(rule)
    if params.accuracy == "exponential":
        return math.log(params.alpha) * (error - threshold) / threshold
    return math.log(params.alpha) - params.nu * math.log(error / threshold)


def updated(action_set, payoff, params):
    rules = [dict(rule) for rule in action_set]
    size = sum(rule["numerosity"] for rule in rules)
    fitness_sum = sum(rule["fitness"] for rule in rules)
    for rule in rules:
        rule["experience"] += 1
        averaging = params.mam and rule["experience"] < 1 / params.beta
        rate = 1 / rule["experience"] if averaging else params.beta
        gradient = rule["fitness"] / fitness_sum if params.gradient else 1
        if params.update_order == "error_first":
            rule["error"] += rate * (abs(payoff - rule["prediction"]) - rule["error"])
        rule["prediction"] += rate * gradient * (payoff - rule["prediction"])
        if params.update_order == "prediction_first":
            rule["error"] += rate * (abs(payoff - rule["prediction"]) - rule["error"])
        if params.set_size_from == "action_set":
            rule["set_size"] += rate * (size - rule["set_size"])

    logs = [log_accuracy(rule, params) for rule in rules]
    shares = [
        math.exp(log - max(logs)) * r["numerosity"] for log, r in zip(logs, rules, strict=True)
    ]
    for rule, share in zip(rules, shares, strict=True):
        rule["fitness"] += params.beta * (share / sum(shares) - rule["fitness"])
    return rules


def ga_is_due(niche, clock, params):
    copies = sum(rule["numerosity"] for rule in niche)
    stamps = sum(rule["time_stamp"] * rule["numerosity"] for rule in niche)
    return clock * copies - stamps > params.theta_ga * copies


def is_more_general(general, specific):
    return general != specific and contains(general, specific)


def could_subsume(rule, params):
    return rule["experience"] > params.theta_sub and rule["error"] < params.epsilon_0


def subsumes(general, specific, params):
    return (
        general["action"] == specific["action"]
        and could_subsume(general, params)
        and is_more_general(general["condition"], specific["condition"])
    )


def after_set_subsumption(action_set, params):
    """Each surviving rule's numerosity, by id."""
    numerosities = {rule["id"]: rule["numerosity"] for rule in action_set}
    able = [rule for rule in action_set if could_subsume(rule, params)]
    if able:
        subsumer = max(able, key=generality)
        for rule in action_set:
            if subsumes(subsumer, rule, params):
                numerosities[subsumer["id"]] += numerosities.pop(rule["id"])
    return numerosities


def population_mean(rules, name):
    total = sum(rule[name] * (1 if name == "fitness" else rule["numerosity"]) for rule in rules)
    return total / sum(rule["numerosity"] for rule in rules)


def offspring_estimates(parent, mate, crossed, population, params):
    parents = [parent, mate] if crossed or params.offspring_values != "crossover" else [parent]
    error = mean(each["error"] for each in parents)
    if params.offspring_values == "population":
        error, fitness = (population_mean(population, name) for name in ("error", "fitness"))
    elif params.offspring_values == "crossover":
        fitness = mean(each["fitness"] for each in parents)
    else:
        fitness = mean(each["fitness"] / each["numerosity"] for each in parents)
    return {
        "prediction": mean(each["prediction"] for each in parents),
        "error": params.offspring_error_factor * error,
        "fitness": params.offspring_fitness_factor * fitness,
        "set_size": parent["set_size"],
        "experience": 0,
    }


def deletion_votes(rules, params):
    average = population_mean(rules, "fitness")
    votes = []
    for rule in rules:
        vote, fitness = rule["set_size"] * rule["numerosity"], rule["fitness"] / rule["numerosity"]
        unfit = rule["experience"] > params.theta_del and fitness < params.delta * average
        if unfit and params.deletion_vote == "size_and_fitness":
            vote *= min(average / fitness, 1e6)
        votes.append(vote)
    return votes


def select_parent(niche, params, random):
    """Return the position of one parent, drawing every entrant as the papers describe."""
    if params.selection == "roulette":
        return random.choices(range(len(niche)), [rule["fitness"] for rule in niche])[0]
    copies = [place for place, rule in enumerate(niche) for _ in range(rule["numerosity"])]
    entrants = []
    while not entrants:
        if params.tournament_form == "independent":
            entrants = [place for place in copies if random.random() < params.tau]
        else:
            entrants = random.sample(copies, max(1, int(params.tau * len(copies))))
    return max(entrants, key=lambda place: niche[place]["fitness"] / niche[place]["numerosity"])
