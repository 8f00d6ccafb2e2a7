"""A line's value at an input."""

from typing import Any

from numpy.typing import NDArray

from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.state.population import Population

# The weights past these are summed up, and not written out.
SPELT_WEIGHTS = 6


def work_terms(step: Step, sheet: Worksheet, moment: Moment) -> None:
    terms = step.run.spec.environment.terms()[: SPELT_WEIGHTS - 1]
    for number, term in enumerate(terms, 1):
        value = term.centre + term.scale * moment.terms[number]
        given = Worksheet(step.params, value=value, centre=term.centre, scale=term.scale)
        given.let(f"Term for {term.name}", f"z_{number}", "(value - centre) / scale")
        sheet.lines += given.lines
        sheet.values[f"z_{number}"] = moment.terms[number]


def dot(sheet: Worksheet, stem: str, factors: NDArray[Any], moment: Moment) -> str:
    """The formula for [rule, term] factors times the terms. They get `stem` and their number."""
    names = [f"{stem}{number}" for number in range(min(factors.shape[1], SPELT_WEIGHTS))]
    sheet.values |= zip(names, factors.T, strict=False)
    parts = [f"{name} * z_{number}" if number else name for number, name in enumerate(names)]
    if factors.shape[1] > SPELT_WEIGHTS:
        sheet.values["rest"] = factors[:, SPELT_WEIGHTS:] @ moment.terms[SPELT_WEIGHTS:]
        parts.append("rest")
    return " + ".join(parts)


def work_line(sheet: Worksheet, rules: Population, moment: Moment, label: str = "Its line") -> None:
    note = "The weights w are its formula, for terms z that are scaled to be about 1 in size."
    sheet.let(label, "f", dot(sheet, "w_", rules.models[:, 0], moment), note)


def work_prediction(step: Step, sheet: Worksheet, rules: Population, moment: Moment) -> None:
    """Leaves in f what each rule puts into the prediction array."""
    work_terms(step, sheet, moment)
    work_line(sheet, rules, moment)
    if limits := rules.widest_limits():
        sheet.values |= {"P_low": limits[0], "P_high": limits[1]}
        note = "A line may not predict beyond the lowest and the highest target so far."
        sheet.let("Clipped", "f", "min(max(f, P_low), P_high)", note)
