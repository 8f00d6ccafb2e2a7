"""The performance that a seed must reach: its default, its limits and its wording."""

from collections.abc import Sequence

from pydantic import Field

from xcs_dashboard.errors import InvalidError
from xcs_dashboard.experiments.comparison import Variant
from xcs_dashboard.experiments.results.seeds import direction, means_solved, window_of
from xcs_dashboard.schemas.runs import Model
from xcs_engine.limits import MAX_TARGET
from xcs_engine.metrics import Measure, Metric
from xcs_engine.spec.run_spec import SOLVED_ACCURACY, SOLVED_WINDOW

NEAR_OPTIMUM = 0.1


class ThresholdQuery(Model):
    threshold: float | None = Field(
        default=None,
        allow_inf_nan=False,
        description="The performance to reach, on each task that can have it. A share is from 0 "
        "to 1. By default 0.99, or within 10% of the optimal steps.",
    )
    measure: Measure | None = Field(
        default=None, description="Apply the threshold only to tasks with this kind of performance."
    )


class Scale(Model):
    """How a page asks for the threshold of one kind of performance."""

    measure: Measure
    unit: str
    factor: int = Field(description="A person reads and types the value times this.")
    lowest: float
    highest: float
    usual: float | None = Field(description="The default, if all such tasks have the same.")


def scales_of(variants: Sequence[Variant]) -> list[Scale]:
    metrics = {each.environment.measure: each.environment.performance for each in variants}
    scales = []
    for measure, metric in metrics.items():
        usual = {_default(each) for each in variants if each.environment.measure == measure}
        lowest, highest = _limits(metric)
        is_share = metric.format == "share"
        scales.append(
            Scale(
                measure=measure,
                unit="%" if is_share else metric.unit or metric.title.lower(),
                factor=100 if is_share else 1,
                lowest=lowest,
                highest=highest,
                usual=usual.pop() if len(usual) == 1 else None,
            )
        )
    return scales


def thresholds_of(variants: Sequence[Variant], query: ThresholdQuery) -> dict[str, float | None]:
    """By each variant's name. A threshold that none of their tasks can have is refused."""
    thresholds = {variant.name: _default(variant) for variant in variants}
    if query.threshold is None or not variants:
        return thresholds
    limits = {
        variant.name: _limits(variant.environment.performance)
        for variant in variants
        if query.measure in (None, variant.environment.measure)
    }
    if not limits:
        raise InvalidError("measure", "No task here has this kind of performance")
    fitting = [name for name, (low, high) in limits.items() if low <= query.threshold <= high]
    if not fitting:
        ranges = (f"from {low:,.0f} to {high:,.0f}" for low, high in dict.fromkeys(limits.values()))
        raise InvalidError("threshold", f"Input should be {' or '.join(ranges)}")
    return thresholds | dict.fromkeys(fitting, query.threshold)


def criterion_of(variant: Variant, threshold: float | None) -> str:
    """What reaching the threshold means."""
    if threshold is None:
        return "none, as the optimum is unknown"
    performance = variant.environment.performance
    value = f"{100 * threshold:.10g}%" if performance.format == "share" else f"{threshold:,.13g}"
    level = performance.phrase.replace("{}", value)
    if variant.spec.environment.examples():
        return f"{level} at a point of the curve"
    tests = SOLVED_WINDOW if means_solved(variant, threshold) else window_of(variant).tests
    return f"{level} over the last {tests:,} test problems"


def _default(variant: Variant) -> float | None:
    task = variant.environment
    if task.measure == "accuracy":
        return SOLVED_ACCURACY
    if task.optimum is None:
        return variant.spec.target_performance
    return round(task.optimum - direction(variant) * NEAR_OPTIMUM * abs(task.optimum), 2)


def _limits(metric: Metric) -> tuple[float, float]:
    return (
        -MAX_TARGET if metric.lowest is None else metric.lowest,
        MAX_TARGET if metric.highest is None else metric.highest,
    )
