"""Rules and numbers in plain sentences."""

import math
from bisect import bisect

from xcs_engine.analysis.rules import Rule
from xcs_engine.analysis.senses import word_sensor
from xcs_engine.environments.base import Environment, EnvironmentInfo, InputGroup
from xcs_engine.environments.table import Table
from xcs_engine.environments.woods import FOOD_PAYOFF
from xcs_engine.environments.woods.grid import DIRECTIONS

_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_COMPASS = ["-".join(_POINTS[letter] for letter in direction) for direction in DIRECTIONS]
_FREQUENCIES = ("almost never", "seldom", "about half the time", "usually", "almost always")
_FREQUENCY_LIMITS = (0.05, 0.35, 0.65, 0.95)
_MAX_CLAUSES = 8
_MAX_QUOTED_BITS = 10


def word_number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 4) + 0.0:.3g}"


def word_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def word_action(action: int, info: EnvironmentInfo) -> str:
    if info.action_names == list(DIRECTIONS):
        return f"moving {_COMPASS[action]}"
    name = info.action_names[action] if info.action_names else str(action)
    return f"{'answering' if info.measure == 'accuracy' else 'action'} {name}"


def word_rule(rule: Rule, environment: Environment) -> str:
    """Such as "If the address is 01 and data bit 1 is 0, then answering 0 pays 1,000."."""
    info = environment.info()
    outcome = _outcome(rule, environment, info)
    if rule.generality == 1 or rule.condition == "anything":
        return f"Whatever the input, {outcome}."
    clauses = _clauses(rule, info)
    if len(clauses) > _MAX_CLAUSES:
        rest = len(clauses) - _MAX_CLAUSES + 1
        clauses = [*clauses[: _MAX_CLAUSES - 1], f"{rest:,} more bits fit"]
    listed = " and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
    return f"If {listed}, then {outcome}."


def _outcome(rule: Rule, environment: Environment, info: EnvironmentInfo) -> str:
    if isinstance(environment, Table) and rule.experience:
        # A right class pays in full and a wrong one nothing, so a prediction is a frequency.
        often = _FREQUENCIES[bisect(_FREQUENCY_LIMITS, rule.prediction / info.payoff_range)]
        return f"{environment.source.class_column} is {often} {environment.classes[rule.action]}"
    verb = "pays" if info.measure == "accuracy" else "is worth"
    return f"{word_action(rule.action, info)} {verb} {word_number(rule.prediction)}"


def _clauses(rule: Rule, info: EnvironmentInfo) -> list[str]:
    if rule.intervals is not None:
        return [rule.condition]
    if rule.sensors is not None:
        seen = zip(_COMPASS, map(word_sensor, rule.sensors), strict=True)
        return [f"the {direction} cell is {words}" for direction, words in seen if words]
    groups = info.input_groups or [InputGroup(name="input", start=0, length=info.input_length)]
    clauses = []
    for group in groups:
        symbols = rule.condition[group.start :][: group.length]
        if "#" not in symbols and 1 < len(symbols) <= _MAX_QUOTED_BITS:
            clauses.append(f"the {group.name} bits are {symbols}")
        else:
            clauses += [
                f"{group.name} bit {position} is {symbol}"
                for position, symbol in enumerate(symbols)
                if symbol != "#"
            ]
    return clauses


def word_distance(prediction: float, gamma: float) -> str:
    """What a prediction in the woods says about the way to food."""
    if not (0 < gamma < 1 and 0 < prediction <= 1.01 * FOOD_PAYOFF):
        return ""
    steps = 1 + round(math.log(min(prediction / FOOD_PAYOFF, 1), gamma))
    return (
        f"Food pays {FOOD_PAYOFF:,.0f}, times γ = {gamma:g} for each step before the last, so it "
        f"expects food in {word_count(steps, 'step')}."
    )


def word_stakes(rule: Rule, right: float, wrong: float) -> str:
    """What a prediction says where only a right answer and a wrong one pay differently."""
    holds = "right" if abs(rule.prediction - right) <= abs(rule.prediction - wrong) else "wrong"
    verdict = f", so it holds this answer to be {holds}" if rule.accurate else ""
    return (
        f"A right answer pays {word_number(right)} and a wrong one {word_number(wrong)}{verdict}."
    )


def word_standing(rule: Rule, epsilon_0: float) -> str:
    """How far the rule can be trusted."""
    if not rule.experience:
        return "It has not been tried yet, so this is only a first guess."
    verdict = "accurate" if rule.accurate else "not accurate"
    if rule.accurate and not rule.experienced:
        verdict = "accurate so far, though still young"
    return (
        f"After {word_count(rule.experience, 'update')} it is typically off by "
        f"{word_number(rule.error)}. With ε₀ = {word_number(epsilon_0)}, that is {verdict}."
    )
