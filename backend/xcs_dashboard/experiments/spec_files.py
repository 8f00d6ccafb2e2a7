"""Spec files: a run or an experiment in TOML or JSON, in which a table is named by its file."""

import json
import tomllib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from xcs_dashboard.experiments.repeats import find_repeats
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_engine import RunSpec
from xcs_engine.errors import refusal
from xcs_engine.tables.preparing import PreparedTable, load_table


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, uses in Counter(key for key, _ in pairs).items():
        if uses > 1:
            raise ValueError(f"the key {key!r} is there twice")
    return dict(pairs)


_PARSERS: dict[str, Callable[[str], Any]] = {
    ".toml": tomllib.loads,
    ".json": partial(json.loads, object_pairs_hook=_without_repeats),
}


@dataclass(frozen=True)
class SpecFile:
    spec: RunSpec | ExperimentSpec
    tables: list[PreparedTable]
    has_seed: bool
    """Whether a run's seed was given, not drawn."""

    def notes(self) -> list[str]:
        """What to tell the user before it runs. Folds and variants read one file many times."""
        notes = [
            f"{table.environment.source.file}: {note}"
            for table in self.tables
            for note in table.notes
        ]
        if isinstance(self.spec, ExperimentSpec):
            notes.append(find_repeats(self.spec.resolve()).warning)
        return list(dict.fromkeys(filter(None, notes)))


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
    if "pace" in fields:
        raise refusal("pace", "A spec file always runs flat out, so leave this out", fields["pace"])
    return load_spec(fields, path.parent)


def load_spec(fields: dict[str, Any], folder: Path) -> SpecFile:
    """Check a spec, and read the tables that it names, from `folder` on."""
    tables: dict[str, PreparedTable] = {}

    def load(environment: dict[str, Any]) -> dict[str, Any]:
        options = {key: value for key, value in environment.items() if key != "kind"}
        for key in ("file", "class_column"):
            if not isinstance(options.get(key), str):
                raise refusal(f"environment.{key}", "A table needs this, as text", options.get(key))
        if (key := repr({"fold": 1} | options)) not in tables:
            tables[key] = load_table(folder / options.pop("file"), **options)
        return tables[key].environment.model_dump(mode="json")

    spec: RunSpec | ExperimentSpec
    if fields.keys() & {"base", "variants", "grid", "seeds"}:
        fields = _spell_out_tables(ExperimentSpec.model_validate(fields))
        loaded = _replace_tables(fields, load)
        folds = [load(fold) for fold in _folds_wanted(fields)]
        spec = ExperimentSpec.model_validate(loaded | {"folds": folds})
        spec.resolve()
    else:
        spec = RunSpec.model_validate(_replace_tables(fields, load))
    return SpecFile(spec, list(tables.values()), fields.get("seed") is not None)


def _folds_wanted(fields: dict[str, Any]) -> list[dict[str, Any]]:
    """A table with `folds` is cross-validated, unless the spec picks single folds by `fold`."""
    tables: dict[str, dict[str, Any]] = {}
    _replace_tables(fields, lambda table: tables.setdefault(repr(table), table))
    if any("fold" in table for table in tables.values()):
        return []
    return [
        table | {"fold": fold}
        for table in tables.values()
        if isinstance(count := table.get("folds"), int)
        for fold in range(1, count + 1)
    ]


def _spell_out_tables(experiment: ExperimentSpec) -> dict[str, Any]:
    """A table's options act as it is read, so each variant that changes one needs its own table."""
    fields = experiment.model_dump()
    environment = fields["base"].get("environment")
    if not isinstance(environment, dict) or environment.get("kind") != "table":
        return fields
    paths = [path for path in experiment.grid if path.startswith("environment.")]
    axes = [fields["grid"].pop(path) for path in paths]
    variants = []
    for (index, variant), values in product(enumerate(fields["variants"] or [{}]), product(*axes)):
        point = dict(zip(paths, values, strict=True))
        if point or "environment" in variant:
            draft, _ = experiment.lay_over_base(index, point)
            variant = variant | {"environment": draft["environment"]}
        if point:
            options = (f"{path.partition('.')[2]}={value}" for path, value in point.items())
            labels = [variant.get("name"), *options]
            variant["name"] = ", ".join(str(label) for label in labels if label)
        variants.append(variant)
    if all("environment" in variant for variant in variants):
        del fields["base"]["environment"]  # No run would use it, so it need not be read.
    return fields | {"variants": variants if variants != [{}] else []}


def with_file_names(spec: dict[str, Any]) -> Any:
    """Name each table by its file and options, not by the hash that only a server knows."""

    def name(table: dict[str, Any]) -> dict[str, Any]:
        options: dict[str, Any] = {"kind": "table"} | table.get("source", {})
        if "class_weight" in table:  # What ran, which the form may have changed since the upload.
            options["class_weight"] = table["class_weight"]
        if spec.get("folds") or not options.get("folds"):
            options.pop("fold", None)
        return options

    return _replace_tables({key: part for key, part in spec.items() if key != "folds"}, name)


def _replace_tables(value: Any, replace: Callable[[dict[str, Any]], dict[str, Any]]) -> Any:
    if isinstance(value, list):
        return [_replace_tables(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("kind") == "table":
        return replace(value)
    return {key: _replace_tables(item, replace) for key, item in value.items()}
