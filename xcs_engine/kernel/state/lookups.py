"""What a task says of its inputs, as arrays of even shape for the kernel to look things up in."""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS
from xcs_engine.spec.run_spec import RunSpec


def guide_arrays(spec: RunSpec) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    examples = spec.environment.examples()
    if not (examples and spec.params.is_guided):
        return np.zeros((0, 0), np.int64), np.zeros(0)
    guide, inputs = examples.guide(), spec.environment.info().input_length
    cuts = np.full((inputs, max(map(len, guide.cuts)) + 2), GRID_STEPS)
    cuts[:, 0] = 0
    for row, inner in zip(cuts, guide.cuts, strict=True):
        row[1 : len(inner) + 1] = inner
    return cuts, np.cumsum(guide.appeal.reshape(inputs)) / guide.appeal.sum()


def term_arrays(spec: RunSpec) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    terms = spec.environment.terms() if spec.params.prediction == "linear" else []
    knots = np.zeros((len(terms), 2, max((len(term.places) for term in terms), default=0)))
    for (places, values), term in zip(knots, terms, strict=True):
        places[:] = term.places[-1]
        places[: len(term.places)] = term.places
        values[: len(term.places)] = term.scaled(term.values)
    inputs = np.array([term.input for term in terms], np.int64)
    if not (
        np.isfinite(knots).all() and set(inputs) <= {*range(spec.environment.info().input_length)}
    ):
        raise ValueError("Each term needs one of the task's inputs, and finite values")
    return inputs, knots
