"""One HTML file that holds an experiment's figures, results and spec, and needs nothing else."""

import base64
from functools import cache
from typing import TYPE_CHECKING, Any

from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.experiments.curves.means import CurveQuery, curves_of, main_metrics
from xcs_dashboard.experiments.exports.drawing import draw_curves
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.settings import exact_text, settings_of

if TYPE_CHECKING:
    from jinja2 import Environment


def experiment_report(
    comparison: Comparison,
    results: Results,
    spec: ExperimentSpec | None,
    notes: str = "",
    variants: list[str] | None = None,
) -> str:
    drawn = [
        curves_of(comparison, CurveQuery(metric=metric, variant=variants or []))
        for metric in main_metrics(comparison.metrics())
    ]
    differing = comparison.differences()
    shared = {
        path: exact_text(value)
        for variant in comparison.variants[:1]
        for path, value in settings_of(variant.spec).items()
        if path not in differing and value not in (None, ())
    }
    return render_page(
        "experiment.html",
        title=comparison.name,
        notes=notes,
        engines=engines_of([comparison]),
        images=[(curves.label, draw_curves(curves)) for curves in drawn],
        drawn=len(drawn[0].curves),
        results=results,
        shared=shared,
        plugins=sorted({key for variant in comparison.variants for key in variant.spec.plugins}),
        spec=spec and spec.model_dump_json(indent=2),
    )


def engines_of(comparisons: list[Comparison]) -> str:
    """Where the runs came from, which is where they repeat bit for bit."""
    runs = (
        run for comparison in comparisons for variant in comparison.variants for run in variant.runs
    )
    return ", ".join(sorted({f"engine {run.engine_version} on {run.platform}" for run in runs}))


def render_page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> "Environment":
    import jinja2

    packages = ("xcs_dashboard.experiments", "xcs_dashboard.reproduction")
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package) for package in packages]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda content: base64.b64encode(content).decode()
    return templates
