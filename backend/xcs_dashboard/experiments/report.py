"""One HTML file that holds an experiment's figures, results and spec, and needs nothing else."""

import base64
from functools import cache
from typing import TYPE_CHECKING, Any

from xcs_dashboard.experiments.curves import CurveQuery, Metric, curves_of
from xcs_dashboard.experiments.drawing import draw_curves
from xcs_dashboard.experiments.lineup import Lineup
from xcs_dashboard.experiments.results import Results
from xcs_dashboard.experiments.spec import ExperimentSpec, flatten

if TYPE_CHECKING:
    from jinja2 import Environment

REPORTED_METRICS: tuple[Metric, ...] = ("performance", "error", "macroclassifiers")


def experiment_report(
    lineup: Lineup,
    results: Results,
    spec: ExperimentSpec | None,
    notes: str = "",
    variants: list[str] | None = None,
) -> str:
    drawn = [
        curves_of(lineup, CurveQuery(metric=metric, variant=variants or []))
        for metric in REPORTED_METRICS
    ]
    differing = lineup.differences()
    shared = {
        path: value
        for variant in lineup.variants[:1]
        for path, value in flatten(variant.spec.model_dump(exclude={"name", "seed"})).items()
        if path not in differing and value is not None
    }
    return render_page(
        "experiment.html",
        title=lineup.name,
        notes=notes,
        engines=engines_of([lineup]),
        images=[(curves.label, draw_curves(curves)) for curves in drawn],
        drawn=len(drawn[0].curves),
        results=results,
        shared=shared,
        spec=spec and spec.model_dump_json(indent=2),
    )


def engines_of(lineups: list[Lineup]) -> str:
    """Where the runs came from, which is where they repeat bit for bit."""
    runs = (run for lineup in lineups for variant in lineup.variants for run in variant.runs)
    return ", ".join(sorted({f"engine {run.engine_version} on {run.platform}" for run in runs}))


def render_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> "Environment":
    import jinja2

    packages = ("xcs_dashboard.experiments", "xcs_dashboard.figures")
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package) for package in packages]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return templates
