"""Populations as CSV and JSON files, from which a run starts again with nothing lost."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json, to_json

from xcs_engine.analysis.conditions import Conditions, Ternary, conditions_of
from xcs_engine.analysis.rules import rules_of
from xcs_engine.analysis.table import DEFAULT_SORT, find
from xcs_engine.encoding import Words
from xcs_engine.errors import StateError, refusal
from xcs_engine.population import RULE_COLUMNS, Population
from xcs_engine.spec import RunSpec

if TYPE_CHECKING:
    from xcs_engine import Run

FORMAT_VERSION = 1
FileKind = Literal["csv", "json"]

_WHOLE_COLUMNS = {"id", "action", "numerosity", "experience", "time_stamp"}
_KNOWN_COLUMNS = ("condition", *RULE_COLUMNS, "generality", "bounds", "spec")


def export_population(
    run: Run, kind: FileKind = "json", q: str = "", sort: str = DEFAULT_SORT, compact: bool = False
) -> bytes:
    """The rules that pass `q`, with the run's spec. With `compact`, those of its small cover."""
    everything = rules_of(run).cover if compact else rules_of(run)
    rules = everything.take(find(everything, q, sort))
    columns: dict[str, list[Any]] = {"condition": rules.wording}
    columns |= {name: rules.column(name).tolist() for name in (*RULE_COLUMNS, "generality")}
    if not isinstance(rules.conditions, Ternary):  # whose wording is rounded
        columns["bounds"] = rules.conditions.write(rules.population.conditions)
    if kind == "json":
        listed = [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ]
        header = {"version": FORMAT_VERSION, "problems_done": run.problems_done, "spec": run.spec}
        return to_json(header | {"rules": listed}, indent=1)

    # Brackets stop a spreadsheet from reading 000101 as a number, or a name as a formula.
    columns["condition"] = [f"[{condition}]" for condition in columns["condition"]]
    columns["spec"] = [run.spec.model_dump_json(), *[""] * len(rules)][: len(rules)]
    text = io.StringIO()
    csv.writer(text).writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue().encode("utf-8-sig")


@dataclass(frozen=True)
class _Table:
    columns: dict[str, list[Any]]
    spec: Any
    lines: list[int] | None = None

    def fault(self, row: int, complaint: str) -> StateError:
        place = f"Line {self.lines[row]}" if self.lines else f"Rule {row + 1}"
        return StateError(f"{place}: {complaint}")


def read_population(
    content: bytes, spec: RunSpec | Mapping[str, Any] | str | None = None
) -> tuple[RunSpec, Population]:
    """Read a file for `Run.from_population`. `spec`, which may be JSON, stands in for its own.

    Only `condition` and `action` are required. Other columns default to a covered rule's values.
    """
    try:
        text = content.decode("utf-8-sig")
    except UnicodeError:
        raise StateError("The file is not UTF-8 text. Save it as CSV UTF-8 or JSON.") from None
    is_json = re.match(r"\s*(\{|\[\s*[{\]])", text)
    table = _read_json(text) if is_json else _read_csv(text)
    if spec is None and table.spec is None:
        raise refusal("spec", "The file does not name its environment, so a spec is needed", None)
    given = _parse_json(spec, "spec") if isinstance(spec, str) else spec
    resolved = RunSpec.model_validate(table.spec if spec is None else given)
    population = _population(table, resolved)
    population.check(resolved.environment.info(), resolved.params.population_size)
    return resolved, population


def _parse_json(text: str, what: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        raise StateError(f"{what} is not valid JSON: {error}") from None


def _read_json(text: str) -> _Table:
    document = _parse_json(text, "The file")
    if isinstance(document, list):  # as from Run.rules()
        document = {"rules": document}
    if document.get("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise StateError(f"This release reads populations of version {FORMAT_VERSION} only")
    rules = document.get("rules")
    if not isinstance(rules, list) or not all(isinstance(rule, dict) for rule in rules):
        raise StateError('The file needs a list of objects under "rules"')
    names = {name: None for rule in rules for name in rule} if rules else _KNOWN_COLUMNS
    _check_names(list(names))
    known = [name for name in names if name in _KNOWN_COLUMNS]
    return _Table(
        {name: [rule.get(name) for rule in rules] for name in known}, document.get("spec")
    )


def _read_csv(text: str) -> _Table:
    from xcs_engine.sheets.limits import TableError
    from xcs_engine.sheets.numbers import AmbiguousNumberError, parse_number
    from xcs_engine.sheets.options import FileFormat
    from xcs_engine.sheets.sheet import loosely, parse_sheet

    try:
        sheet = parse_sheet(text, FileFormat())
        sheet = sheet.settle_decimal(n for n in sheet.columns if loosely(n) != "condition")
    except AmbiguousNumberError as error:
        raise StateError(f"{error.doubt} Write it without a thousands separator.") from None
    except TableError as error:
        raise StateError(str(error)) from None
    columns = {
        "_".join(loosely(name).split()): cells.tolist() for name, cells in sheet.columns.items()
    }
    if len(columns) < len(sheet.columns):
        raise StateError("Two columns have the same name")
    _check_names(list(columns))
    for name in columns.keys() & set(RULE_COLUMNS):
        numbers = {text: parse_number(text, sheet.decimal or ".") for text in set(columns[name])}
        columns[name] = [text if numbers[text] is None else numbers[text] for text in columns[name]]
    columns["condition"] = [text.strip("[]") for text in columns["condition"]]
    specs = set(columns.get("spec", [])) - {""}
    if len(specs) > 1:
        raise StateError("The spec column holds several specs. Keep one.")
    spec = _parse_json(specs.pop(), "The spec column") if specs else None
    return _Table(columns, spec, sheet.lines.tolist())


def _check_names(names: list[str]) -> None:
    for required in ("condition", "action"):
        if required not in names:
            raise StateError(f"The rules have no {required}. They have: {', '.join(names):.200}")
    # An extra column is harmless, unless it may be the misspelling of a missing one.
    missing = [name for name in RULE_COLUMNS if name not in names]
    for name in names:
        if name not in _KNOWN_COLUMNS and (meant := get_close_matches(name[:60], missing, 1)):
            raise StateError(f"Unknown column {name!r:.60}. Did you mean {meant[0]!r}?")


def _population(table: _Table, spec: RunSpec) -> Population:
    count, params = len(table.columns["condition"]), spec.params
    defaults = {
        "id": range(count),
        "prediction": [params.initial_prediction] * count,
        "error": [params.initial_error] * count,
        "fitness": [params.initial_fitness] * count,
        "numerosity": [1] * count,
        "experience": [0] * count,
        "set_size": [1] * count,
        "time_stamp": [0] * count,
    }
    given: dict[str, Any] = defaults | table.columns
    return Population(
        conditions=_conditions(table, conditions_of(spec.environment.info())),
        **{name: _numbers(table, name, given[name]) for name in RULE_COLUMNS},
    )


def _numbers(table: _Table, name: str, values: list[Any]) -> NDArray[Any]:
    is_whole = name in _WHOLE_COLUMNS
    for row, value in enumerate(values):
        is_number = type(value) in (int, float) and abs(value) < (2**62 if is_whole else 1e300)
        if not is_number or (is_whole and value % 1):
            raise table.fault(
                row, f"{name} should be a {'whole ' * is_whole}number, not {value!r:.40}"
            )
    return np.array(values, np.int64 if is_whole else np.float64)


def _conditions(table: _Table, conditions: Conditions) -> Words:
    is_ternary = isinstance(conditions, Ternary)
    if not is_ternary and "bounds" not in table.columns:
        raise StateError("Rules with real inputs need their bounds column")
    texts = table.columns["condition" if is_ternary else "bounds"]
    try:
        return conditions.read(texts)
    except (ValueError, TypeError, AttributeError):
        # Reading them all at once is quick, but does not tell which one is at fault.
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                raise table.fault(row, f"a condition should be text, not {text!r:.40}") from None
            try:
                conditions.read([text])
            except ValueError as error:
                is_number = is_ternary and text and not text.strip("0123456789.,E+")
                hint = ". A spreadsheet may have made a number of it: keep it in [ ]"
                raise table.fault(row, f"{error}{hint if is_number else ''}") from None
        raise
