"""What an experiment and its variants are called, as a paper's legend would have them."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from pydantic import JsonValue

from xcs_dashboard.schemas.settings import NOT_SETTINGS, exact_text, flatten, name_of, settings_of
from xcs_engine import RunSpec
from xcs_engine.limits import MAX_NAME_LENGTH

MOST_TASKS_NAMED = 3
LONGEST_TASK_VALUE = 30
"""A longer setting, such as a map or a table's columns, tells a reader nothing in a title."""

_SPEAK_FOR_THEMSELVES = {"selection", "map", "preset", "kind"}


def experiment_name(variants: Sequence[RunSpec], paths: Collection[str]) -> str:
    """Its tasks, and the settings at the `paths` that vary."""
    tasks = list(dict.fromkeys(spec.environment.info().title for spec in variants))
    if len(tasks) > 1:  # What follows a comma, such as the noise, is a setting of one task.
        tasks = list(dict.fromkeys(task.partition(", ")[0] for task in tasks))
    varied = {
        _in_sentence(name_of(variants[0], path).title): None
        for path in paths
        if (section := path.partition(".")[0]) not in NOT_SETTINGS
        and (section != "environment" or len(tasks) == 1)
    }
    subject = _listed(tasks) if len(tasks) <= MOST_TASKS_NAMED else f"{len(tasks)} tasks"
    return (f"{subject} by {_listed(list(varied))}" if varied else subject)[:MAX_NAME_LENGTH]


def variant_name(given: str, labels: list[str]) -> str:
    """A long given name makes room for the labels, which tell its variants apart."""
    room = max(MAX_NAME_LENGTH - sum(len(", " + label) for label in labels), MAX_NAME_LENGTH // 4)
    return ", ".join(filter(None, [given[:room], *labels]))[:MAX_NAME_LENGTH]


def label_of(spec: RunSpec, path: str, value: JsonValue) -> str:
    """A value of the grid: `β=0.2`, `bits=20` or `tournament`."""
    key = path.rpartition(".")[2]
    if key in _SPEAK_FOR_THEMSELVES:
        return str(value)
    return f"{name_of(spec, path).symbol or key}={value}"


def is_named_after(name: str, path: str, value: JsonValue) -> bool:
    """A selection scheme also counts as one word of several, as in "Roulette wheel"."""
    search = re.search if path == "params.selection" else re.fullmatch
    return bool(search(rf"(?<!\w){re.escape(str(value))}(?!\w)", name, re.IGNORECASE))


def task_label(spec: RunSpec, axes: Collection[str]) -> str:
    """Without what follows a comma, such as the noise, where other axes set parts of the task."""
    title = spec.environment.info().title
    is_varied = any(axis.startswith("environment.") for axis in axes)
    return title.partition(", ")[0] if is_varied else title


def task_suffixes(
    tasks: Mapping[int, RunSpec], grid: Mapping[str, list[JsonValue]]
) -> dict[int, str]:
    """What tells the grid's tasks of one label apart, by their places: settings, or a number."""
    namesakes = defaultdict(list)
    for place, spec in tasks.items():
        namesakes[task_label(spec, grid)].append(place)
    suffixes: dict[int, str] = {}
    for places in namesakes.values():
        specs = [tasks[place] for place in places]
        given = (
            path for at in places for path in flatten({"environment": grid["environment"][at]})
        )
        found = _telling_settings(specs, dict.fromkeys(given))
        environments = [spec.environment.model_dump_json() for spec in specs]
        if len(set(found)) < len(set(environments)):
            found = [f" #{environments.index(each) + 1}" for each in environments]
        suffixes |= dict(zip(places, found, strict=True))
    return suffixes


def _telling_settings(specs: list[RunSpec], paths: Collection[str]) -> list[str]:
    tables = [settings_of(spec) for spec in specs]
    columns = {path: [exact_text(table.get(path)) for table in tables] for path in paths}
    telling = {
        path: texts
        for path, texts in columns.items()
        if len(set(texts)) > 1 and max(map(len, texts)) <= LONGEST_TASK_VALUE
    }
    return [
        "".join(
            f", {label_of(spec, path, texts[at])}" for path, texts in telling.items() if texts[at]
        )
        for at, spec in enumerate(specs)
    ]


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _in_sentence(title: str) -> str:
    """A title such as "Population size" loses its capital, and "GA threshold" does not."""
    return title[0].lower() + title[1:] if title[1:2].islower() else title
