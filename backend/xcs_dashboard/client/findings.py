"""What an experiment found, as data frames, figures and LaTeX, wherever it ran."""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from plotly.graph_objects import Figure

from xcs_dashboard.client.figures import experiment_figure
from xcs_dashboard.schemas.csv_text import from_text
from xcs_dashboard.schemas.curves import Chart, Combine

Names = str | Sequence[str]

_NAME_COLUMNS = dict.fromkeys(("variant", "task", "method", "against", "repeats"), "str")


class Findings(ABC):
    def results(self, reference: str | None = None, threshold: float | None = None) -> pd.DataFrame:
        """A row for each variant: problems to the threshold, final values, intervals and tests.

        On each task, the others are tested against `reference`: a method, or one of its variants.
        """
        table = self._table("results.csv", reference=reference, threshold=threshold)
        return table.set_index("variant")

    def ranks(self, threshold: float | None = None) -> pd.DataFrame:
        """Each method's mean rank across the tasks in each column, with Friedman's test."""
        return self._table("ranks.csv", threshold=threshold).set_index(["column", "method"])

    def latex(self, reference: str | None = None, threshold: float | None = None) -> str:
        """The results and the ranks as LaTeX tables."""
        return self._file("results.tex", reference=reference, threshold=threshold).decode()

    def metrics(self) -> pd.DataFrame:
        """A row for each point of each run, with its variant and seed."""
        return self._table("curves.csv")

    def figure(
        self, metric: Names = "performance", *, combine: Combine | None = None, variants: Names = ()
    ) -> Figure:
        """Each variant's mean with its 95% band, as a Plotly figure.

        It has a panel for each task and metric, unless `combine` puts either on the same axes.
        """
        return experiment_figure(self._chart(**_drawing(metric, combine, variants)))

    def save_figure(
        self,
        path: str | os.PathLike[str],
        metric: Names = "performance",
        *,
        combine: Combine | None = None,
        variants: Names = (),
        log: bool = False,
    ) -> None:
        """Write the same figure for print. `log` puts problems on a logarithmic axis."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".svg", ".png", ".pdf"):
            raise ValueError("path should end in .svg, .png or .pdf")
        drawing = _drawing(metric, combine, variants)
        Path(path).write_bytes(self._file(f"figure{suffix}", log=log, **drawing))

    @abstractmethod
    def _file(self, name: str, **query: Any) -> bytes:
        """The exported file of this name."""

    @abstractmethod
    def _chart(self, **query: Any) -> Chart: ...

    def _table(self, name: str, **query: Any) -> pd.DataFrame:
        content = io.BytesIO(self._file(name, **query))
        table = pd.read_csv(content, dtype=_NAME_COLUMNS, keep_default_na=False, na_values="")
        column: str
        for column in table.select_dtypes("str"):
            table[column] = table[column].map(cache(from_text), na_action="ignore")
        return table


def _drawing(metric: Names, combine: Combine | None, variants: Names) -> dict[str, Any]:
    return {"metric": _listed(metric), "combine": combine, "variant": _listed(variants)}


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
