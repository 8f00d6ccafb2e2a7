"""Verdicts for people: an HTML report, a table for the terminal and one for the docs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rich import box
from rich.table import Table
from rich.text import Text

from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.experiments.exports.drawing import FigureQuery, draw_curves
from xcs_dashboard.experiments.exports.report import (
    Image,
    engines_of,
    experiment_report,
    render_page,
)
from xcs_dashboard.experiments.results.content import METHOD
from xcs_dashboard.experiments.results.table import Results, results_of
from xcs_dashboard.reproduction.catalog import Figure
from xcs_dashboard.reproduction.running import Reproduced
from xcs_dashboard.reproduction.scaling import draw_fit
from xcs_dashboard.reproduction.verdicts import judge
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec

TABLE_START, TABLE_END = "<!-- verdicts -->", "<!-- /verdicts -->"
_COLORS = {"reproduced": "green", "not reproduced": "red"}


def tally(done: Sequence[Reproduced]) -> str:
    counts = Counter(claim.verdict for each in done for claim in each.judgement.claims)
    seeds = len(done[0].comparison.variants[0].runs)
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    return f"Claims over {seeds} seed{'s' * (seeds != 1)}: {verdicts}."


def html_report(done: Sequence[Reproduced]) -> str:
    return render_page(
        "reproduction.html",
        title="The papers' claims, measured",
        engines=engines_of([each.comparison for each in done]),
        tally=tally(done),
        method=METHOD,
        sections=[(each, _picture(each), results_of(each.comparison)) for each in done],
    )


def figure_report(
    figure: Figure,
    comparison: Comparison,
    results: Results,
    spec: ExperimentSpec,
    notes: str,
    images: list[Image],
) -> str:
    """An experiment's report, under the claims of the figure that it runs."""
    own = [variant for variant in comparison.variants if not variant.overlaid]
    judgement = judge(figure, replace(comparison, variants=own))
    claims = {
        "figure": figure,
        "judgement": judgement,
        "fit": judgement.fit and draw_fit(judgement.fit),
    }
    return experiment_report(comparison, results, spec, notes, images, "figure.html", **claims)


def _picture(each: Reproduced) -> bytes:
    if each.judgement.fit:
        return draw_fit(each.judgement.fit)
    metrics = [each.figure.metric, *each.figure.beside]
    return draw_curves(each.comparison, FigureQuery(metric=metrics, combine="metrics"))


def terminal_table(done: Sequence[Reproduced]) -> Table:
    table = Table("Claim", "Expected", "Measured", "Verdict", box=box.HORIZONTALS)
    for each in done:
        table.add_row(Text(f"{each.figure.id}: {each.figure.title}", style="bold"))
        for claim in each.judgement.claims:
            verdict = Text(claim.verdict, style=_COLORS.get(claim.verdict, "yellow"))
            table.add_row(Text(claim.text), "", "", verdict)
            for item in claim.measurements:
                measured = Text(item.measured, style="red" if item.holds is False else "")
                table.add_row(Text(f"  {item.label}", style="dim"), item.expected, measured)
            if claim.cause:
                table.add_row(Text(claim.cause, style="italic"))
        table.add_section()
    return table


def with_markdown_table(page: str, done: Sequence[Reproduced]) -> str:
    """The page, with whatever stood between its two markers replaced by these verdicts."""
    lines = [f"{tally(done)} Measured with {engines_of([each.comparison for each in done])}."]
    causes = []
    for paper in dict.fromkeys(each.figure.paper for each in done):
        lines += ["", f"### {paper}", "", "| Figure | Claim | Measured (expected) | Verdict |"]
        lines.append("|---|---|---|---|")
        for each in (each for each in done if each.figure.paper == paper):
            for index, claim in enumerate(each.judgement.claims):
                measured = "<br>".join(
                    f"{item.label}: **{item.measured}** ({item.expected})"
                    for item in claim.measurements
                )
                source = "" if index else f"{each.figure.source}<br>`{each.figure.id}`"
                verdict: str = claim.verdict
                if verdict != "reproduced":
                    verdict = f"**{verdict}**"
                    cause = claim.cause or "No cause is known."
                    causes.append(f"- `{each.figure.id}`: *{claim.text}* {cause}")
                lines.append(f"| {source} | {claim.text} | {measured} | {verdict} |")
    if causes:
        lines += ["", "### Claims that did not reproduce", "", *causes]
    before, after = page.partition(TABLE_START)[0], page.partition(TABLE_END)[2]
    return "\n".join([before + TABLE_START, *lines, TABLE_END + after])
