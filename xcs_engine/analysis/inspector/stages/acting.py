"""The stages that choose and take an action: prediction array, action set and payoff."""

import numpy as np

from xcs_engine.analysis.conditions import Floats
from xcs_engine.analysis.inspector.linear.evaluating import work_prediction
from xcs_engine.analysis.inspector.notation import write_number
from xcs_engine.analysis.inspector.stage import Stage, make_stage
from xcs_engine.analysis.inspector.stages import own
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.environments.wording import word_count, word_number
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening


def tell_prediction(step: Step, moment: Moment) -> Stage:
    rules, row = moment.rules, step.pick_in_set(moment.rules)
    action = int(rules.action[row])
    alike = rules.action == action
    sheet = step.sheet(rules.take(alike), int(alike[:row].sum()))
    if rules.is_linear:
        work_prediction(step, sheet, rules.take(alike), moment)
    predicted = "f" if rules.is_linear else "prediction"
    sheet.total("Weighted predictions", "weighted", f"{predicted} * fitness")
    sheet.total("Weights", "weights", "fitness")
    note = f"The sums are over the rules of [M] for {step.wording.action(action)}."
    label = "Its action's prediction" if step.has_choice else "Prediction"
    sheet.let(label, "PA", "weighted / weights", note * step.has_choice)

    best = step.wording.action(int(np.nanargmax(moment.predictions)))
    text = (
        "Each action's payoff is predicted by the mean of its rules' predictions, weighted by "
        f"fitness. The highest is {word_number(moment.value)}, for {best}."
    )
    if not step.has_choice:
        text = (
            "The mean of the matching rules' predictions, weighted by fitness, is "
            f"{word_number(moment.value)}."
        )
    weights = {"Weight": rules.fitness / np.bincount(rules.action, rules.fitness)[rules.action]}
    title = "Prediction array"
    return make_stage(step, "prediction", title, text, sheet, rules, row=row, measures=weights)


def tell_action(step: Step, moment: Moment) -> Stage:
    action, predictions = int(moment.value), moment.predictions
    best, chance = np.nanmax(predictions), step.params.p_explore if step.explore else 0
    taken = step.wording.action(action)
    size = word_count(len(moment.rules), "rule")
    members = f"The action set [A] is the {size} in [M] with this action."
    offered, tied = np.isfinite(predictions).sum(), (predictions == best).sum()
    sheet = Worksheet(step.params, PA=predictions[action], PA_best=best, offered=offered, tied=tied)
    if not step.has_choice:
        sheet.let("Chance of this action", "chance", "1")
        text = "There is only a value to predict, and no action to choose. So [A] is all of [M]."
        return make_stage(step, "action", "Action set", text, sheet, moment.rules)
    if step.explore and (operator := step.operator(Hook.ACTION_CHOICE)):
        sheet.check("Is it the best?", "PA == PA_best")
        text = f"{own.introduce(operator, f'picks {taken}')} {members}"
        return make_stage(step, "action", "Action set", text, sheet, moment.rules)

    if chance and (moves := step.run.spec.environment.explored_moves()):
        sheet = _work_move_and_write(step, predictions, action, moves)
        text = f"XCS takes the best write, and with chance {chance:g} a random move: {taken}."
        return make_stage(step, "action", "Action set", f"{text} {members}", sheet, moment.rules)

    is_best = chance < 1 and sheet.check("Is it the best?", "PA == PA_best")
    formula = "p_explore / offered" if chance else "1 / tied"
    note = "[M] offers so many actions." if chance else ""
    if is_best:
        formula += " + (1 - p_explore) / tied" if chance else ""
        note += " Actions that are tied for the best are equally likely."
    sheet.let("Chance of this action", "chance", formula, note.strip())

    how = {0.0: "takes the best action", 1.0: "picks an action at random"}.get(
        chance, f"picks at random with chance {chance:g}, and otherwise the best"
    )
    text = f"XCS {how}: {taken}. {members}"
    return make_stage(step, "action", "Action set", text, sheet, moment.rules)


def _work_move_and_write(step: Step, predictions: Floats, action: int, moves: int) -> Worksheet:
    best, alike = np.nanmax(predictions), predictions.reshape(-1, moves)[action // moves]
    counts = {"tied": predictions == best, "writing": alike == best, "offered": np.isfinite(alike)}
    sums = {name: counted.sum() for name, counted in counts.items()}
    sheet = Worksheet(step.params, PA=predictions[action], PA_best=best, **sums)
    formula = "p_explore * writing / tied / offered"
    if sheet.check("Is it the best?", "PA == PA_best"):
        formula += " + (1 - p_explore) / tied"
    note = "Of the actions tied for the best, so many have this write. [M] offers so many moves."
    sheet.let("Chance of this action", "chance", formula, note)
    return sheet


def tell_payoff(step: Step, moment: Moment) -> Stage:
    expected = moment.predictions[int(step.first(Happening.ACTION).value)]
    sheet = Worksheet(step.params, r=moment.value, PA=expected)
    text = f"The environment pays {word_number(moment.value)}. "
    if not step.has_choice:
        target = step.wording.target()
        text += (
            f"That stands for {target.name} = {word_number(target.value(moment.value).item())}. "
        )
    if step.ended:
        text += f"XCS predicted {word_number(expected)}, and the problem ends here."
        sheet.let("Target", "P", "r", "Nothing follows, so the payoff r is all there is.")
        sheet.let("XCS was off by", "miss", "abs(P - PA)", "PA is the action's prediction.")
    elif step.timed_out:
        text += (
            "The problem times out here, before it has ended. With no next step to give it a "
            "target, this [A] is not updated."
        )
    else:
        text += "The problem goes on, and [A] waits for the next step's predictions."
        known = f"{write_number(moment.value)} + {write_number(step.params.gamma)} · PA_best"
        note = "The best prediction of the next step is still to come."
        sheet.state("Target", "P = r + γ · PA_best", note=note, values=known)
    if not step.learns:
        text += " A test problem updates no rule."
    return make_stage(step, "payoff", "Time-out" if step.timed_out else "Payoff", text, sheet)
