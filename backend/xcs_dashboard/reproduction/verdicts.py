"""Hold each claim of a figure against what its runs measured."""

import math
from typing import Literal, get_args

from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.experiments.results.table import results_of
from xcs_dashboard.reproduction.catalog import Check, Claim, Figure, FitMeasure
from xcs_dashboard.reproduction.measures import Evidence, Span
from xcs_dashboard.reproduction.scaling import Fit, fit_law
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Model

Verdict = Literal[
    "not run",
    "running",
    "paused",
    "incomplete",
    "reproduced",
    "partly reproduced",
    "not reproduced",
]

_WORDS = {
    "performance": "performance",
    "macroclassifiers": "rules",
    "solved_share": "seeds that solve it",
    "solved_at": "problems to solve",
    "random_walk": "steps of a random walk",
    "rules": "rules",
    "fit_rules": "fit and numerous rules",
    "fitness": "mean fitness of rules",
    "numerosity": "mean numerosity of rules",
    "overlap": "pairs covered more than once by rules",
    "exponent": "exponent",
    "constant": "constant",
    "r_squared": "R² of the fit",
}


class Measurement(Model):
    label: str
    expected: str
    measured: str
    value: float | None = Field(description="Absent where only a bound, or nothing, is known.")
    holds: bool | None = Field(description="Absent until every run has finished.")


class JudgedClaim(Model):
    text: str
    verdict: Verdict
    measurements: list[Measurement]
    cause: str | None = Field(description="Given only for a claim that did not reproduce.")
    probe: ExperimentSpec | None = Field(description="An experiment that shows the cause.")


class Judgement(Model):
    verdict: Verdict
    claims: list[JudgedClaim]
    fit: Fit | None


def judge(figure: Figure, comparison: Comparison | None) -> Judgement:
    """With no runs to judge, this lists what will be measured. With failed or stopped runs, it
    gives no verdict, since the seeds that are left are not a fair sample."""
    evidence = None
    unsettled: Verdict | None = "not run"
    if comparison:
        results = results_of(comparison)
        fit = fit_law(comparison, results, figure.law) if figure.law else None
        evidence = Evidence(comparison, results, fit)
        statuses = {run.status for variant in comparison.variants for run in variant.runs}
        unsettled = None if statuses == {"finished"} else "incomplete"
        if comparison.active:
            unsettled = "running"
        elif "paused" in statuses:
            unsettled = "paused"
    claims = [_judge_claim(figure, claim, evidence, unsettled) for claim in figure.claims]
    return Judgement(
        verdict=unsettled or _tally([claim.verdict == "reproduced" for claim in claims], claims),
        claims=claims,
        fit=evidence.fit if evidence else None,
    )


def _judge_claim(
    figure: Figure, claim: Claim, evidence: Evidence | None, unsettled: Verdict | None
) -> JudgedClaim:
    measurements = []
    for check in claim.checks:
        for name in _subjects(figure, check):
            span = evidence.measure(check, name) if evidence else None
            measurements.append(
                Measurement(
                    label=_label(check, name),
                    expected=_expected(check),
                    measured=_measured(check, span),
                    value=span.low if span and span.low == span.high else None,
                    holds=None if unsettled else _holds(check, span),
                )
            )
    verdict = unsettled or _tally([bool(each.holds) for each in measurements])
    missed = not unsettled and verdict != "reproduced"
    return JudgedClaim(
        text=claim.text,
        verdict=verdict,
        measurements=measurements,
        cause=claim.cause if missed else None,
        probe=figure.probe(claim) if missed else None,
    )


def _tally(held: list[bool], parts: list[JudgedClaim] | None = None) -> Verdict:
    if all(held):
        return "reproduced"
    some = any(held) or any(part.verdict == "partly reproduced" for part in parts or [])
    return "partly reproduced" if some else "not reproduced"


def _subjects(figure: Figure, check: Check) -> list[str] | list[None]:
    if check.measure in get_args(FitMeasure):
        return [None]
    return list(check.variants) or [str(variant["name"]) for variant in figure.experiment.variants]


def _holds(check: Check, span: Span | None) -> bool:
    """A measurement known only as a bound holds if every value beyond that bound would."""
    return (
        span is not None
        and (check.at_least is None or span.low >= check.at_least)
        and (check.at_most is None or span.high <= check.at_most)
    )


def _label(check: Check, name: str | None) -> str:
    what = _WORDS[check.measure]
    if check.among:
        what += f" with {check.among}"
    if check.over_among:
        what += f" ÷ with {check.over_among}"
    if check.at is not None:
        what += f" at {check.at:,}"
    if check.over:
        return f"{name} ÷ {check.over}: {what}"
    if check.times_below:
        return f"{check.times_below:,.0f} ÷ {what}"
    return f"{name}: {what}" if name else what[0].upper() + what[1:]


def _expected(check: Check) -> str:
    low, high = (
        bound if bound is None else _number(check, bound, digits=6)
        for bound in (check.at_least, check.at_most)
    )
    if low and high:
        return low if low == high else f"{low} to {high}"
    return f"≥ {low}" if low else f"≤ {high}"


def _measured(check: Check, span: Span | None) -> str:
    if span is None:
        return "–"
    if span.low == span.high:
        return _number(check, span.low)
    if math.isfinite(span.high):
        return f"< {_number(check, span.high)}"
    return f"> {_number(check, span.low)}" if span.low else "neither solves"


def _number(check: Check, value: float, digits: int = 3) -> str:
    if check.measure in ("solved_share", "overlap"):
        return f"{value:.0%}"
    return f"{value:,.0f}" if value >= 1000 else f"{value:.{digits}g}"
