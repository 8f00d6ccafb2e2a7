"""Checks and packs what a task lets the learner observe of each state."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words, pack_inputs
from xcs_engine.environments.info import InputGroup, groups_of
from xcs_engine.environments.written import fault
from xcs_engine.limits import MAX_INPUT_LENGTH

if TYPE_CHECKING:
    from xcs_engine.environments.multi_step import MultiStepEnvironment

MAX_VALUES = 5_000_000
"""States times the length of an observation."""


def sense(
    task: MultiStepEnvironment, states: Sequence[Any], are_real: bool = False
) -> tuple[Words, list[InputGroup], float | None]:
    """The inputs, their parts, and the spacing of reals. One float makes all of them real."""
    rows, layout = [], None
    for state in states:
        seen = task.observe(state)
        named = seen if isinstance(seen, dict) else {"input": seen}
        parts = {str(name): _numbers(part) for name, part in named.items()}
        lengths = [(name, len(part)) for name, part in parts.items()]
        layout = layout or lengths
        row = np.concatenate([np.zeros(0, np.bool_), *parts.values()])
        most = min(MAX_INPUT_LENGTH, MAX_VALUES // len(states))
        if lengths != layout:
            duty = f"the same parts and lengths for every state, as {dict(layout)}"
        elif not 1 <= len(row) <= most:
            duty = f"from 1 to {most:,} values, since there are {len(states):,} states"
        elif not (row.min() >= 0 and row.max() <= 1):
            duty = "bits, or floats from 0 to 1"
        else:
            rows.append(row)
            continue
        what = f"should return {duty}. For {state!r:.80} it returned {seen!r:.80}"
        raise fault(task, "observe", what)

    values = np.array(rows)
    are_real = are_real or values.dtype.kind == "f"
    # An input's values spread over the range, so that is how far apart they lie on average.
    spacing = 1 / max(len(np.unique(column)) for column in values.T) if are_real else None
    return pack_inputs(values, values.shape[1], are_real), groups_of(dict(layout or ())), spacing


def _numbers(part: Any) -> NDArray[Any]:
    """Whatever is not made of numbers becomes NaN."""
    if isinstance(part, str):
        return np.array([ord(symbol) - ord("0") for symbol in part], np.intp)
    values = np.ravel(part)
    return values if values.dtype.kind in "biuf" else np.full(len(values), np.nan)
