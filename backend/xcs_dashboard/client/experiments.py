"""An experiment on a server."""

import time
from collections.abc import Iterator
from typing import Any

import pandas as pd

from xcs_dashboard.client.connection import RunFailedError, wait_while_active
from xcs_dashboard.client.findings import Findings
from xcs_dashboard.client.remote import Remote
from xcs_dashboard.client.runs import RemoteRun
from xcs_dashboard.schemas.curves import Chart
from xcs_dashboard.schemas.experiments import Experiment
from xcs_dashboard.schemas.runs import ACTIVE

_RUNS_A_PAGE = 1000


class RemoteExperiment(Remote, Findings):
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

    def grow(self, **changes: Any) -> None:
        """Replace keys of its spec, as in `grow(seeds=30)`. Only the new runs are started."""
        spec = dict(self.info().spec) | changes
        self._connection.call("PUT", f"{self._path}/spec", body=spec)

    def stream(self, seconds: float = 1) -> Iterator[pd.DataFrame]:
        """Yield the results table every so many seconds, the final one last."""
        while self.info().status in ACTIVE:
            yield self.results()
            time.sleep(seconds)
        yield self.results()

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

    def _file(self, name: str, **query: Any) -> bytes:
        return self._connection.call("GET", f"{self._path}/{name}", **query).content

    def _chart(self, **query: Any) -> Chart:
        return Chart.model_validate_json(self._file("chart", **query))
