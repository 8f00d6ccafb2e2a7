"""Reads a population from a CSV or JSON file, whether exported, edited or typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from xcs_engine.analysis.conditions import Conditions, Ternary, conditions_of
from xcs_engine.analysis.rule_files.models import is_coefficient, read_models
from xcs_engine.analysis.rule_files.writing import FORMAT_VERSION, classes_of
from xcs_engine.encoding import Words
from xcs_engine.errors import StateError, refusal
from xcs_engine.spec.rule_columns import RULE_COLUMNS
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.population import Population, RuleError
from xcs_engine.tables.sheets.cells.numbers import AmbiguousNumberError, parse_number
from xcs_engine.tables.sheets.cells.text import loosely
from xcs_engine.tables.sheets.files.delimited import read_delimited
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import FileFormat
from xcs_engine.tables.sheets.sheet import lay_out

_TEXT_COLUMNS = ("condition", "class", "generality", "bounds", "formula", "model", "spec")
_KNOWN_COLUMNS = (*_TEXT_COLUMNS, *RULE_COLUMNS)
# The largest population has more cells than a table to learn from may, and commas in its wording.
_MOST_CELLS = 100_000_000
_CONDITIONS_READ_TOGETHER = 1000


@dataclass(frozen=True)
class _Table:
    columns: dict[str, list[Any]]
    spec: Any
    lines: list[int] | None = None


def read_population(
    content: bytes, spec: RunSpec | Mapping[str, Any] | str | None = None
) -> tuple[RunSpec, Population]:
    """Read a file for `Run.from_population`. `spec`, which may be JSON, stands in for its own.

    Only `condition` and `action` are required. What is absent or blank is as in a covered rule.
    """
    table = _read_table(content)
    if spec is None and table.spec is None:
        raise refusal("spec", "The file does not name its environment, so a spec is needed", None)
    given = _parse_json(spec, "spec") if isinstance(spec, str) else spec
    resolved = RunSpec.model_validate(table.spec if spec is None else given)
    try:
        population = _population(table.columns, resolved)
        population.check(resolved)
    except RuleError as error:
        if table.lines is None:
            raise
        raise StateError(f"Line {table.lines[error.position]}: {error.complaint}") from None
    return resolved, population


def _read_table(content: bytes) -> _Table:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeError:
        raise StateError("The file is not UTF-8 text. Save it as CSV UTF-8 or JSON.") from None
    return _read_json(text) if re.match(r"\s*(\{|\[\s*[{\]])", text) else _read_csv(text)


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
    # An exported rule has every value that a plugin keeps, and one that was typed in may not.
    fullest: dict[str, Any] = max(rules, key=len, default={})
    known = [name for name in names if _is_known(name) or name in fullest]
    return _Table(
        {name: [rule.get(name) for rule in rules] for name in known}, document.get("spec")
    )


def _read_csv(text: str) -> _Table:
    try:
        grid = read_delimited(text, FileFormat(), _MOST_CELLS)
        sheet = lay_out(grid, FileFormat(), _MOST_CELLS, may_be_empty=True)
        sheet = sheet.settle(n for n in sheet.columns if loosely(n) not in ("condition", "class"))
    except AmbiguousNumberError as error:
        raise StateError(f"{error.doubt} Write it without a thousands separator.") from None
    except TableError as error:
        raise StateError(str(error)) from None
    columns: dict[str, list[Any]] = {
        "_".join(loosely(name).split()): list(cells) for name, cells in sheet.columns.items()
    }
    if len(columns) < len(sheet.columns):
        raise StateError("Two columns have the same name")
    _check_names(list(columns))
    for name in columns.keys() - set(_TEXT_COLUMNS):
        numbers = {text: parse_number(text, sheet.decimal or ".") for text in set(columns[name])}
        columns[name] = [text if numbers[text] is None else numbers[text] for text in columns[name]]
    columns["condition"] = [text.strip("[]") for text in columns["condition"]]
    specs = set(columns.get("spec", [])) - {""}
    if len(specs) > 1:
        raise StateError("The spec column holds several specs. Keep one.")
    spec = _parse_json(specs.pop(), "The spec column") if specs else None
    # The spec of a population with no rules has a row to itself.
    cells = (column for name, column in columns.items() if name != "spec")
    is_rule = [row.count("") < len(row) for row in zip(*cells, strict=True)]
    columns = {name: list(compress(column, is_rule)) for name, column in columns.items()}
    return _Table(columns, spec, sheet.lines[is_rule].tolist())


def _is_known(name: str) -> bool:
    return name in _KNOWN_COLUMNS or is_coefficient(name)


def _check_names(names: list[str]) -> None:
    for required in ("condition", "action"):
        if required not in names:
            raise StateError(f"The rules have no {required}. They have: {', '.join(names):.200}")
    # An extra column is harmless, unless it may be the misspelling of a missing one.
    missing = [name for name in RULE_COLUMNS if name not in names]
    for name in names:
        if not _is_known(name) and (meant := get_close_matches(name[:60], missing, 1)):
            raise StateError(f"Unknown column {name!r:.60}. Did you mean {meant[0]!r}?")


def _population(columns: dict[str, list[Any]], spec: RunSpec) -> Population:
    absent = [None] * len(columns["condition"])
    filled = {
        name: [default if _is_blank(value) else value for value in columns.get(name, absent)]
        for name, default in spec.starting_values().items()
    }
    classes = classes_of(spec.environment.info())
    filled["action"] = _actions(columns["action"], columns.get("class", absent), classes)
    filled["id"] = _with_new_ids(columns.get("id", absent))
    population = Population(
        conditions=_conditions(columns, conditions_of(spec.environment.info())),
        **{
            name: _numbers(name, filled[name], column.is_whole)
            for name, column in spec.rule_columns().items()
        },
    )
    if spec.params.prediction != "linear":
        return population

    def numbers_or(name: str, defaults: NDArray[Any]) -> NDArray[Any]:
        cells = zip(columns.get(name, absent), defaults.tolist(), strict=True)
        return _numbers(name, [usual if _is_blank(cell) else cell for cell, usual in cells], False)

    return population.replace(**read_models(columns, spec, population.prediction, numbers_or))


def _is_blank(value: object) -> bool:
    return value is None or value == ""


def _actions(actions: list[Any], names: list[Any], classes: list[str]) -> list[Any]:
    """A class fills in a blank action. One that a spreadsheet has made unknown is passed over."""
    numbers = {text: n for n, name in enumerate(classes) for text in (f"[{name}]", name)}
    settled = []
    for row, (action, name) in enumerate(zip(actions, names, strict=True)):
        named = numbers.get(str(name), action)
        if named != action and not _is_blank(action):
            complaint = f"the class {name!r:.40} is action {named}, not {action!r:.40}"
            raise RuleError(row, f"{complaint}. Leave one of the two blank")
        settled.append(named)
    return settled


def _with_new_ids(ids: list[Any]) -> list[Any]:
    given = _numbers("id", [-1 if _is_blank(value) else value for value in ids], is_whole=True)
    unused = count(int(given.max(initial=-1)) + 1)
    return [next(unused) if _is_blank(value) else value for value in ids]


def _numbers(name: str, values: list[Any], is_whole: bool) -> NDArray[Any]:
    for row, value in enumerate(values):
        is_number = type(value) in (int, float) and abs(value) < (2**62 if is_whole else 1e300)
        if not is_number or (is_whole and value % 1):
            found = "blank" if _is_blank(value) else f"{value!r:.40}"
            raise RuleError(row, f"{name} should be a {'whole ' * is_whole}number, not {found}")
    return np.array(values, np.int64 if is_whole else np.float64)


def _conditions(columns: dict[str, list[Any]], conditions: Conditions) -> Words:
    is_ternary = isinstance(conditions, Ternary)
    if not is_ternary and "bounds" not in columns:
        raise StateError("Rules with real inputs need their bounds column")
    texts, size = columns["condition" if is_ternary else "bounds"], _CONDITIONS_READ_TOGETHER
    try:
        starts = range(0, max(1, len(texts)), size)
        return np.concatenate([conditions.read(texts[start : start + size]) for start in starts])
    except (ValueError, TypeError, AttributeError):
        # Reading many at once is quick, but does not tell which one is at fault.
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                raise RuleError(row, f"a condition should be text, not {text!r:.40}") from None
            try:
                conditions.read([text])
            except ValueError as error:
                is_number = is_ternary and text and not text.strip("0123456789.,E+")
                hint = ". A spreadsheet may have made a number of it: keep it in [ ]"
                raise RuleError(row, f"{error}{hint if is_number else ''}") from None
        raise
