"""What an experiment found, as data frames and figures, wherever it ran."""

import io
from abc import ABC, abstractmethod
from functools import cache

import pandas as pd
from plotly.graph_objects import Figure

from xcs_dashboard.client.figures import experiment_figure
from xcs_dashboard.schemas.csv_text import from_text
from xcs_dashboard.schemas.curves import Curves


class Findings(ABC):
    def results(self) -> pd.DataFrame:
        """A row for each variant: problems to the threshold, final values, intervals and tests."""
        return self._table("results.csv").set_index("variant")

    def metrics(self) -> pd.DataFrame:
        """A row for each point of each run, with its variant and seed."""
        return self._table("curves.csv")

    def figure(self, metric: str = "performance") -> Figure:
        """Each variant's mean with its 95% band, as a Plotly figure."""
        return experiment_figure(*self._curves(metric))

    @abstractmethod
    def _csv(self, name: str) -> bytes:
        """The exported file of this name."""

    @abstractmethod
    def _curves(self, metric: str) -> tuple[str, Curves]:
        """The experiment's name, and its mean curves."""

    def _table(self, name: str) -> pd.DataFrame:
        content = io.BytesIO(self._csv(name))
        table = pd.read_csv(content, dtype={"variant": str}, keep_default_na=False, na_values="")
        column: str
        for column in table.select_dtypes("str"):
            table[column] = table[column].map(cache(from_text), na_action="ignore")
        return table
