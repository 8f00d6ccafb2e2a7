"""How many rules are of each kind, at one moment or all through a run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np
from pydantic import Field

from xcs_engine.analysis.classifying.kinds import UNKNOWN
from xcs_engine.analysis.rules import View, rules_of
from xcs_engine.errors import refusal

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from xcs_engine import Run


class KindCounts(View):
    rules: dict[str, int] = Field(description="Macroclassifiers, by kind.")
    copies: dict[str, int] = Field(description="The sum of their numerosities.")


class KindCurve(View):
    problems: list[int]
    rules: dict[str, list[int]] = Field(description="Macroclassifiers by kind, at each of those.")
    copies: dict[str, list[int]] = Field(description="The sum of their numerosities.")

    @classmethod
    def through(cls, points: Sequence[KindCounts]) -> Self:
        return cls(
            problems_done=points[-1].problems_done,
            problems=[point.problems_done for point in points],
            rules={kind: [point.rules[kind] for point in points] for kind in points[0].rules},
            copies={kind: [point.copies[kind] for point in points] for kind in points[0].copies},
        )

    def figure(self, copies: bool = False) -> Figure:
        """The kinds stacked, as a Plotly figure."""
        from xcs_engine.analysis.classifying.drawing import stacked_figure  # slow to import

        label, counts = ("Copies", self.copies) if copies else ("Macroclassifiers", self.rules)
        return stacked_figure(self.problems, counts, label)


def count_kinds(run: Run) -> KindCounts:
    """The run's rules now. `search(run, "kind=overgeneral")` lists those of one kind."""
    rules = rules_of(run)
    if not rules.kinds:
        raise refusal("environment", UNKNOWN, run.spec.environment.kind)
    copies = rules.population.numerosity
    return KindCounts(
        problems_done=run.problems_done,
        rules={kind: members.sum() for kind, members in rules.kinds.items()},
        copies={kind: copies[members].sum() for kind, members in rules.kinds.items()},
    )


def kind_curve(run: Run, points: int = 100, since: Run | None = None) -> KindCurve:
    """Play the run again, and count at even steps. That takes a little longer than the run did.

    A run that began as a fork or from given rules is played from `since`, an earlier copy of it.
    """
    if points < 1:
        raise refusal("points", "Input should be at least 1", points)
    replay = since.fork() if since else type(run)(run.spec, run.data)
    first, last = replay.problems_done, max(replay.problems_done, run.problems_done)
    counts = []
    for stop in np.unique(np.linspace(first, last, points + 1).round().astype(int)).tolist():
        replay.advance(stop - replay.problems_done)
        counts.append(count_kinds(replay))
    if replay.rules() != run.rules():
        message = "Playing again gave other rules. Give a copy of the run from after it was forked"
        raise refusal("since", message, None)
    return KindCurve.through(counts)
