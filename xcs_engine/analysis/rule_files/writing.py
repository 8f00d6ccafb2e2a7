"""Writes populations as CSV and JSON files, from which a run starts again with nothing lost."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from pydantic_core import to_json

from xcs_engine.analysis.conditions import Ternary
from xcs_engine.analysis.rule_files.models import write_models
from xcs_engine.analysis.rules import Rules, rules_of
from xcs_engine.analysis.searching.pages import DEFAULT_SORT, find
from xcs_engine.environments.info import EnvironmentInfo

if TYPE_CHECKING:
    from xcs_engine import Run

FORMAT_VERSION = 1
FileKind = Literal["csv", "json"]

_FORMULA = re.compile(r"\A\s*(?!-[\d.]+\Z)[-=+@].*", re.DOTALL)


def export_population(
    run: Run, kind: FileKind = "json", q: str = "", sort: str = DEFAULT_SORT, compact: bool = False
) -> bytes:
    """The rules that pass `q`, with the run's spec. With `compact`, those of its small cover."""
    return b"".join(population_file(run, kind, q, sort, compact))


def population_file(run: Run, kind: FileKind, q: str, sort: str, compact: bool) -> Iterator[bytes]:
    """The same in pieces, since the whole may take a gigabyte."""
    everything = rules_of(run).cover if compact else rules_of(run)
    rules = everything.take(find(everything, q, sort))
    return _json_pieces(rules, run.problems_done) if kind == "json" else _csv_pieces(rules)


def classes_of(info: EnvironmentInfo) -> list[str]:
    """The actions' names, where each is an answer such as a table's class."""
    return (info.single_step and info.action_names) or []


def _columns(rules: Rules) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {"condition": rules.wording}
    if rules.population.is_linear:
        columns["formula"] = rules.formulas.write(
            rules.population.models[:, 0], rules.population.conditions
        )
    for name in rules.number_columns:
        columns[name] = rules.column(name).tolist()
        if name == "action" and (classes := classes_of(rules.info)):
            columns["class"] = [classes[action] for action in columns[name]]
    if not isinstance(rules.conditions, Ternary):  # whose wording is rounded
        columns["bounds"] = rules.conditions.write(rules.population.conditions)
    if rules.population.is_linear:
        columns["model"] = write_models(rules)
    return columns


def _json_pieces(rules: Rules, problems_done: int) -> Iterator[bytes]:
    header = {"version": FORMAT_VERSION, "problems_done": problems_done, "spec": rules.spec}
    yield to_json(header, indent=1).removesuffix(b"\n}") + b',\n "rules": ['
    for number, columns in enumerate(map(_columns, rules.blocks())):
        rows = zip(*columns.values(), strict=True)
        lines = (b"\n  " + to_json(dict(zip(columns, row, strict=True))) for row in rows)
        yield b"," * (number > 0) + b",".join(lines)
    yield b"\n ]\n}"


def _csv_pieces(rules: Rules) -> Iterator[bytes]:
    names, spec = list(_columns(rules.take(slice(0)))), rules.spec.model_dump_json()
    yield codecs.BOM_UTF8 + _csv([[*names, "spec"]])
    if not len(rules):
        yield _csv([[*[""] * len(names), spec]])
    for number, columns in enumerate(map(_columns, rules.blocks())):
        # Brackets stop a spreadsheet from reading 000101 as a number, or a name as a formula.
        for name in columns.keys() & {"condition", "formula"}:
            columns[name] = [f"[{text}]" for text in columns[name]]
        if "class" in columns:
            columns["class"] = [_FORMULA.sub(r"[\g<0>]", name) for name in columns["class"]]
        specs = [spec if number == 0 else "", *[""] * (len(columns["id"]) - 1)]
        yield _csv(zip(*columns.values(), specs, strict=True))


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
