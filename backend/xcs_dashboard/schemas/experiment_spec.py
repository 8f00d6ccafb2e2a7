"""The experiment spec: a base run spec, the ways in which it varies, and a number of seeds."""

import math
import operator
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple, Self

from pydantic import Field, JsonValue, ValidationError, field_validator, model_validator

from xcs_dashboard.schemas.naming import (
    experiment_name,
    is_named_after,
    label_of,
    task_label,
    task_suffixes,
    variant_name,
)
from xcs_dashboard.schemas.settings import exact_text, flatten
from xcs_engine import RunSpec
from xcs_engine.errors import Location, refusal, refusals
from xcs_engine.limits import MAX_NAME_LENGTH, MAX_SEED
from xcs_engine.model import SpecModel
from xcs_engine.spec.params import Params
from xcs_engine.spec.plugins.operators import OPERATORS
from xcs_engine.spec.run_spec import overlay
from xcs_engine.tables.environment import Table

MAX_RUNS = 10_000
MAX_VARIANTS = 1_000

_ONE_PLACE = "Vary it in one place only"

Draft = dict[str, JsonValue]
"""A run spec with any part left out."""
Places = dict[str, int]
"""A point of the grid, as the place of its value on each axis."""


class ResolvedVariant(NamedTuple):
    spec: RunSpec
    """At the first seed."""
    origin: int
    """The place among the named variants of the one that it comes from."""
    asked: frozenset[str]
    """The paths that this named variant and the grid give."""
    task_origin: int = 0
    """The place of its task among the grid's."""


class ExperimentSpec(SpecModel):
    """Each variant is run at each point of the grid, once for each seed.

    >>> spec = ExperimentSpec(
    ...     base={"environment": {"kind": "multiplexer", "bits": 11}},
    ...     grid={"params.beta": [0.05, 0.2]},
    ... )
    >>> list(spec.resolve())
    ['β=0.05', 'β=0.2']
    """

    name: str = Field(default="", max_length=MAX_NAME_LENGTH)
    base: Draft = Field(description="A run spec without a seed.")
    variants: list[Draft] = Field(
        default=[], description="Partial run specs, each with a name, laid over the base."
    )
    grid: dict[str, list[JsonValue]] = Field(
        default={}, description="Values to try in every combination, by path, such as params.beta."
    )
    seeds: int = Field(default=10, ge=1, description="How many runs each variant gets.")
    first_seed: int = Field(
        default=1, ge=0, le=MAX_SEED - MAX_RUNS, description="Seeds count up from here."
    )
    folds: list[Table] = Field(
        default=[],
        max_length=MAX_VARIANTS,
        exclude_if=operator.not_,
        description="To cross-validate: each fold of each table, in order. A variant whose task "
        "is a first fold takes that table's folds in turn, one a seed.",
    )

    @field_validator("grid", mode="before")
    @classmethod
    def _accept_nested_paths(cls, grid: Any) -> Any:
        # TOML reads an unquoted `params.beta` as a table within a table.
        return flatten(grid) if isinstance(grid, dict) else grid

    @field_validator("folds", mode="before")
    @classmethod
    def _explain_a_number(cls, folds: Any) -> Any:
        if isinstance(folds, int):
            raise ValueError("The number of folds is an option of the table, in its environment")
        return folds

    @model_validator(mode="after")
    def _check(self) -> Self:
        for path, values in self.grid.items():
            if not values:
                raise refusals([(("grid", path), "Give at least one value", values)])
            if path.partition(".")[0] in ("", "name", "plugins") or path.endswith("."):
                raise refusals([(("grid", path), "Give a path such as params.beta", values)])
            if path in Params.model_fields:
                raise refusals([(("grid", path), f"Write this as params.{path}", values)])
        variants = max(len(self.variants), 1) * math.prod(map(len, self.grid.values()))
        runs = variants * self.seeds
        if variants > MAX_VARIANTS or runs > MAX_RUNS:
            field = "seeds" if variants <= MAX_VARIANTS else "grid" if self.grid else "variants"
            message = (
                f"This experiment has {_count(runs)} runs ({_count(variants)} × "
                f"{_count(self.seeds)} seeds). The limit is {MAX_RUNS:,} runs of "
                f"{MAX_VARIANTS:,} variants"
            )
            raise refusal(field, message, None)
        return self

    def resolve(self) -> dict[str, RunSpec]:
        """Each variant's full spec at the first seed, by name. Raises ValidationError."""
        return {variant.spec.name: variant.spec for variant in self.resolved_variants()}

    def resolved_variants(self) -> list[ResolvedVariant]:
        """An operator's own parameter multiplies only the variants that choose that operator."""
        distinct: dict[object, tuple[ResolvedVariant, Places]] = {}
        tasks: dict[int, RunSpec] = {}
        idle = set(self.grid)
        for index in range(len(self.variants) or 1):
            for point in product(*map(enumerate, self.grid.values())):
                axes = dict(zip(self.grid, point, strict=True))
                one = self._resolve_one(index, {path: value for path, (_, value) in axes.items()})
                places = {path: at for path, (at, _) in axes.items() if _counts(one.spec, path)}
                distinct.setdefault((index, *places.items()), (one, places))
                idle -= places.keys()
                if "environment" in places:
                    tasks.setdefault(places["environment"], one.spec)
        if idle:
            raise refusals((("grid", path), _never_counts(path), None) for path in sorted(idle))
        suffixes = task_suffixes(tasks, self.grid)
        named = [self._named(one, places, suffixes) for one, places in distinct.values()]
        name, uses = Counter(one.spec.name for one in named).most_common(1)[0]
        if uses > 1:
            message = f"Each variant needs a name or values of its own, but {uses} are '{name}'"
            raise refusal("variants" if self.variants else "grid", message, name)
        is_split = [bool(self.folds_of(one.spec)) for one in named]
        if self.folds and not any(is_split):
            raise refusal("folds", "No variant has one of these tables as its task", None)
        return named

    def folds_of(self, spec: RunSpec) -> list[Table]:
        """The folds that a variant is cross-validated on, if it is. Raises ValidationError."""
        table = spec.environment
        if not (self.folds and isinstance(table, Table) and (count := table.source.folds)):
            return []
        # A variant may weigh the classes in its own way, and then does so in every fold.
        listed = [
            fold.model_copy(update={"class_weight": table.class_weight}) for fold in self.folds
        ]
        folds = listed[listed.index(table) :][:count] if table in listed else []
        wanted = [table.source.model_copy(update={"fold": at + 1}) for at in range(count)]
        if [fold.source for fold in folds] != wanted:
            message = f"List folds 1 to {count} of {table.source.file}, and make fold 1 the task"
            raise refusal("folds", message, None)
        if self.seeds % count:
            message = f"Each seed takes one of the {count} folds, so give a multiple of {count}"
            raise refusal("seeds", message, self.seeds)
        return folds

    def runs(self) -> list[tuple[str, RunSpec]]:
        """Every run with its variant's name, seed by seed so that each variant shows early."""
        variants = [(spec, self.folds_of(spec)) for spec in self.resolve().values()]
        return [
            (
                spec.name,
                _run_of(spec, self.first_seed + turn, folds[turn % len(folds)] if folds else None),
            )
            for turn in range(self.seeds)
            for spec, folds in variants
        ]

    def task_title(self, spec: RunSpec) -> str:
        folds = len(self.folds_of(spec))
        return spec.environment.info().title + f", cross-validated in {folds} folds" * bool(folds)

    def is_same_but_for_seeds(self, other: "ExperimentSpec") -> bool:
        """Their names may differ too."""
        return self.model_copy(update={"name": other.name, "seeds": other.seeds}) == other

    def title(self, variants: Sequence[RunSpec]) -> str:
        """Its name, or one such as "11-multiplexer by selection and learning rate"."""
        changed = (path for variant in self.variants for path in flatten(variant))
        return self.name.strip() or experiment_name(variants, [*changed, *self.grid])

    def _resolve_one(self, index: int, point: Draft) -> ResolvedVariant:
        draft, asked = self.lay_over_base(index, point)
        try:
            if draft.get("seed") is not None:
                raise refusal("seed", "An experiment sets this: use seeds and first_seed", None)
            spec = RunSpec.model_validate(draft | {"seed": self.first_seed})
        except ValidationError as error:
            raise refusals(
                (*self._traced(problem["loc"], problem["msg"], index), problem["input"])
                for problem in error.errors()
            ) from None
        return ResolvedVariant(spec, index, frozenset(asked))

    def _named(
        self, one: ResolvedVariant, places: Places, suffixes: dict[int, str]
    ) -> ResolvedVariant:
        spec = one.spec
        labels = [
            task_label(spec, self.grid) + suffixes[at]
            if path == "environment"
            else label_of(spec, path, self.grid[path][at])
            for path, at in places.items()
        ]
        given = spec.name if self.variants and self.variants[one.origin].get("name") else ""
        fallback = f"Variant {one.origin + 1}" if self.variants else spec.environment.info().title
        name = variant_name(given, labels) or fallback[:MAX_NAME_LENGTH]
        return one._replace(
            spec=spec.model_copy(update={"name": name}), task_origin=places.get("environment", 0)
        )

    def lay_over_base(self, index: int, point: Draft) -> tuple[Draft, dict[str, str]]:
        """A named variant's draft at a point of the grid, and who gave each path.

        Raises ValidationError if an axis would undo what the variant or another axis asks for.
        """
        variant = self.variants[index] if self.variants else {}
        name = str(variant.get("name") or f"Variant {index + 1}").strip()
        draft = overlay(self.base, variant)
        asked = dict.fromkeys(flatten(variant), f"The variant '{name}'")
        # What replaces a whole section goes first, or it would undo the other values.
        for axis in sorted(point, key=lambda path: ("." in path, path != "environment.kind")):
            if len(self.grid[axis]) > 1 and is_named_after(name, axis, point[axis]):
                clash = f"The variant '{name}' is named after one of these values, but runs all"
                raise refusals([(("grid", axis), f"{clash}. {_ONE_PLACE}", point[axis])])
            layer = _nest(axis, point[axis])
            before, draft = flatten(draft), overlay(draft, layer)
            after = flatten(draft)
            for path, asker in asked.items():
                if after.get(path) != before.get(path):
                    clash = f"{asker} sets {path} to {exact_text(before[path]) or 'null'}"
                    message = f"{clash}, which these values would undo. {_ONE_PLACE}"
                    raise refusals([(("grid", axis), message, point[axis])])
            asked |= dict.fromkeys(flatten(layer), f"The grid's {axis}")
        return draft, asked

    def _traced(self, location: Location, message: str, index: int) -> tuple[Location, str]:
        """A run spec's fault, at the place in the experiment where its value was written."""
        path = ".".join(map(str, location))
        for axis in sorted(self.grid, key=lambda axis: axis != path):
            if _overlap(path, axis):
                key = path[len(axis) + 1 :]
                return ("grid", axis), f"{key}: {message}" if key else message
        if self.variants and any(_overlap(path, key) for key in flatten(self.variants[index])):
            return ("variants", index, *location), message
        return ("base", *location), message


def _counts(spec: RunSpec, path: str) -> bool:
    section, _, key = path.partition(".")
    return section != "params" or not key or hasattr(spec.params, key)


def _never_counts(path: str) -> str:
    choices = " or ".join(
        f"params.{operator.hook.parameter} to {operator.name!r}"
        for operator in OPERATORS.values()
        if path.partition(".")[2] in operator.parameters
    )
    return f"No variant has this parameter. Set {choices or 'its operator'} in at least one"


def _nest(path: str, value: JsonValue) -> Draft:
    section, dot, key = path.partition(".")
    return {section: {key: value} if dot else value}


def _overlap(first: str, second: str) -> bool:
    return f"{first}.".startswith(f"{second}.") or f"{second}.".startswith(f"{first}.")


def _run_of(variant: RunSpec, seed: int, fold: Table | None) -> RunSpec:
    suffix = f", seed {seed}" + (f", fold {fold.source.fold}" if fold else "")
    name = variant.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    environment = fold or variant.environment
    return variant.model_copy(update={"seed": seed, "name": name, "environment": environment})


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**18 else f"about 10^{math.log10(number):.0f}"
