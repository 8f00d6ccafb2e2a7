"""What is told where a user's operator runs. Only its effect is known, not its formula."""

from collections.abc import Iterable, Sequence

import numpy as np

from xcs_engine.analysis.inspector.notation import write_number
from xcs_engine.analysis.inspector.stage import Stage, make_stage, rules_in, with_copies
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.spec.plugins.operators import Operator
from xcs_engine.spec.supervision import FIRST_SEEN
from xcs_engine.state.population import Population

ESTIMATES = ("prediction", "error", "fitness")


def introduce(operator: Operator, does: str) -> str:
    """Such as "The plugin's mutation 'adaptive' is given each offspring.", and its summary."""
    return f"The plugin's {operator} {does}." + (f" “{operator.summary}”" * bool(operator.summary))


def list_own_changes(
    step: Step, before: Population, after: Population, row: int, more: Iterable[str] = ()
) -> list[str]:
    """How the values that plugins keep on a rule differ, and those in `more`."""
    old, new = before.columns(), after.columns()
    return [
        f"{_as_words(name)}: {write_number(old[name][row])} → {write_number(new[name][row])}"
        for name in (*more, *_kept_by_plugins(step))
        if old[name][row] != new[name][row]
    ]


def state_values(
    step: Step, sheet: Worksheet, rules: Population, row: int, names: Iterable[str]
) -> None:
    """Write down these values of a new rule, and those that plugins keep on it."""
    for name in (*names, *_kept_by_plugins(step)):
        sheet.given(_as_words(name).capitalize(), name, rules.columns()[name][row])


def state_revised(sheet: Worksheet, offspring: Population, row: int) -> None:
    """An operator may change the estimates that an offspring was made with."""
    for name in ESTIMATES:
        value = offspring.columns()[name][row]
        if not np.isclose(sheet.own(sheet.values[name]), value, rtol=1e-9, atol=1e-29):
            sheet.given(f"{name.capitalize()}, as the plugin left it", name, value)


def roles_on_joining(before: Population) -> list[str]:
    return ["Gains a copy" if copies else "New" for copies in before.numerosity]


def tell_addition(step: Step, moments: Sequence[Moment]) -> Stage:
    operator = step.operator(Hook.AFTER_UPDATE)
    assert operator
    text = introduce(operator, "has looked at the updated set, and inserts this rule")
    return tell_new_rule(step, moments, "Added rule", text)


def tell_new_rule(step: Step, moments: Sequence[Moment], title: str, text: str) -> Stage:
    rules = rules_in(moments)
    before, row = with_copies(rules, -1), step.pick(rules)
    sheet = step.sheet(before, row)
    note = "The rule that is there keeps its own estimates." if before.numerosity[row] else ""
    if not note:
        state_values(step, sheet, rules, row, ESTIMATES)
    sheet.let("Numerosity", "numerosity", "numerosity + 1", note)
    roles = roles_on_joining(before)
    return make_stage(
        step, "addition", title, text, sheet, rules, row=row, before=before, roles=roles
    )


def _kept_by_plugins(step: Step) -> list[str]:
    return [name for name in step.run.spec.extra_columns() if name not in FIRST_SEEN]


def _as_words(name: str) -> str:
    # In a formula, an underscore would begin a subscript.
    return name.replace("_", " ")
