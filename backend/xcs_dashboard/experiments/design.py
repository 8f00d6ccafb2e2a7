"""Variants as methods by tasks: which share a task, and which are one method on several tasks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xcs_dashboard.experiments.comparison import Variant, differences
from xcs_dashboard.schemas.naming import LONGEST_TASK_VALUE
from xcs_dashboard.schemas.settings import name_of, readable_text


@dataclass(frozen=True)
class Design:
    tasks: dict[str, list[Variant]]
    """The variants with the same task, by a title that no other task has."""
    task_of: dict[str, str]
    method_of: dict[str, str]
    """By a variant's name. No two variants of one task have the same method."""

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(self.method_of.values()))


def design_of(variants: Sequence[Variant]) -> Design:
    by_environment = defaultdict(list)
    for variant in variants:
        by_environment[variant.spec.environment.as_task().model_dump_json()].append(variant)
    groups = list(by_environment.values())
    tasks = dict(zip(_titles([_as_task(group[0]) for group in groups]), groups, strict=True))
    matched = _match_methods([[each for each in group if not each.overlaid] for group in groups])
    return Design(
        tasks,
        task_of={variant.name: title for title, group in tasks.items() for variant in group},
        method_of={variant.name: matched.get(variant.name, variant.name) for variant in variants},
    )


def _as_task(variant: Variant) -> Variant:
    task = {"environment": variant.spec.environment.as_task()}
    return replace(variant, spec=variant.spec.model_copy(update=task))


def _titles(tasks: list[Variant]) -> list[str]:
    """Tasks of one title also get the settings that tell them apart, or failing that a number."""
    namesakes = defaultdict(list)
    for task in tasks:
        namesakes[task.spec.environment.info().title].append(task)
    titles = {}
    for title, group in namesakes.items():
        telling = {
            path: values
            for path, values in differences(group).items()
            if path.startswith("environment.")
            and all(len(str(value)) <= LONGEST_TASK_VALUE for value in values)
        }
        for index, task in enumerate(group):
            titles[task.name] = ", ".join([title, *_worded(task, index, telling)])
    uses, seen = Counter(titles.values()), Counter[str]()
    for task in tasks:
        if uses[title := titles[task.name]] > 1:
            seen[title] += 1
            titles[task.name] = f"{title} #{seen[title]}"
    return [titles[task.name] for task in tasks]


def _worded(variant: Variant, index: int, settings: dict[str, list[Any]]) -> Iterable[str]:
    for path, values in settings.items():
        if text := readable_text(variant.spec, path, values[index]):
            title, symbol = name_of(variant.spec, path)
            yield f"{symbol or title}: {text}"


def _match_methods(groups: list[list[Variant]]) -> dict[str, str]:
    """The method of each variant that has a counterpart on the other tasks, by its name."""
    groups = [group for group in groups if len(group) > 1]
    if len(groups) < 2:
        return {}
    for propose in (_by_names, _by_settings):
        matched: dict[str, str] = {}
        for group, methods in zip(groups, propose(groups), strict=True):
            uses = Counter(methods)
            matched |= {
                variant.name: method
                for variant, method in zip(group, methods, strict=True)
                if method and uses[method] == 1
            }
        if matched:
            return matched
    return {}


def _by_names(groups: list[list[Variant]]) -> list[list[str]]:
    """The parts of a name that occur on every task: "Roulette, bits=11" is "Roulette"."""
    parts = [[variant.name.split(", ") for variant in group] for group in groups]
    everywhere = set.intersection(*({part for name in group for part in name} for group in parts))
    return [
        [", ".join(part for part in name if part in everywhere) for name in group]
        for group in parts
    ]


def _by_settings(groups: list[list[Variant]]) -> list[list[str]]:
    """The settings that take the same few values on every task."""
    varied = [differences(group) for group in groups]
    shared = [
        path
        for path in varied[0]
        if len({frozenset(map(str, each.get(path, ()))) for each in varied}) == 1
    ]
    return [
        [
            ", ".join(_worded(variant, index, {path: values[path] for path in shared}))
            for index, variant in enumerate(group)
        ]
        for group, values in zip(groups, varied, strict=True)
    ]
