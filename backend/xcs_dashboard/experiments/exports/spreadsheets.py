"""An experiment as CSV: every point of every run, every seed's result, the results or the ranks."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from pydantic_core import to_json

from xcs_dashboard.columns import Columns
from xcs_dashboard.experiments.comparison import Comparison, differences
from xcs_dashboard.experiments.results.rows import own_column
from xcs_dashboard.experiments.results.seeds import seed_results
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.experiments.results.thresholds import ThresholdQuery, thresholds_of
from xcs_dashboard.schemas.csv_text import as_text
from xcs_dashboard.schemas.settings import exact_text

ROWS_A_PIECE = 2000
_LINE_END = csv.excel.lineterminator.encode()
# Without a byte-order mark, Excel garbles the β and σ in variants' names.
MARK = "\ufeff"
_NAMES_OF_A_ROW = ("task", "method", "against", "repeats")
_OF_A_CELL = ("low", "high", "p", "uncorrected_p", "effect")


def curves_csv(comparison: Comparison) -> Iterator[bytes]:
    """One row for each point of each run, in pieces, since the whole may be larger than memory."""
    names = ["problems", *comparison.metrics()]
    differing = differences(comparison.variants)
    header = ["variant", *map(_column_name, differing), "seed", "status", *names]
    yield (MARK + to_csv([header])).encode()
    for index, variant in enumerate(comparison.variants):
        labels = [
            as_text(variant.name),
            *(as_text(exact_text(each[index])) for each in differing.values()),
        ]
        for run, points in comparison.read(variant, variant.runs):
            yield from points_csv(points, names, [*labels, run.seed, run.status])


def points_csv(
    points: Columns, names: Sequence[str], labels: Sequence[object] = ()
) -> Iterator[bytes]:
    """A row for each point, after the labels. A column that the points lack stays empty."""
    before = to_csv([[*labels, ""]]).encode().removesuffix(_LINE_END) if labels else b""
    width = len(names)
    for start in range(0, len(points["problems"]), ROWS_A_PIECE):
        piece = {name: values[start : start + ROWS_A_PIECE] for name, values in points.items()}
        cells: list[float | None] = [None] * (width * len(piece["problems"]))
        for place, name in enumerate(names):
            if name in piece:
                cells[place::width] = piece[name].tolist()
        # Pydantic writes a float as exactly as Python does, in a fraction of the time.
        text = bytearray(to_json(cells)[1:-1])
        letters = np.frombuffer(text, np.uint8)
        letters[np.flatnonzero(letters == ord(","))[width - 1 :: width]] = ord("\n")
        lines = text if piece.keys() >= set(names) else text.replace(b"null", b"")
        yield b"".join([before, lines.replace(b"\n", _LINE_END + before), _LINE_END])


def seeds_csv(comparison: Comparison, query: ThresholdQuery) -> str:
    names = ["seed", "status", "problems_done", "reached_at", "performance", "macroclassifiers"]
    thresholds = thresholds_of(comparison.variants, query)
    own = dict.fromkeys(name for each in comparison.variants for name in each.spec.params.metrics)
    runs = (run for variant in comparison.variants for run in variant.runs)
    names += ["balanced_accuracy"] * any("balanced_accuracy" in run.standing for run in runs)
    rows: list[list[object]] = [["variant", *names, "message", *map(own_column, own)]]
    for variant in comparison.variants:
        for each in seed_results(comparison, variant, variant.runs, thresholds[variant.name]):
            values = [getattr(each, name) for name in names]
            message = as_text(each.message or "")
            rows.append([as_text(variant.name), *values, message, *map(each.own.get, own)])
    return MARK + to_csv(rows)


def results_csv(results: Results) -> str:
    records = []
    columns = dict.fromkeys(name for row in results.rows for name in row.cells)
    for row in results.rows:
        record: dict[str, object] = {"variant": as_text(row.name)}
        record |= {key: as_text(getattr(row, key) or "") for key in _NAMES_OF_A_ROW}
        record |= {_column_name(path): as_text(value) for path, value in row.settings.items()}
        record |= row.model_dump(
            include={"threshold", "seeds", "n", "reached", "not_reached", "unfinished"}
        )
        record["failed"] = len(row.failures)
        record["problems_is_lower_bound"] = row.problems and row.problems.lower_bound
        for name in columns:
            cell = row.cells.get(name)
            record[name] = cell and cell.value
            record |= {f"{name}_{key}": cell and getattr(cell, key) for key in _OF_A_CELL}
        records.append(record)
    header = records[0] if records else ["variant"]
    return MARK + to_csv([header, *(each.values() for each in records)])


def ranks_csv(results: Results) -> str:
    """A row for each method in each column of the results, with that column's Friedman test."""
    test = ["tasks", "statistic", "p", "effect"]
    rows = (
        [ranking.column, as_text(method), rank, *(getattr(ranking, key) for key in test)]
        for ranking in results.rankings
        for method, rank in ranking.mean_ranks.items()
    )
    return MARK + to_csv([["column", "method", "mean_rank", *test], *rows])


def _column_name(path: str) -> str:
    """A setting at the top of a spec, such as `problems`, must not take a metric's name."""
    return path if "." in path else f"run.{path}"


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()
