"""One HTML file that holds an experiment's figures, results and spec, and needs nothing else."""

import base64
import json
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from xcs_dashboard.experiments.comparison import Comparison, Variant, differences
from xcs_dashboard.experiments.curves.chart import chart_of, main_metrics
from xcs_dashboard.experiments.exports.drawing import FigureQuery, draw_chart
from xcs_dashboard.experiments.planning import settings_of_all_seeds
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.experiments.spec_files import with_file_names
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.settings import exact_text

if TYPE_CHECKING:
    from jinja2 import Environment


class Image(NamedTuple):
    label: str
    svg: bytes
    variants: int


def report_images(comparison: Comparison, drawing: FigureQuery) -> list[Image]:
    """The figure that `drawing` asks for, then one of each main metric that is not in it."""

    def image(query: FigureQuery) -> Image:
        chart = chart_of(comparison, query)
        label = ", ".join(chart.metrics[name].label for name in query.metric)
        return Image(label, draw_chart(chart, query), len(chart.drawn))

    others = (name for name in main_metrics(comparison.metrics()) if name not in drawing.metric)
    queries = [drawing, *(drawing.model_copy(update={"metric": [name]}) for name in others)]
    return list(map(image, queries))


def experiment_report(
    comparison: Comparison,
    results: Results,
    spec: ExperimentSpec | None,
    notes: str,
    images: list[Image],
    template: str = "experiment.html",
    **more: Any,
) -> str:
    given = spec and spec.model_dump(mode="json")
    portable = given and with_file_names(given)
    return render_page(
        template,
        title=comparison.name,
        notes=notes,
        engines=engines_of([comparison]),
        images=images,
        drawn=images[0].variants,
        results=results,
        shared=_shared_settings(comparison.variants, spec),
        plugins=sorted({key for variant in comparison.variants for key in variant.spec.plugins}),
        spec=portable and json.dumps(portable, indent=2, ensure_ascii=False),
        needs_tables=portable != given,
        **more,
    )


def _shared_settings(variants: list[Variant], spec: ExperimentSpec | None) -> dict[str, str]:
    if not variants:
        return {}
    first, differing = variants[0], differences(variants)
    settings = settings_of_all_seeds(spec, first.spec) if spec else first.settings
    return {
        path: exact_text(value)
        for path, value in settings.items()
        if path not in differing and value not in (None, [])
    }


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
