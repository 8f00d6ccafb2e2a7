"""Computed prediction (XCSF): a rule's linear model, fitted by recursive least squares.

A model's first row holds its weights, and the others its gain matrix. Rows are padded with zeros
to whole `LANES`, as are the terms' values, of which the first is always 1.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.numba_support.machine import (
    LANES,
    add_lanes,
    dot_lanes,
    load_lanes,
    scale_lanes,
    store_lanes,
)
from xcs_engine.kernel.numba_support.on_demand import on_demand
from xcs_engine.kernel.state.learner import Learner, Slots

Floats = NDArray[np.float64]

# A covered rule knows nothing of the payoff's level, however firmly its slopes are held.
COVERED_GAIN = 1000.0
_RUNAWAY = 1e40

for_lines = on_demand(lambda xcs: xcs.task.is_linear)
"""Compiles a function only once a run has linear predictions."""


@for_lines
def read_terms(xcs: Learner, situation: Words) -> None:
    """Leave the value of each term for this input in `xcs.terms`."""
    for term, position in enumerate(xcs.term_inputs):
        places, values = xcs.term_knots[term, 0], xcs.term_knots[term, 1]
        place = min(max(situation[position] / GRID_STEPS, places[0]), places[-1])
        low, high = 0, len(places) - 1
        while high - low > 1:
            middle = (low + high) >> 1
            low, high = (middle, high) if places[middle] < place else (low, middle)
        width = places[high] - places[low]
        share = (place - places[low]) / width if width else 0.0
        xcs.terms[1 + term] = values[low] + share * (values[high] - values[low])


@inlined
def evaluate(xcs: Learner, slot: int) -> float:
    weights, total = xcs.models[slot, 0], 0.0
    for start in range(0, len(weights), LANES):
        total += dot_lanes(load_lanes(weights, start), load_lanes(xcs.terms, start))
    return total


@compiled
def fit_set(xcs: Learner, slots: Slots, target: float, misses: Floats) -> None:
    """Refit each rule, and leave in `misses` how far below the target it was."""
    # Where the count is a constant, the loops over terms are unrolled, which saves a third.
    count = xcs.models.shape[1] - 1
    if count == 2:
        _fit_in_batches(xcs, slots, target, misses, 2)
    elif count == 3:
        _fit_in_batches(xcs, slots, target, misses, 3)
    elif count == 4:
        _fit_in_batches(xcs, slots, target, misses, 4)
    elif count == 5:
        _fit_in_batches(xcs, slots, target, misses, 5)
    elif count == 6:
        _fit_in_batches(xcs, slots, target, misses, 6)
    elif count == 7:
        _fit_in_batches(xcs, slots, target, misses, 7)
    else:
        _fit_in_batches(xcs, slots, target, misses, count)


@inlined
def _fit_in_batches(xcs: Learner, slots: Slots, target: float, misses: Floats, count: int) -> None:
    """With g = P·x and s = 1 + x·g: the weights gain g·miss / s, and P loses g·gᵀ / s.

    A rule's second half would wait for its square root, so a batch does all its first halves first.
    """
    for first in range(0, len(slots), len(xcs.roots)):
        batch, missed = slots[first:][: len(xcs.roots)], misses[first:]
        for row, slot in enumerate(batch):
            missed[row] = _measure(xcs, slot, row, target, count)
        for row, slot in enumerate(batch):
            if xcs.roots[row]:
                _move(xcs, slot, row, missed[row], count)
            else:
                start_model(xcs, slot)  # Only a matrix from an edited file gets here.


@inlined
def _measure(xcs: Learner, slot: int, row: int, target: float, count: int) -> float:
    """Return the miss. g goes to this row of `xcs.gains`, and 1 / √s to `xcs.roots`."""
    model, gains, terms, width = xcs.models[slot], xcs.gains[row], xcs.terms, _padded(count)
    value = spread = 0.0
    for start in range(0, width, LANES):
        gain = load_lanes(model, width + start)
        for term in range(1, count):
            entries = load_lanes(model, (1 + term) * width + start)
            gain = add_lanes(gain, scale_lanes(entries, terms[term]))
        store_lanes(gains, start, gain)
        spread += dot_lanes(gain, load_lanes(terms, start))
        value += dot_lanes(load_lanes(model, start), load_lanes(terms, start))
    is_sound = -0.5 < spread < _RUNAWAY and abs(target - value) < _RUNAWAY
    xcs.roots[row] = 1 / math.sqrt(1 + spread) if is_sound else 0.0
    return target - value


@inlined
def _move(xcs: Learner, slot: int, row: int, miss: float, count: int) -> None:
    model, gains, root, width = xcs.models[slot], xcs.gains[row], xcs.roots[row], _padded(count)
    # Splitting 1 / s between the two factors keeps P symmetric to the last bit.
    for start in range(0, width, LANES):
        half = scale_lanes(load_lanes(gains, start), root)
        _add_to(model, start, half, miss * root)
        for term in range(count):
            _add_to(model, (1 + term) * width + start, half, -gains[term] * root)

    # Unlike a forgetting factor, this cannot blow up along a term that never varies.
    drift, most = xcs.params.drift, xcs.params.initial_gain
    for term in range(count if drift else 0):
        model[1 + term, term] += drift * (model[1 + term, term] < most)


@inlined
def _add_to(floats: Floats, start: int, lanes: Any, factor: float) -> None:
    store_lanes(floats, start, add_lanes(load_lanes(floats, start), scale_lanes(lanes, factor)))


@inlined
def _padded(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


@for_lines
def start_model(xcs: Learner, slot: int) -> None:
    model = xcs.models[slot]
    for term in range(model.shape[1]):
        model[0, term] = 0.0
    model[0, 0] = xcs.params.initial_prediction
    _reset_gains(xcs, slot)
    model[1, 0] = max(model[1, 0], COVERED_GAIN)


@for_lines
def inherit_model(xcs: Learner, child: int, parent: int, mate: int) -> None:
    models = xcs.models
    for term in range(models.shape[2]):
        models[child, 0, term] = (models[parent, 0, term] + models[mate, 0, term]) / 2
    _reset_gains(xcs, child)


@compiled
def _reset_gains(xcs: Learner, slot: int) -> None:
    model = xcs.models[slot]
    for term in range(len(model) - 1):
        for other in range(model.shape[1]):
            model[1 + term, other] = xcs.params.initial_gain * (other == term)
