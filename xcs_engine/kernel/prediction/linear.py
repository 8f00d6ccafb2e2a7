"""Computed prediction (XCSF): a rule's linear model, fitted by recursive least squares.

A model's first row holds its weights, and the others its gain matrix. Rows are padded with zeros
to whole `LANES`, as are the terms' values, of which the first is always 1.
"""

import math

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
from xcs_engine.kernel.state.learner import Learner

# A covered rule knows nothing of the payoff's level, however firmly its slopes are held.
COVERED_GAIN = 1000.0
_RUNAWAY = 1e40


@compiled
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


@inlined
def fit(xcs: Learner, slot: int, miss: float) -> None:
    """With g = P·x and s = 1 + x·g: the weights gain g·miss / s, and P loses g·gᵀ / s."""
    model, terms, gains = xcs.models[slot], xcs.terms, xcs.gains
    count, spread = len(model) - 1, 0.0
    for start in range(0, len(terms), LANES):
        gain = load_lanes(model[1], start)
        for term in range(1, count):
            gain = add_lanes(gain, scale_lanes(load_lanes(model[1 + term], start), terms[term]))
        store_lanes(gains, start, gain)
        spread += dot_lanes(gain, load_lanes(terms, start))

    if not (-0.5 < spread < _RUNAWAY and abs(miss) < _RUNAWAY):
        start_model(xcs, slot)  # Only a matrix from an edited file gets here.
        return

    # Splitting 1 / s between the two factors keeps P symmetric to the last bit.
    root = 1 / math.sqrt(1 + spread)
    for start in range(0, len(terms), LANES):
        half = scale_lanes(load_lanes(gains, start), root)
        moved = add_lanes(load_lanes(model[0], start), scale_lanes(half, miss * root))
        store_lanes(model[0], start, moved)
        for term in range(count):
            row, loss = model[1 + term], scale_lanes(half, -gains[term] * root)
            store_lanes(row, start, add_lanes(load_lanes(row, start), loss))

    # Unlike a forgetting factor, this cannot blow up along a term that never varies.
    drift, most = xcs.params.drift, xcs.params.initial_gain
    for term in range(count if drift else 0):
        model[1 + term, term] += drift * (model[1 + term, term] < most)


@compiled
def start_model(xcs: Learner, slot: int) -> None:
    model = xcs.models[slot]
    for term in range(model.shape[1]):
        model[0, term] = 0.0
    model[0, 0] = xcs.params.initial_prediction
    _reset_gains(xcs, slot)
    model[1, 0] = max(model[1, 0], COVERED_GAIN)


@compiled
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
