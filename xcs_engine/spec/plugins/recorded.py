"""How a spec names users' operators and tasks, and what it records of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from xcs_engine.environments import EnvironmentInfo
from xcs_engine.environments.registry import KINDS
from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.model import SpecModel
from xcs_engine.spec.plugins.digest import digest_of
from xcs_engine.spec.plugins.hooks import CONTRACTS, Hook
from xcs_engine.spec.plugins.installed import load_installed
from xcs_engine.spec.plugins.operators import NAME, OPERATORS, Operator, word_key
from xcs_engine.spec.rule_columns import RULE_NAMES

TASK = "task"
_MISSING = "is not loaded. Import the plugin that defines it, or give it with --plugin"
CHANGED = (
    "has changed since the run began, or runs on another version of Python. "
    "Load it as it was, or start a new run"
)
_MOST_NAMES = 32
Name = Annotated[str, Field(pattern=f"^{NAME.pattern}$")]
Number = Annotated[float, Field(ge=-MAX_ESTIMATE, le=MAX_ESTIMATE)]


class PluginUse(SpecModel):
    """Enough to read a stored run where the plugin is missing, and to tell if it has changed."""

    digest: str = Field(max_length=64)
    parameters: tuple[Name, ...] = Field(default=(), max_length=_MOST_NAMES)
    rule_values: dict[Name, Number] = Field(default={}, max_length=_MOST_NAMES)
    task: EnvironmentInfo | None = None

    @model_validator(mode="after")
    def _hides_no_column(self) -> Self:
        if not self.rule_values.keys().isdisjoint(RULE_NAMES):
            raise refusal("rule_values", "These names are the engine's", self.rule_values)
        return self


Recorded = Mapping[str, PluginUse]
"""By key, such as `selection:fittest` or `task:equality`."""


def use_of(operator: Operator) -> PluginUse:
    return PluginUse(
        digest=digest_of(operator.function),
        parameters=tuple(operator.parameters),
        rule_values=operator.rule_values,
    )


def problem_with(uses: Recorded) -> str | None:
    """Why a run that recorded these plugins cannot be computed here, if it cannot."""
    keys_by_problem = defaultdict(list)
    for key, use in uses.items():
        loaded = _definition(key) or (load_installed() and _definition(key))
        if not loaded or digest_of(loaded) != use.digest:
            keys_by_problem[CHANGED if loaded else _MISSING].append(word_key(key))
    sentences = []
    for problem, (first, *rest) in keys_by_problem.items():
        sentences.append(f"This run's {first} {problem}")
        if rest:
            sentences.append(f"The same goes for its {', '.join(rest)}")
    return ". ".join(sentences) or None


def _definition(key: str) -> Any:
    what, _, name = key.partition(":")
    return KINDS.get(name) if what == TASK else key in OPERATORS and OPERATORS[key].function


def operators_of(hook: Hook) -> Iterator[Operator]:
    return (operator for operator in OPERATORS.values() if operator.hook == hook)


@dataclass(frozen=True)
class OpenChoice:
    """Annotates a parameter whose choices are the built-in ones and those that are loaded."""

    hook: Hook

    def choices(self) -> list[str]:
        return [*CONTRACTS[self.hook].built_in, *(each.name for each in operators_of(self.hook))]

    def _check(self, name: str, info: ValidationInfo) -> str:
        if name in self.choices() or self.hook.key_of(name) in (info.context or {}):
            return name
        hint = "To use a plugin's, load it first"
        for other in OPERATORS.values():
            if other.name == name:
                hint = f"{name!r} goes under {other.hook.parameter}"
        listed = " or ".join(map(repr, self.choices())) or "the name of a plugin's"
        raise ValueError(f"Input should be {listed}. {hint}")

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return core_schema.with_info_after_validator_function(self._check, handler(source))

    def __get_pydantic_json_schema__(self, _: CoreSchema, __: GetJsonSchemaHandler) -> Any:
        summaries = {each.name: each.summary for each in operators_of(self.hook)}
        choices = {"enum": self.choices()} if self.choices() else {}
        return {"type": "string"} | choices | ({"plugins": summaries} if summaries else {})
