"""A run on a server."""

import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from plotly.graph_objects import Figure

from xcs_dashboard.client.connection import RunFailedError, TableSource, wait_while_active
from xcs_dashboard.client.remote import Remote
from xcs_dashboard.schemas.runs import RunView
from xcs_engine.analysis.rules import Rule
from xcs_engine.display.figures import run_figure
from xcs_engine.tables.lists.report import RuleList
from xcs_engine.tables.predicting import Decider

_RULES_A_PAGE = 10_000
_NOT_COLUMNS = ("brief", "extras", "coefficients", "sensors", "intervals")
_FIGURE_POINTS = 4000
_FILLER_COLUMN = "(filler)"


def _labels(classes: list[str]) -> dict[str, Any]:
    """Classes travel as text. Give whole numbers and Booleans back as what they were."""
    if all(re.fullmatch(r"0|-?[1-9][0-9]*", name) for name in classes):
        return {name: int(name) for name in classes}
    if set(classes) == {"False", "True"}:
        return {name: name == "True" for name in classes}
    return {name: name for name in classes}


class RemoteRun(Remote):
    _collection = "runs"

    def info(self) -> RunView:
        """Its status, progress and resolved spec, as of now."""
        return RunView.model_validate(self._connection.get(self._path))

    def wait(self, timeout: float | None = None) -> RunView:
        """Return once it has finished, or is stopped or paused.

        Raises RunFailedError if it fails, and TimeoutError after `timeout` seconds.
        """
        info = wait_while_active(self.info, timeout)
        if info.status == "failed":
            raise RunFailedError(info.message)
        return info

    def stream(self) -> Iterator[pd.DataFrame]:
        """Yield the metrics so far and then each batch of new points, until the run ends."""
        for message in self._connection.messages(f"{self._path}/stream"):
            if message["type"] == "metrics":
                yield pd.DataFrame(message["metrics"])
            elif message.get("status") == "failed":
                raise RunFailedError(message["message"])
            elif message.get("status") in ("finished", "stopped"):
                return

    def metrics(self, max_points: int | None = None) -> pd.DataFrame:
        """A row for each point, or at most `max_points` that keep the highs and lows."""
        return pd.DataFrame(self._connection.get(f"{self._path}/metrics", max_points=max_points))

    def rules(self, q: str = "", sort: str = "-numerosity", at: int | None = None) -> pd.DataFrame:
        """A row for each rule that passes the search `q`, now or after `at` problems."""
        rules: list[dict[str, Any]] = []
        while True:
            page = self._connection.get(
                f"{self._path}/population",
                q=q,
                sort=sort,
                at=at,
                offset=len(rules),
                limit=_RULES_A_PAGE,
            )
            rules += page["rules"]
            if len(rules) >= page["total"]:
                break
            # Later pages must come from the same population, though the run goes on.
            at = page["problems_done"]
        columns = [name for name in Rule.model_fields if name not in _NOT_COLUMNS]
        own = [rule["extras"] | rule["coefficients"] for rule in rules]
        return pd.DataFrame(rules, columns=columns).join(pd.DataFrame(own)).set_index("id")

    def kinds(self, copies: bool = False) -> pd.DataFrame:
        """The rules of each kind, or their copies, by problems done. The server replays the run."""
        goal = self.info().problems_done
        while (curve := self._connection.get(f"{self._path}/kinds/curve"))["problems_done"] < goal:
            pass  # Each answer has counted further.
        problems = pd.Index(curve["problems"], name="problems")
        return pd.DataFrame(curve["copies" if copies else "rules"], index=problems)

    def figure(self) -> Figure:
        """Performance, system error, macroclassifiers and its own metrics, as a Plotly figure."""
        run = self.info()
        return run_figure(run.name, run.spec, dict(self.metrics(_FIGURE_POINTS)))

    def fork(self, changes: Mapping[str, Any] | None = None, at: int | None = None) -> "RemoteRun":
        """Start a new run from this one's population, with changes to its spec."""
        body = {"at": at, "changes": dict(changes or {})}
        return RemoteRun(self._connection, self._connection.post(f"{self._path}/fork", body)["id"])

    def rule_list(self, size: int | None = None, at: int | None = None) -> RuleList:
        """For a table: its short list, of the suggested size or of at most `size` rules."""
        found = self._connection.get(f"{self._path}/rule-list", size=size, at=at)
        return RuleList.model_validate(found)

    def confusion(self, by: Decider = "population", size: int | None = None) -> pd.DataFrame:
        """For a table: held-out rows counted by true class (rows) and predicted class."""
        confusion = self._connection.get(f"{self._path}/confusion", by=by, size=size)
        classes = list(_labels(confusion["classes"]).values())
        true, predicted = (pd.Index(classes, name=n) for n in ("true", "predicted"))
        return pd.DataFrame(confusion["counts"], index=true, columns=predicted)

    def predict(
        self,
        rows: TableSource,
        *,
        by: Decider = "population",
        size: int | None = None,
        **file_format: Any,
    ) -> pd.DataFrame:
        """For a table: each new row's answer, the rules that decided it, and its doubts."""
        index = None
        if isinstance(rows, pd.DataFrame):
            # The reader would skip a row whose values are all missing.
            index, rows = rows.index, rows.assign(**{_FILLER_COLUMN: 1})
        answer = self._connection.post_table(
            f"{self._path}/predictions", rows, by=by, size=size, **file_format
        )
        for note in answer["notes"]:
            warnings.warn(note, stacklevel=2)
        found, labels = answer["rows"], _labels(self.info().environment.action_names or [])
        columns = {
            "predicted": [labels.get(row["predicted"], row["value"]) for row in found],
            "rules": [[rule["condition"] for rule in row["rules"]] for row in found],
            "doubts": [row["doubts"] for row in found],
        }
        lines = pd.Index([row["line"] for row in found], name="line")
        return pd.DataFrame(columns, index=lines if index is None else index)
