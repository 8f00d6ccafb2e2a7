"""A run spec's settings by path, such as `params.beta`, and what each is called."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic.fields import FieldInfo

from xcs_engine import RunSpec
from xcs_engine.model import hints_of
from xcs_engine.spec.plugins.operators import OPERATORS

NOT_SETTINGS = {"name", "seed", "plugins"}


class SettingName(NamedTuple):
    title: str
    symbol: str | None


def flatten(nested: Mapping[str, Any]) -> dict[str, Any]:
    """`{"params": {"mu": 0}}` as `{"params.mu": 0}`."""

    def leaves(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from leaves(f"{prefix}{key}.", value)
            else:
                yield f"{prefix}{key}", value

    return dict(leaves("", nested))


def settings_of(spec: RunSpec) -> dict[str, Any]:
    """Those to show, and so nothing that a table takes from its file."""
    hidden = tuple(f"environment.{path}." for path in spec.environment.not_settings())
    fields = fields_of(spec).items()
    return {path: value for path, value in fields if not f"{path}.".startswith(hidden)}


def fields_of(spec: RunSpec) -> dict[str, Any]:
    fields = spec.model_dump(mode="json", exclude=NOT_SETTINGS)
    for name, field in type(spec.environment).model_fields.items():
        if hints_of(field).get("readOnly"):  # It follows from the others.
            fields["environment"].pop(name, None)
    return flatten(fields)


def identity_of(spec: RunSpec) -> str:
    """The same for two specs that give the same run from the same seed."""
    return json.dumps(spec.model_dump(mode="json", exclude={"name", "seed"}), sort_keys=True)


def name_of(spec: RunSpec, path: str) -> SettingName:
    if path == "environment.kind":
        return SettingName("Environment", None)
    field = _field(spec, path)
    title = field and field.title
    return SettingName(title or _as_words(path.rpartition(".")[2]), hints_of(field).get("symbol"))


def exact_text(value: object) -> str:
    """A value as a spec has it, for a program to read."""
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:.12g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def readable_text(spec: RunSpec, path: str, value: object) -> str:
    """A value as the form words it. Empty where the spec has none."""
    if isinstance(value, bool):
        return "On" if value else "Off"
    if isinstance(value, list | tuple):
        return ", ".join(readable_text(spec, path, item) for item in value)
    field, text = _field(spec, path), exact_text(value)
    is_choice = field is not None and text.isidentifier()
    return str(hints_of(field).get("labels", {}).get(text, _as_words(text) if is_choice else text))


def word_difference(old: RunSpec, new: RunSpec) -> str:
    """The first setting that is not as it was. Where there is none, a plugin has changed."""
    before, after = (
        {"seed": spec.seed} | settings_of(spec) | fields_of(spec) for spec in (old, new)
    )
    for path in before | after:
        if before.get(path) != after.get(path):
            was, now = (exact_text(each.get(path)) or "not set" for each in (before, after))
            return f"{path} was {was:.80} and is now {now:.80}"
    return "the code of a plugin is not as it was"


def _field(spec: RunSpec, path: str) -> FieldInfo | None:
    """None for a part of a setting, and for a setting of a plugin that is not loaded."""
    section, _, key = path.rpartition(".")
    if section == "params":
        for name in spec.plugins.keys() & OPERATORS.keys():
            if key in OPERATORS[name].parameters:
                return OPERATORS[name].parameters[key]
    part = {"": spec, "params": spec.params, "environment": spec.environment}.get(section)
    return None if part is None else type(part).model_fields.get(key)


def _as_words(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")
