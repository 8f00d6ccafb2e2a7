"""Variants that compare nothing, since each gives just the runs of an earlier one."""

import json
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from xcs_dashboard.schemas.settings import fields_of, name_of, settings_of
from xcs_engine import RunSpec
from xcs_engine.spec.relevance import idle_settings

MOST_NAMED = 3
_NO_DIFFERENCE = "no setting differs"
_GA_IS_OFF = "The GA is off. To compare its settings, give the base a GA period (theta_ga) of 25."


class Repeats(NamedTuple):
    originals: dict[str, str]
    """The variant that each of them repeats, by their names."""
    warning: str
    """Empty if there are none."""


def find_repeats(variants: Mapping[str, RunSpec]) -> Repeats:
    firsts: dict[str, str] = {}
    originals = {
        name: first
        for name, spec in variants.items()
        if (first := firsts.setdefault(_what_counts(spec), name)) != name
    }
    sentences, lacks_ga = [], False
    for name, first in islice(originals.items(), MOST_NAMED):
        idle = _differing(variants[name], variants[first])
        cause = f"they differ only in what has no effect there: {idle}" if idle else _NO_DIFFERENCE
        sentences.append(f"“{name}” gives the same runs as “{first}”, since {cause}.")
        lacks_ga |= bool(idle) and not variants[name].params.has_ga
    if len(originals) > MOST_NAMED:
        sentences.append(f"In all, {len(originals):,} variants repeat another.")
    return Repeats(originals, "\n".join(sentences + [_GA_IS_OFF] * lacks_ga))


def _what_counts(spec: RunSpec) -> str:
    idle = idle_settings(spec)
    counting = {path: value for path, value in fields_of(spec).items() if path not in idle}
    return json.dumps(counting, sort_keys=True)


def _differing(one: RunSpec, other: RunSpec) -> str:
    ours, theirs = settings_of(one), settings_of(other)
    paths = (path for path in ours if ours[path] != theirs.get(path))
    return ", ".join(name_of(one, path).title for path in paths)
