"""Spec files: a run or an experiment in TOML or JSON, in which a table is named by its file."""

import json
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xcs_dashboard.experiments.spec import ExperimentSpec
from xcs_engine import RunSpec
from xcs_engine.errors import refusal
from xcs_engine.tables.preparing import PreparedTable, load_table

_PARSERS: dict[str, Callable[[str], Any]] = {".toml": tomllib.loads, ".json": json.loads}


@dataclass(frozen=True)
class SpecFile:
    spec: RunSpec | ExperimentSpec
    tables: list[PreparedTable]


def read_spec_file(path: Path) -> SpecFile:
    """Raises OSError, or a ValueError that says what is wrong with the file or its tables."""
    parse = _PARSERS.get(path.suffix.lower())
    if parse is None:
        raise ValueError("A spec file's name should end in .toml or .json")
    try:
        fields = parse(path.read_text("utf-8-sig"))
    except UnicodeError:
        raise ValueError("A spec file should be saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is not valid {path.suffix[1:].upper()}: {error}") from None
    if not isinstance(fields, dict):
        raise ValueError('A spec should be an object such as {"environment": {"kind": "woods"}}')
    tables = []

    def load(environment: dict[str, Any]) -> dict[str, Any]:
        options = {key: value for key, value in environment.items() if key != "kind"}
        for key in ("file", "class_column"):
            if not isinstance(options.get(key), str):
                raise refusal(f"environment.{key}", "A table needs this, as text", options.get(key))
        tables.append(load_table(path.parent / options.pop("file"), **options))
        return tables[-1].environment.model_dump(mode="json")

    fields = _replace_tables(fields, load)
    if not fields.keys() & {"base", "variants", "grid", "seeds"}:
        return SpecFile(RunSpec.model_validate(fields), tables)
    experiment = ExperimentSpec.model_validate(fields)
    experiment.resolve()
    return SpecFile(experiment, tables)


def with_file_names(spec: dict[str, Any]) -> Any:
    """Name each table by its file and options, not by the hash that only a server knows."""
    return _replace_tables(spec, lambda table: {"kind": "table"} | table.get("source", {}))


def _replace_tables(value: Any, replace: Callable[[dict[str, Any]], dict[str, Any]]) -> Any:
    if isinstance(value, list):
        return [_replace_tables(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "table":
        return replace(value)
    return {key: _replace_tables(item, replace) for key, item in value.items()}
