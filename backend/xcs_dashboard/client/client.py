"""The client itself, which starts and finds runs and experiments."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xcs_dashboard.client.connection import Connection, TableSource
from xcs_dashboard.client.experiments import RemoteExperiment
from xcs_dashboard.client.runs import RemoteRun
from xcs_dashboard.schemas.access import TOKEN_VARIABLE
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Pace
from xcs_engine import RunSpec


class Client:
    """A dashboard at `url`, which may be the link that it printed, token and all.

    Otherwise the token, if one is needed, is `token` or the variable XCS_DASHBOARD_TOKEN.
    """

    def __init__(self, url: str = "http://127.0.0.1:8000", token: str | None = None) -> None:
        self._connection = Connection(url, token or os.environ.get(TOKEN_VARIABLE))

    def start_run(self, spec: RunSpec | Mapping[str, Any], pace: Pace = None) -> RemoteRun:
        """Start a run, flat out unless `pace` gives problems a second."""
        body = spec.model_dump(mode="json") if isinstance(spec, RunSpec) else dict(spec)
        return self.run(self._connection.post("/runs", {"pace": pace} | body)["id"])

    def start_experiment(self, spec: ExperimentSpec | Mapping[str, Any]) -> RemoteExperiment:
        return self.experiment(self._connection.post("/experiments", dict(spec))["id"])

    def run(self, run_id: str) -> RemoteRun:
        """The run with this id, which its page's address ends in."""
        return RemoteRun(self._connection, run_id)

    def experiment(self, experiment_id: str) -> RemoteExperiment:
        return RemoteExperiment(self._connection, experiment_id)

    def upload_table(self, table: TableSource, class_column: str, **options: Any) -> dict[str, Any]:
        """Send a file or a data frame, and return the `environment` of a spec that learns it.

        The options are those of `TableOptions`. What had to be left out is given as warnings.
        """
        named = {"file": Path(table).name} if isinstance(table, str | Path) else {}
        uploaded = self._connection.post_table(
            "/tables", table, class_column=class_column, **named | options
        )
        for note in uploaded["notes"]:
            warnings.warn(note, stacklevel=2)
        environment: dict[str, Any] = uploaded["environment"]
        return environment

    def import_file(self, path: str | Path) -> RemoteRun | RemoteExperiment:
        """Send an exported run or experiment, such as one that `xcs-dashboard run` wrote."""
        imported = self._connection.post("/import", Path(path).read_bytes())
        return (self.run if imported["kind"] == "run" else self.experiment)(imported["id"])
