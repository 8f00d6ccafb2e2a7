"""What the results say. The page, the report, the terminal and LaTeX only lay it out."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from xcs_dashboard.experiments.comparison import Variant, differences
from xcs_dashboard.experiments.results import significance
from xcs_dashboard.experiments.results.rows import Cell, ResultRow, Summary, own_column
from xcs_dashboard.experiments.results.significance import SIGNIFICANT
from xcs_dashboard.experiments.results.testing import Ranking, Task, has_ended, rivals
from xcs_dashboard.experiments.results.thresholds import criterion_of
from xcs_dashboard.schemas.naming import LONGEST_TASK_VALUE
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.schemas.settings import name_of, readable_text
from xcs_engine.metrics import Metric
from xcs_engine.spec.plugins.operators import own_metric

METHOD = (
    "Problems to the threshold is the median over n seeds, in which a seed that has not reached it "
    "ranks last. The final values are means. Each p compares a variant with the reference on its "
    "task, by the log-rank test for problems and the Mann–Whitney test otherwise, with Holm's "
    f"correction within the task's column. Below {significance.MANY_SEEDS} seeds, these are exact "
    "or permutation tests. A is Vargha and Delaney's effect size: the chance that a seed's value "
    "is higher than one of the reference's, so 0.5 is no effect."
)


class Heading(Model):
    key: str
    title: str
    short: str = Field(description="For where room is scarce.")


class ShownSetting(Model):
    title: str
    symbol: str | None
    value: str

    @property
    def text(self) -> str:
        return f"{self.symbol or self.title}: {self.value}"


class Note(Model):
    text: str
    tone: Literal["plain", "strong", "warn", "bad"] = "plain"


class Entry(Model):
    text: str
    interval: str = ""
    notes: list[Note] = Field(default=[])


class GridLine(Model):
    name: str
    label: str = Field(description="Its name, less any part that names its task.")
    against: str | None = None
    role: str = Field(default="", description="What it is tested against, or that others are.")
    settings: list[ShownSetting] = Field(default=[], description="Those that differ on its task.")
    entries: dict[str, Entry] = Field(description="By the key of each heading.")


class Section(Model):
    title: str
    settings: list[ShownSetting] = Field(default=[], description="Those that set its task apart.")
    lines: list[GridLine]


class Grid(Model):
    title: str
    name_heading: str
    headings: list[Heading]
    sections: list[Section]
    footnote: str


class Failure(Model):
    run_id: str
    label: str
    message: str


class Content(Model):
    variants: Grid = Field(description="A section for each task, and a line for each variant.")
    ranks: Grid | None = Field(description="A line for each method, and one for Friedman's test.")
    warning: str = Field(description="Of variants that repeat another, or empty.")
    failures_heading: str = "Failed runs are in no average."
    failures: list[Failure]

    @property
    def grids(self) -> list[Grid]:
        return [self.variants, self.ranks] if self.ranks else [self.variants]


_COUNTS = [
    Heading(key="n", title="n", short="n"),
    Heading(key="reached", title="Reached", short="Reached"),
]
_ESTIMATES = [
    Heading(key="problems", title="Problems to threshold", short="Problems"),
    Heading(key="performance", title="Final performance", short="Performance"),
    Heading(key="balanced_accuracy", title="Balanced accuracy", short="Balanced"),
    Heading(key="macroclassifiers", title="Final macroclassifiers", short="Rules"),
]


def content_of(tasks: Sequence[Task], rankings: list[Ranking], warning: str) -> Content:
    rows = [each.row for task in tasks for each in task]
    own = {name: own_metric(name).title for row in rows for name in row.own}
    present = {column for row in rows for column in row.cells}
    estimates = [each for each in _ESTIMATES if each.key in present] + [
        Heading(key=own_column(name), title=title, short=title) for name, title in own.items()
    ]
    columns = [heading.key for heading in estimates]
    between_tasks = _between_tasks([task[0].variant for task in tasks])
    return Content(
        variants=Grid(
            title="Results",
            name_heading="Variant",
            headings=_COUNTS + estimates,
            sections=[_section(task, between_tasks, columns) for task in tasks],
            footnote=" ".join(_footnotes(tasks)),
        ),
        ranks=_ranks(rankings) if rankings else None,
        warning=warning,
        failures=[
            Failure(
                run_id=run.run_id, label=f"{row.name}, seed {run.seed}", message=run.message or ""
            )
            for row in rows
            for run in row.failures
        ],
    )


def _between_tasks(tasks: list[Variant]) -> list[str]:
    """The settings that differ, less those that only one kind of task has or that are too long."""
    return [
        path
        for path, values in differences(tasks).items()
        if path != "environment.kind"
        and len({str(value) for value in values if value is not None}) > 1
        and all(len(str(value)) <= LONGEST_TASK_VALUE for value in values)
    ]


def _section(task: Task, between_tasks: list[str], columns: list[str]) -> Section:
    within = differences([each.variant for each in task])
    references = {each.row.against for each in task}

    def line(each: Summary) -> GridLine:
        row, cells = each.row, each.row.cells
        metrics = {"performance": each.variant.environment.performance}
        role = f"against {row.against}" if row.against else ""
        return GridLine(
            name=row.name,
            label=row.method if row.method in row.name else row.name,
            against=row.against,
            role="reference" if row.name in references else role,
            settings=_settings(each.variant, within),
            entries={"n": Entry(text=f"{row.n:,}"), "reached": _reached(row)}
            | {key: _estimate(cells.get(key), metrics.get(key)) for key in columns},
        )

    return Section(
        title=task[0].row.task,
        settings=_settings(task[0].variant, (path for path in between_tasks if path not in within)),
        lines=list(map(line, task)),
    )


def _settings(variant: Variant, paths: Iterable[str]) -> list[ShownSetting]:
    return [
        ShownSetting(**name_of(variant.spec, path)._asdict(), value=value)
        for path in paths
        if (value := readable_text(variant.spec, path, variant.settings.get(path)))
    ]


def _reached(row: ResultRow) -> Entry:
    notes = []
    if row.unfinished:
        notes.append(Note(text=f"{row.unfinished} unfinished", tone="warn"))
    if row.failures:
        notes.append(Note(text=f"{len(row.failures)} failed", tone="bad"))
    text = "no threshold" if row.threshold is None else f"{row.reached} of {row.seeds}"
    return Entry(text=text, notes=notes)


def _estimate(cell: Cell | None, metric: Metric | None) -> Entry:
    if cell is None:
        return Entry(text="–")
    notes = [] if cell.p is None else [_p_note(cell.p), Note(text=f"A = {cell.effect:.2f}")]
    text = metric.with_unit(cell.text) if metric else cell.text
    return Entry(text=text, interval=cell.interval_text, notes=notes)


def _p_note(p: float) -> Note:
    return Note(text=significance.p_text(p), tone="strong" if p < SIGNIFICANT else "plain")


def _footnotes(tasks: Sequence[Task]) -> Iterable[str]:
    criteria: dict[str, dict[str, None]] = {}
    for each in (each for task in tasks for each in task):
        criterion = criterion_of(each.variant, each.row.threshold)
        criteria.setdefault(criterion, {})[each.row.task] = None
    for criterion, titles in criteria.items():
        where = f" on {'; '.join(titles)}" if len(criteria) > 1 else ""
        yield f"Threshold{where}: {criterion}."
    yield "Brackets hold 95% intervals."
    contests = list(filter(None, map(rivals, tasks)))
    if not all(map(has_ended, contests)):
        yield "A task's tests appear once all its runs have finished."
    seeds = max((each.row.seeds for task in contests for each in task), default=0)
    if seeds and (least := significance.least_p_of_seeds(seeds)) >= SIGNIFICANT:
        yield f"With {seeds} seeds, no p can be below {least:.2g}."


def _ranks(rankings: list[Ranking]) -> Grid:
    methods, tasks = list(rankings[0].mean_ranks), max(ranking.tasks for ranking in rankings)
    columns = {ranking.column: ranking for ranking in rankings}
    lines = [
        GridLine(
            name=method,
            label=method,
            entries={
                column: Entry(text=f"{ranking.mean_ranks[method]:.2f}")
                for column, ranking in columns.items()
            },
        )
        for method in methods
    ]
    test = {
        column: Entry(
            text=f"χ² = {ranking.statistic:.2f}",
            interval=f"over {ranking.tasks} tasks" if ranking.tasks < tasks else "",
            notes=[_p_note(ranking.p), Note(text=f"W = {ranking.effect:.2f}")],
        )
        for column, ranking in columns.items()
    }
    lines.append(GridLine(name="Friedman's test", label="Friedman's test", entries=test))
    footnote = (
        "Rank 1 has the fewest problems, the best performance or the fewest rules on a task. "
        "Kendall's W is 1 if all tasks give the same order."
    )
    if (least := significance.least_p_of_tasks(tasks, len(methods))) >= SIGNIFICANT:
        footnote += f" With {len(methods)} methods on {tasks} tasks, no p can be below {least:.3g}."
    return Grid(
        title=f"Mean ranks over {tasks} tasks",
        name_heading="Method",
        headings=[heading for heading in _ESTIMATES if heading.key in columns],
        sections=[Section(title="", lines=lines)],
        footnote=footnote,
    )
