"""What an experiment would run: its size, and each variant's settings side by side."""

import json
from collections import Counter
from collections.abc import Collection
from typing import Any, Literal

from pydantic import Field, JsonValue

from xcs_dashboard.schemas.experiment_spec import ExperimentSpec, ResolvedVariant
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.schemas.settings import (
    exact_text,
    flatten,
    identity_of,
    name_of,
    readable_text,
    settings_of,
)
from xcs_engine.runtime.cost import estimate
from xcs_engine.spec.relevance import idle_settings

Source = Literal["asked", "usual", "unasked"]
_CHOSEN_BY_A_PRESET = ("environment.memory", "environment.memory_size")


class Value(Model):
    value: JsonValue
    text: str
    source: Source = Field(
        description="`asked` if a named variant or the grid gives it. Of the other values of a "
        "setting, the commonest is `usual`, and any that departs from it is `unasked`."
    )


class Setting(Model):
    path: str
    title: str
    symbol: str | None
    values: list[Value | None] = Field(
        description="One if all variants share it. Otherwise each variant's, or null for none."
    )


class PlannedVariant(Model):
    task: str
    origin: int = Field(description="The place of its named variant in the spec.")
    task_origin: int = Field(description="The place of its task in the grid's `environment`.")
    same_as: str | None = Field(description="An earlier variant with just the same settings.")
    idle: list[str] = Field(description="The paths of the settings that have no effect on it.")
    same_in_effect: str | None = Field(
        description="An earlier variant that differs only in settings that have no effect."
    )


class Plan(Model):
    name: str
    variants: list[str]
    details: list[PlannedVariant] = Field(description="In the order of `variants`.")
    settings: list[Setting]
    runs: int = Field(description="Those that are to be started.")
    kept: int = Field(description="The runs that the experiment has already.")
    problems: int
    seconds: float = Field(description="On one core. It can be off by a few times.")


def plan(spec: ExperimentSpec, kept: Collection[str] = ()) -> Plan:
    """`kept` has the variant of each run that need not be started."""
    variants = spec.resolved_variants()
    held = Counter(kept)
    new = [(each.spec, spec.seeds - held[each.spec.name]) for each in variants]
    firsts: dict[str, str] = {}
    firsts_in_effect: dict[str, str] = {}
    details = []
    for each in variants:
        first = firsts.setdefault(identity_of(each.spec), each.spec.name)
        idle = idle_settings(each.spec)
        counting = {
            path: value for path, value in settings_of(each.spec).items() if path not in idle
        }
        in_effect = firsts_in_effect.setdefault(json.dumps(counting), first)
        details.append(
            PlannedVariant(
                task=spec.task_title(each.spec),
                origin=each.origin,
                task_origin=each.task_origin,
                same_as=None if first == each.spec.name else first,
                idle=idle,
                same_in_effect=None if in_effect == first else in_effect,
            )
        )
    return Plan(
        name=spec.title([each.spec for each in variants]),
        variants=[each.spec.name for each in variants],
        details=details,
        settings=_settings(spec, variants),
        runs=sum(count for _, count in new),
        kept=len(kept),
        problems=sum(run.problems * count for run, count in new),
        seconds=sum(estimate(run).seconds * count for run, count in new),
    )


def _settings(spec: ExperimentSpec, variants: list[ResolvedVariant]) -> list[Setting]:
    base = flatten(spec.base)
    tables = [_chosen_settings(spec, each) for each in variants]
    settings = []
    for path in dict.fromkeys(path for table in tables for path in table):
        holders = {place: table[path] for place, table in enumerate(tables) if path in table}
        texts = {place: exact_text(value) for place, value in holders.items()}
        left = Counter(texts[at] for at in holders if not _is_asked(variants[at], path, base))
        usual = max(left, key=left.__getitem__, default=None)
        is_shared = len(holders) == len(variants) and len(set(texts.values())) == 1
        values: list[Value | None] = [None] * (1 if is_shared else len(variants))
        for place in [0] if is_shared else holders:
            variant, value = variants[place], holders[place]
            source: Source = "usual" if texts[place] == usual else "unasked"
            values[place] = Value(
                value=value,
                text=readable_text(variant.spec, path, value),
                source="asked" if _is_asked(variant, path, base) else source,
            )
        title, symbol = name_of(variants[next(iter(holders))].spec, path)
        settings.append(Setting(path=path, title=title, symbol=symbol, values=values))
    return settings


def _chosen_settings(spec: ExperimentSpec, variant: ResolvedVariant) -> dict[str, Any]:
    """Without all that a table takes from its file."""
    settings = settings_of(variant.spec)
    if spec.folds_of(variant.spec):
        del settings["environment.source.fold"]
    taken = tuple(f"environment.{name}." for name in variant.spec.environment.taken_from_data())
    return {path: value for path, value in settings.items() if not f"{path}.".startswith(taken)}


def _is_asked(variant: ResolvedVariant, path: str, base: Collection[str]) -> bool:
    """To name a task is to ask for its defaults, except where the base has said otherwise."""
    names_task = not variant.asked.isdisjoint(("environment.kind", "environment.map"))
    is_of_task = path.startswith("environment.") and path not in _CHOSEN_BY_A_PRESET
    comes_with_task = names_task and is_of_task and path not in base
    return comes_with_task or path in variant.asked
