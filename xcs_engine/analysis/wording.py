"""A rule in plain sentences."""

from xcs_engine.analysis.rules import Rule
from xcs_engine.environments.wording import Wording, word_count, word_list, word_number
from xcs_engine.spec.params import Params

_MAX_CLAUSES = 8


def word_rule(rule: Rule, wording: Wording) -> str:
    """Such as "If the address is 01 and data bit 1 is 0, then answering 0 pays 1,000."."""
    outcome = _word_outcome(rule, wording)
    if rule.generality == 1 or rule.condition == "anything":
        return f"Whatever the input, {outcome}."
    clauses = wording.clauses(rule.condition)
    if len(clauses) > _MAX_CLAUSES:
        rest = len(clauses) - _MAX_CLAUSES + 1
        clauses = [*clauses[: _MAX_CLAUSES - 1], f"{rest:,} more bits fit"]
    return f"If {word_list(clauses)}, then {outcome}."


def _word_outcome(rule: Rule, wording: Wording) -> str:
    if wording.info.measure == "error":
        target = wording.target()
        return (
            rule.formula or f"{target.name} = {word_number(target.value(rule.prediction).item())}"
        )
    if rule.formula:
        return f"for {wording.action(rule.action)}, {rule.formula}"
    return wording.outcome(rule.action, rule.prediction, rule.experience)


def word_stakes(rule: Rule, right: float, wrong: float, names: list[str] | None) -> str:
    """What a prediction says where only a right answer and a wrong one pay differently."""
    holds = "right" if abs(rule.prediction - right) <= abs(rule.prediction - wrong) else "wrong"
    answer = f"the answer {names[rule.action]}" if names else "this answer"
    verdict = f", so it holds {answer} to be {holds}" if rule.accurate else ""
    return (
        f"A right answer pays {word_number(right)} and a wrong one {word_number(wrong)}{verdict}."
    )


def word_standing(rule: Rule, params: Params, wording: Wording) -> str:
    """How far the rule can be trusted."""
    full_payoff, target = wording.info.payoff_range, wording.target()
    if not rule.experience:
        return "It has not been tried yet, so this is only a first guess."
    if params.supervised:
        return (
            f"It was right on {rule.prediction / full_payoff:.1%} of "
            f"{word_count(rule.experience, 'matched row')}, repeats included. Allowing for chance, "
            f"it is counted on to be right {1 - rule.error / full_payoff:.1%} of the time."
        )
    verdict = "accurate" if rule.accurate else "not accurate"
    if rule.accurate and not rule.experienced:
        verdict = "accurate so far, though still young"
    miss, limit = (wording.amount(n) or word_number(n) for n in (rule.error, params.epsilon_0))
    if target.scale != 1:
        miss = f"{word_number(rule.error * target.scale)} in {target.name}, an error of {miss}"
    return (
        f"After {word_count(rule.experience, 'update')} it is typically off by "
        f"{miss}. With ε₀ = {limit}, that is {verdict}."
    )
