"""An experiment as CSV: every point of every run, every seed's result, or the results table."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import repeat

from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.experiments.results.seeds import seed_results
from xcs_dashboard.experiments.results.table import Results, threshold_for
from xcs_dashboard.schemas.csv_text import as_text
from xcs_dashboard.schemas.settings import exact_text

ROWS_A_PIECE = 2000
# Without a byte-order mark, Excel garbles the β and σ in variants' names.
MARK = "\ufeff"


def curves_csv(comparison: Comparison) -> Iterator[str]:
    """One row for each point of each run, in pieces, since the whole may be larger than memory."""
    names = ["problems", *comparison.metrics()]
    differences = comparison.differences()
    yield MARK + to_csv([["variant", *map(_column_name, differences), "seed", "status", *names]])
    for index, variant in enumerate(comparison.variants):
        labels = [
            as_text(variant.name),
            *(as_text(exact_text(each[index])) for each in differences.values()),
        ]
        for run, points in comparison.read(variant, variant.runs):
            for start in range(0, len(points["problems"]), ROWS_A_PIECE):
                piece = slice(start, start + ROWS_A_PIECE)
                columns = [
                    points[name][piece].tolist() if name in points else repeat("") for name in names
                ]
                same = map(repeat, [*labels, run.seed, run.status])
                yield to_csv(zip(*same, *columns, strict=False))


def seeds_csv(comparison: Comparison, threshold: float | None = None) -> str:
    names = ["seed", "status", "problems_done", "reached_at", "performance", "macroclassifiers"]
    rows = [["variant", *names, "message"]]
    for variant in comparison.variants:
        for each in seed_results(
            comparison, variant, variant.runs, threshold_for(variant, threshold)
        ):
            values = [getattr(each, name) for name in names]
            rows.append([as_text(variant.name), *values, as_text(each.message or "")])
    return MARK + to_csv(rows)


def results_csv(results: Results) -> str:
    records = []
    for row in results.rows:
        record: dict[str, object] = {"variant": as_text(row.name)}
        record |= {_column_name(path): as_text(value) for path, value in row.settings.items()}
        record |= row.model_dump(
            include={"threshold", "seeds", "reached", "not_reached", "unfinished"}
        )
        record["failed"] = len(row.failures)
        record["problems_is_lower_bound"] = row.problems and row.problems.lower_bound
        for name, cell in row.cells.items():
            record[name] = cell and cell.value
            record |= {f"{name}_{key}": cell and getattr(cell, key) for key in ("low", "high", "p")}
        records.append(record)
    header = records[0] if records else ["variant"]
    return MARK + to_csv([header, *(each.values() for each in records)])


def _column_name(path: str) -> str:
    """A setting at the top of a spec, such as `problems`, must not take a metric's name."""
    return path if "." in path else f"run.{path}"


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()
