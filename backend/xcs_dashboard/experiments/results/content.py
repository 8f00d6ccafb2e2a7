"""What the results table says. The page, the report and the terminal only lay it out."""

from typing import Any, Literal

from pydantic import Field

from xcs_dashboard.experiments.comparison import Variant
from xcs_dashboard.experiments.results.rows import Cell, ResultRow
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.schemas.settings import name_of, readable_text
from xcs_engine.display.pens import Pen, pens_of

METHOD = (
    "Problems to the threshold is the median over seeds, in which a seed that has not reached it "
    "ranks last. The final values are means. Brackets hold 95% intervals. Each p compares a "
    "variant with the reference, by the log-rank test for problems and the Mann–Whitney test "
    "otherwise, with Holm's correction down the column."
)


class Heading(Model):
    key: str
    title: str
    short: str = Field(description="For where room is scarce. A setting's symbol, if it has one.")


class Note(Model):
    text: str
    tone: Literal["plain", "strong", "warn", "bad"] = "plain"


class Entry(Model):
    text: str
    notes: list[Note]


class VariantLine(Model):
    name: str
    pen: Pen
    settings: dict[str, str] = Field(description="Empty where the variant has no such setting.")
    entries: dict[str, Entry]


class Failure(Model):
    run_id: str
    label: str
    message: str


class Content(Model):
    """The table in words: a line for each variant, with a text for each heading's key."""

    name_heading: str = "Variant"
    settings: list[Heading]
    headings: list[Heading]
    lines: list[VariantLine]
    footnote: str
    failures_heading: str = "Failed runs are in no average."
    failures: list[Failure]


_HEADINGS = [
    Heading(key="reached", title="Reached", short="Reached"),
    Heading(key="problems", title="Problems to threshold", short="Problems"),
    Heading(key="performance", title="Final performance", short="Performance"),
    Heading(key="macroclassifiers", title="Final macroclassifiers", short="Rules"),
]


def content_of(
    variants: list[Variant],
    rows: list[ResultRow],
    differences: dict[str, list[Any]],
    criterion: str,
) -> Content:
    lines = [
        VariantLine(
            name=row.name,
            pen=pens_of(index).mean,
            settings={
                path: readable_text(variant.spec, path, values[index])
                for path, values in differences.items()
            },
            entries={"reached": _reached(row)}
            | {key: _estimate(cell) for key, cell in row.cells.items()},
        )
        for index, (variant, row) in enumerate(zip(variants, rows, strict=True))
    ]
    return Content(
        settings=[_setting(variants, path, values) for path, values in differences.items()],
        headings=_HEADINGS,
        lines=lines,
        footnote=f"Threshold: {criterion}. Brackets hold 95% intervals.",
        failures=[
            Failure(
                run_id=run.run_id, label=f"{row.name}, seed {run.seed}", message=run.message or ""
            )
            for row in rows
            for run in row.failures
        ],
    )


def _setting(variants: list[Variant], path: str, values: list[Any]) -> Heading:
    """Only a variant that has the setting knows what it is called."""
    owner = next(each for each, value in zip(variants, values, strict=True) if value is not None)
    title, symbol = name_of(owner.spec, path)
    return Heading(key=path, title=title, short=symbol or title)


def _reached(row: ResultRow) -> Entry:
    notes = []
    if row.unfinished:
        notes.append(Note(text=f"{row.unfinished} unfinished", tone="warn"))
    if row.failures:
        notes.append(Note(text=f"{len(row.failures)} failed", tone="bad"))
    return Entry(text=f"{row.reached} of {row.seeds}", notes=notes)


def _estimate(cell: Cell | None) -> Entry:
    if cell is None:
        return Entry(text="–", notes=[])
    test = Note(text=cell.p_text, tone="strong" if cell.significant else "plain")
    notes = [note for note in (Note(text=cell.interval_text), test) if note.text]
    return Entry(text=cell.text, notes=notes)
