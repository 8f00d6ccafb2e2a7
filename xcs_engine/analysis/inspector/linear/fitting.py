"""Where a rule's weights come from: covering, its parents, and recursive least squares."""

from xcs_engine.analysis.inspector.linear.evaluating import SPELT_WEIGHTS, dot
from xcs_engine.analysis.inspector.step import Moment
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.spec.params import Params
from xcs_engine.state.population import Population


def work_fit(sheet: Worksheet, params: Params, rules: Population, moment: Moment) -> None:
    """One step of recursive least squares, once the sheet has the terms and the line."""
    gains, spelt = rules.models[:, 1:], _spelt(rules)
    sheet.let("Miss", "d", "P - f")
    for number in spelt:
        note = "" if number else "u = V·z. The gain matrix V is large where the rule knows little."
        formula = dot(sheet, f"V_{number}", gains[:, number], moment)
        sheet.let(f"Gain {number}", f"u_{number}", formula, note)
    sheet.let("Divisor", "s", f"1 + {dot(sheet, 'u_', gains @ moment.terms, moment)}")
    for number in spelt:
        sheet.let(f"Weight {number}", f"w_{number}", f"w_{number} + u_{number} * d / s")
    note = "Each other entry, in row i and column j, loses its own two gains' product over s."
    sheet.let("Gain matrix", "V_00", "V_00 - u_0 ** 2 / s", note)
    if params.drift:
        is_small = sheet.compute("V_00 < initial_gain")
        note = "So does the rest of the diagonal, while it is under the initial gain."
        sheet.let_either("Drift", "V_00", is_small, "V_00 + drift", "V_00", note)


def work_covered_weights(sheet: Worksheet) -> None:
    sheet.let("Weight 0", "w_0", "initial_prediction", "The others are 0, so its line is level.")


def work_inherited_weights(sheet: Worksheet, parents: Population, only: int | None) -> None:
    """`only` is the position of the one parent that the offspring takes after, if it does."""
    spelt = _spelt(parents)
    for number in spelt:
        names = f"first_{number}", f"second_{number}"
        sheet.values |= zip(names, parents.models[:, 0, number], strict=True)
        formula = "({} + {}) / 2".format(*names) if only is None else names[only]
        note = "The gain matrix starts afresh, from the initial gain." * (number == spelt[-1])
        sheet.let(f"Weight {number}", f"w_{number}", formula, note)


def _spelt(rules: Population) -> range:
    return range(min(rules.models.shape[2], SPELT_WEIGHTS))
