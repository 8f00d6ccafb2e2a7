"""The stages that form the match set: input, matching and covering."""

from collections.abc import Sequence

import numpy as np

from xcs_engine.analysis.conditions import conditions_of
from xcs_engine.analysis.inspector.genes import list_some, symbols_of, within_part
from xcs_engine.analysis.inspector.linear.fitting import work_covered_weights
from xcs_engine.analysis.inspector.notation import write_number
from xcs_engine.analysis.inspector.stage import Stage, make_stage, rules_in, with_copies
from xcs_engine.analysis.inspector.stages import own
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.encoding import GRID_STEPS, Words, unpack_bits, unpack_intervals
from xcs_engine.environments.wording import word_count
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening


def tell_input(step: Step) -> Stage:
    remembered = step.wording.remembered(step.first(Happening.INPUT).situation)
    learns = "learns and breeds" if step.params.has_ga else "learns"
    text = (
        f"The environment presents an input. {remembered}".strip()
        + " "
        + (
            f"This is an explore problem, from which XCS {learns}."
            if step.explore
            else "This is a test problem: XCS does its best, and the curves record the result."
        )
    )
    return make_stage(step, "input", "Input", text)


def tell_match(step: Step, moment: Moment) -> Stage:
    rules, offered = moment.rules, len(np.unique(moment.rules.action))
    row = step.pick_in_set(rules) if rules else None
    sheet = step.sheet(rules, row or 0, offered=offered, actions=step.info.actions, **moment.totals)
    text = "No rule matches the input."
    if row is not None:
        _work_match(step, sheet, rules.conditions[row], moment.situation)
        offer = f", offering {offered} of the {step.info.actions} actions" * step.has_choice
        text = (
            f"The input is matched by {word_count(len(rules), 'rule')}{offer}. These form the "
            "match set [M]."
        )
    if step.params.supervised:
        sheet.values["right"] = (rules.action == step.first(Happening.ACTION).value).sum()
        sheet.check("Cover?", "right == 0", "[M] needs a rule for the row's class.")
    elif step.params.covering == "missing_actions":
        sheet.check("Cover?", "offered < actions", "Every action needs a rule in [M].")
    else:
        sheet.check("Cover?", "offered == 0", "An empty [M] needs a rule.")
    if step.params.covering == "low_prediction" and rules:
        sheet.total("Total prediction", "expected", "prediction * numerosity")
        note = "So does one that predicts little beside the population's mean."
        sheet.check("Cover anyway?", "expected <= phi * prediction_mean", note)
    return make_stage(step, "match", "Match set", text, sheet, rules, row=row)


def _work_match(step: Step, sheet: Worksheet, condition: Words, situation: Words) -> None:
    if step.info.conditions == "interval":
        formula, note = "low_i ≤ x_i < high_i", "For every input i, on a scale from 0 to 1."
        bounds = unpack_intervals(condition)
        tests = [
            "{} ≤ {} < {}".format(*map(write_number, (low, value, high)))
            for (low, high), value in zip(bounds, situation / GRID_STEPS, strict=True)
            if high - low < 1
        ]
    else:
        formula, note = "c_i = x_i", "For every bit i that is not #, counting from 0."
        bits = unpack_bits(situation, step.info.input_length)
        tests = [
            f"c_{place} = x_{place} = {bits[place]}{within_part(step.info, place)}"
            for place, symbol in enumerate(symbols_of(step.info, condition))
            if symbol != "#"
        ]
    matches = bool(conditions_of(step.info).matches(condition, situation))
    sheet.state("Matches?", formula, matches, note, list_some(tests) or "it ignores every input")


def tell_covering(step: Step, moments: Sequence[Moment]) -> Stage:
    rules = rules_in(moments)
    before, row = with_copies(rules, -1), step.pick(rules)
    sheet = step.sheet(before, row, L=step.info.input_length)
    purpose = "for each missing action"
    if step.params.supervised:
        purpose = "for the row's class"
    elif step.params.covering != "missing_actions":
        purpose = "with a random action"
    text = f"[M] falls short, so covering makes up a rule that matches this input, {purpose}."
    if operator := step.operator(Hook.COVERING_RULE):
        text += f" {own.introduce(operator, 'writes its condition')}"
        _work_match(step, sheet, rules.conditions[row], moments[row].situation)
    elif step.params.covering_rule == "guided":
        note = "Each is put on a column that is drawn by how much it tells, and keeps the row in."
        sheet.let("Bounds, on average", "bounds", "(1 - p_hash) * L", note)
    else:
        _work_covering(step, sheet, rules.conditions[row], moments[row].situation)
    if not before.numerosity[row]:
        for name in () if operator else own.ESTIMATES:
            sheet.let(name.capitalize(), name, f"initial_{name}")
        own.state_values(step, sheet, rules, row, own.ESTIMATES if operator else ())
        if rules.is_linear:
            work_covered_weights(sheet)
        sheet.let("Set size", "set_size", "1")
    sheet.let("Numerosity", "numerosity", "numerosity + 1")
    roles = own.roles_on_joining(before)
    return make_stage(
        step, "covering", "Covering", text, sheet, rules, row=row, before=before, roles=roles
    )


def _work_covering(step: Step, sheet: Worksheet, condition: Words, situation: Words) -> None:
    if step.info.conditions == "interval":
        bounded = np.flatnonzero(np.diff(unpack_intervals(condition)) < 1)
        ignored = step.info.input_length - len(bounded)
    else:
        bounded, ignored = np.arange(0), symbols_of(step.info, condition).count("#")
    note = f"Each of the L inputs is ignored with chance P#. This rule ignores {ignored:,}."
    sheet.let("Inputs ignored, on average", "ignored", "p_hash * L", note)
    for place in bounded[:1]:
        low, high = unpack_intervals(condition)[place]
        sheet.values |= {"low": low, "high": high, "x": situation[place] / GRID_STEPS}
        note = f"Any other draws bounds from these ranges, cut off at 0 and 1. This is x{place}."
        sheet.check("Lower bound", "x - cover_spread <= low <= x")
        sheet.check("Upper bound", "x <= high <= x + cover_spread", note)
