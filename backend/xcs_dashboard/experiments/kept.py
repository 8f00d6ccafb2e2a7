"""An experiment's runs as plain data, which outlives their lab and the plugins that they used."""

from typing import Any, cast

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.exports import spreadsheets
from xcs_dashboard.experiments.exports.drawing import FigureQuery, ImageFormat, draw_curves
from xcs_dashboard.experiments.exports.latex import results_tex
from xcs_dashboard.experiments.results.table import ResultsQuery, results_of
from xcs_dashboard.schemas.runs import RunDetails


class Kept:
    def __init__(self, comparison: Comparison) -> None:
        self._name = comparison.name
        self._variants = [(each.name, _as_stored(each), each.runs) for each in comparison.variants]
        self._points = {
            run.id: points
            for variant in comparison.variants
            for run, points in comparison.read(variant, variant.runs)
        }

    def comparison(self) -> Comparison:
        variants = []
        for name, stored, runs in self._variants:
            details = RunDetails.model_validate(stored)
            variants.append(Variant(name, details.spec, details.environment, runs))
        return Comparison(self._points, self._name, variants)

    def file(self, name: str, **query: Any) -> bytes:
        """What a server sends under this name."""
        comparison = self.comparison()
        stem, _, suffix = name.partition(".")
        if stem == "figure":
            return draw_curves(comparison, FigureQuery(**query), cast(ImageFormat, suffix))
        if stem == "curves":
            return b"".join(spreadsheets.curves_csv(comparison))
        results = results_of(comparison, ResultsQuery(**query))
        if suffix == "tex":
            return results_tex(self._name, results).encode()
        write = spreadsheets.ranks_csv if stem == "ranks" else spreadsheets.results_csv
        return write(results).encode()


def _as_stored(variant: Variant) -> dict[str, Any]:
    return RunDetails(spec=variant.spec, environment=variant.environment).model_dump(mode="json")
