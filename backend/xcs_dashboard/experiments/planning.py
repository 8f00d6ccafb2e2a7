"""What an experiment would run: its size, and each variant's settings side by side."""

from collections import Counter
from collections.abc import Collection
from typing import Any, Literal

from pydantic import Field, JsonValue

from xcs_dashboard.experiments.repeats import find_repeats
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec, ResolvedVariant
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.schemas.settings import (
    exact_text,
    flatten,
    name_of,
    readable_text,
    settings_of,
)
from xcs_engine import RunSpec
from xcs_engine.runtime.cost import estimate
from xcs_engine.spec.relevance import idle_settings

Source = Literal["asked", "usual", "unasked"]
Settled = dict[str | None, dict[str, Any]]
"""By a variant's name, the fields that it takes from its stored runs."""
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
    repeats: str | None = Field(description="An earlier variant that gives the same runs.")
    idle: list[str] = Field(description="The paths of the settings that have no effect on it.")


class Plan(Model):
    name: str
    variants: list[str]
    details: list[PlannedVariant] = Field(description="In the order of `variants`.")
    settings: list[Setting]
    warning: str = Field(description="Of variants that repeat another, or empty.")
    runs: int = Field(description="Those that are to be started.")
    kept: int = Field(description="The runs that the experiment has already.")
    problems: int
    seconds: float = Field(description="On one core. It can be off by a few times.")


def plan(spec: ExperimentSpec, kept: Collection[str] = (), settled: Settled | None = None) -> Plan:
    """`kept` has the variant of each run that need not be started."""
    variants = [
        each._replace(spec=each.spec.model_copy(update=(settled or {}).get(each.spec.name)))
        for each in spec.resolved_variants()
    ]
    held = Counter(kept)
    new = [(each.spec, spec.seeds - held[each.spec.name]) for each in variants]
    repeats = find_repeats({each.spec.name: each.spec for each in variants})
    details = [
        PlannedVariant(
            task=spec.task_title(each.spec),
            origin=each.origin,
            task_origin=each.task_origin,
            repeats=repeats.originals.get(each.spec.name),
            idle=idle_settings(each.spec),
        )
        for each in variants
    ]
    return Plan(
        name=spec.title([each.spec for each in variants]),
        variants=[each.spec.name for each in variants],
        details=details,
        settings=_settings(spec, variants),
        warning=repeats.warning,
        runs=sum(count for _, count in new),
        kept=len(kept),
        problems=sum(run.problems * count for run, count in new),
        seconds=sum(estimate(run).seconds * count for run, count in new),
    )


def _settings(spec: ExperimentSpec, variants: list[ResolvedVariant]) -> list[Setting]:
    base = flatten(spec.base)
    tables = [settings_of_all_seeds(spec, each.spec) for each in variants]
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


def settings_of_all_seeds(spec: ExperimentSpec, variant: RunSpec) -> dict[str, Any]:
    settings = settings_of(variant)
    if spec.folds:  # Each seed has its own.
        settings.pop("environment.source.fold", None)
    return settings


def _is_asked(variant: ResolvedVariant, path: str, base: Collection[str]) -> bool:
    """To name a task is to ask for its defaults, except where the base has said otherwise."""
    names_task = not variant.asked.isdisjoint(("environment.kind", "environment.map"))
    is_of_task = path.startswith("environment.") and path not in _CHOSEN_BY_A_PRESET
    comes_with_task = names_task and is_of_task and path not in base
    return comes_with_task or path in variant.asked
