"""An experiment on a server."""

import io
import time
from collections.abc import Iterator
from functools import cache

import pandas as pd
from plotly.graph_objects import Figure

from xcs_dashboard.client import figures
from xcs_dashboard.client.connection import RunFailedError, wait_while_active
from xcs_dashboard.client.remote import Remote
from xcs_dashboard.client.runs import RemoteRun
from xcs_dashboard.schemas.csv_text import from_text
from xcs_dashboard.schemas.curves import Curves
from xcs_dashboard.schemas.experiments import Experiment
from xcs_dashboard.schemas.runs import ACTIVE

_RUNS_A_PAGE = 1000


class RemoteExperiment(Remote):
    _collection = "experiments"

    def info(self) -> Experiment:
        """Its status, progress and spec, as of now."""
        return Experiment.model_validate(self._connection.get(self._path))

    def wait(self, timeout: float | None = None) -> Experiment:
        """Return once no run is queued or running.

        Raises RunFailedError if any has failed, and TimeoutError after `timeout` seconds.
        """
        info = wait_while_active(self.info, timeout)
        if failed := info.counts["failed"]:
            raise RunFailedError(f"{failed:,} of {info.runs:,} runs failed. See {self.url}")
        return info

    def stream(self, seconds: float = 1) -> Iterator[pd.DataFrame]:
        """Yield the results table every so many seconds, the final one last."""
        while self.info().status in ACTIVE:
            yield self.results()
            time.sleep(seconds)
        yield self.results()

    def results(self) -> pd.DataFrame:
        """A row for each variant: problems to the threshold, final values, intervals and tests."""
        return self._table("results.csv").set_index("variant")

    def metrics(self) -> pd.DataFrame:
        """A row for each point of each run, with its variant and seed."""
        return self._table("curves.csv")

    def figure(self, metric: str = "performance") -> Figure:
        """Each variant's mean with its 95% band, as a Plotly figure."""
        curves = Curves.model_validate(self._connection.get(f"{self._path}/curves", metric=metric))
        return figures.experiment_figure(self.info().name, curves)

    def runs(self) -> list[RemoteRun]:
        """Its runs, seed by seed."""
        ids = [
            run["id"]
            for offset in range(0, self.info().runs, _RUNS_A_PAGE)
            for run in self._connection.get(
                "/runs", group=self.id, offset=offset, limit=_RUNS_A_PAGE
            )["runs"]
        ]
        return [RemoteRun(self._connection, run_id) for run_id in reversed(ids)]

    def _table(self, name: str) -> pd.DataFrame:
        content = self._connection.call("GET", f"{self._path}/{name}").content
        table = pd.read_csv(
            io.BytesIO(content), dtype={"variant": str}, keep_default_na=False, na_values=""
        )
        for name in table.select_dtypes("str"):
            table[name] = table[name].map(cache(from_text), na_action="ignore")
        return table
