"""The stages in which rules revise their estimates."""

from collections.abc import Callable

import numpy as np

from xcs_engine.analysis.inspector.linear.evaluating import work_line, work_terms
from xcs_engine.analysis.inspector.linear.fitting import work_fit
from xcs_engine.analysis.inspector.stage import Stage, make_stage
from xcs_engine.analysis.inspector.stages import own
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.environments.wording import word_number
from xcs_engine.spec.params import Params
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening
from xcs_engine.state.population import Population

_TOO_SMALL = 1e-200


def tell_update(step: Step, before: Moment, after: Moment) -> Stage:
    params, row = step.params, step.pick_in_set(before.rules)
    sheet = step.sheet(before.rules, row)
    if params.supervised:
        title, aim = "Update of [C]", "The rules that were right compete for fitness."
        _work_rate(sheet, params, "experience")
    else:
        title, aim = _work_estimates(step, sheet, before, after)
    if params.set_size_from == "action_set":
        _work_set_size(sheet, "[C]" if params.supervised else "[A]")
    if operator := step.operator(Hook.ACCURACY):
        text = f"{aim} {own.introduce(operator, 'then rates each rule, and fitness follows that')}"
        _read_share(sheet, params, after.rules)
    else:
        text = f"{aim} Fitness goes to the rules with the least error."
        _work_accuracy(sheet, params)
        sheet.total("Accuracy of the set", "accuracies", "accuracy * numerosity")
        sheet.let("Its share of that", "share", "accuracy * numerosity / accuracies")
    note = "Fitness always moves at the rate β." if params.mam else ""
    sheet.let("Fitness", "fitness", "fitness + beta * (share - fitness)", note)

    if operator := step.operator(Hook.AFTER_UPDATE):
        text += f" Afterwards the plugin's {operator} is given the set."
    measures = {"Learning rate": sheet.values["rate"], "Accuracy share": sheet.values["share"]}
    return make_stage(
        step,
        "update",
        title,
        text,
        sheet,
        after.rules,
        row=row,
        before=before.rules,
        measures=measures,
    )


def _work_estimates(step: Step, sheet: Worksheet, before: Moment, after: Moment) -> tuple[str, str]:
    """Returns the stage's title, and a sentence on its target."""
    params, target = step.params, word_number(after.value)
    if _is_of_this_step(step, after):
        title, aim = "Update of [A]", f"Each rule in [A] moves toward the payoff, {target}."
        sheet.values["P"] = step.first(Happening.PAYOFF).value
    else:
        title = "Update of the previous [A]"
        aim = f"The previous step's rules move toward {target}, now that this step is in sight."
        sheet.values |= {"r": step.previous_payoff}
        sheet.values |= {"PA_best": step.first(Happening.PREDICTION).value}
        note = "That step's payoff, plus this step's best prediction, discounted."
        sheet.let("Target", "P", "r + gamma * PA_best", note)

    sheet.let("Experience", "experience", "experience + 1")
    _work_rate(sheet, params, "experience")
    if before.rules.is_linear:
        _work_linear(step, sheet, before, after)
        return (
            title,
            f"{aim} Its line is refitted by least squares, and its error follows its miss.",
        )
    moves: list[Callable[[Worksheet, Params], None]] = [_work_error, _work_prediction]
    for work in moves if params.update_order == "error_first" else reversed(moves):
        work(sheet, params)
    return title, f"{aim} Its error follows its miss."


def _work_linear(step: Step, sheet: Worksheet, before: Moment, after: Moment) -> None:
    params = step.params
    work_terms(step, sheet, after)
    work_line(sheet, before.rules, after)
    work_fit(sheet, params, before.rules, after)
    if params.update_order == "prediction_first":
        work_line(sheet, after.rules, after, "Its new line")
    _work_error(sheet, params, "f")
    note = "It predicts by its line, and only keeps this beside it."
    sheet.let("Mean payoff", "prediction", "prediction + rate * (P - prediction)", note)


def tell_set_sizes(step: Step, before: Population, after: Population) -> Stage:
    row = step.pick_in_set(before)
    sheet = step.sheet(before, row)
    _work_rate(sheet, step.params, "(experience + 1)")
    _work_set_size(sheet, "[M]")
    text = "Each rule in [M] revises its estimate of how crowded its sets are, for deletion."
    return make_stage(step, "set_size", "Set size", text, sheet, after, row=row, before=before)


def _is_of_this_step(step: Step, update: Moment) -> bool:
    updates = [moment for moment in step.moments if moment.happening == Happening.AFTER_UPDATE]
    if not step.ended or update is not updates[-1]:
        return False
    # Deletion can empty either set, which is then not reported.
    acting = step.first(Happening.ACTION).rules
    is_paid = update.value == step.first(Happening.PAYOFF).value
    return is_paid and bool(np.isin(update.rules.id, acting.id).all())


def _work_rate(sheet: Worksheet, params: Params, count: str) -> None:
    if params.mam:
        note = "A young rule takes the plain average of what it has seen, and so moves further."
        sheet.let("Rate", "rate", f"max(beta, 1 / {count})", note)
    else:
        sheet.let("Rate", "rate", "beta")


def _work_error(sheet: Worksheet, params: Params, predicted: str = "prediction") -> None:
    when = "before" if params.update_order == "error_first" else "after"
    note = f"The miss of the target P, measured {when} the prediction moves."
    sheet.let("Error", "error", f"error + rate * (abs(P - {predicted}) - error)", note)


def _work_prediction(sheet: Worksheet, params: Params) -> None:
    rate, note = "rate", ""
    if params.gradient:
        sheet.total("Fitness of the set", "weights", "fitness")
        rate = "rate * (fitness / weights)"
        note = "By the gradient, a rule with little of the set's fitness hardly moves."
    sheet.let("Prediction", "prediction", f"prediction + {rate} * (P - prediction)", note)


def _work_set_size(sheet: Worksheet, name: str) -> None:
    sheet.total(f"Copies in {name}", "copies", "numerosity")
    sheet.let("Set size", "set_size", "set_size + rate * (copies - set_size)")


def _read_share(sheet: Worksheet, params: Params, after: Population) -> None:
    before = sheet.values["fitness"]
    # Taking differences leaves a trace of rounding where a share is 0.
    shares = (before + (after.fitness - before) / params.beta).round(12) + 0.0
    note = "By the plugin's ratings, read back from the change in fitness."
    if params.generality_bonus:
        note += " An accurate rule is rated by the bonus for generality instead."
    sheet.given("Its share of the set's accuracy", "share", shares, note)


def _work_accuracy(sheet: Worksheet, params: Params) -> None:
    accurate = sheet.check("Accurate?", "error < epsilon_0")
    full = "exp(generality_bonus * generality)" if params.generality_bonus else "1"
    falling = (
        "alpha * (error / {0}) ** -nu"
        if params.accuracy == "power"
        else "exp(ln(alpha) * ((error - {0}) / epsilon_0))"
    )
    reference, note = "epsilon_0", ""
    if params.generality_bonus:
        note = "An accurate rule gets the bonus b for its generality g."
    if not accurate.any() and sheet.compute(falling.format(reference)).max() < _TOO_SMALL:
        reference, sheet.values["error_least"] = "error_least", sheet.values["error"].min()
        note = "All are too small to hold, so the set's least error stands in. The shares stay."
    sheet.let_either("Accuracy", "accuracy", accurate, full, falling.format(reference), note)
