"""Read-only use of a population: no covering, no update and no random draw."""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.kernel.matching import list_match_set, match
from xcs_engine.kernel.numba_support.compiler import compiled, entry_point
from xcs_engine.kernel.prediction import UNOFFERED, fill_prediction_array
from xcs_engine.kernel.state.learner import Learner


@compiled
def _read_match_set(xcs: Learner, situation: Words) -> int:
    """Fill `xcs.match_set` and `xcs.predictions`, and return the length of [M]."""
    match(xcs, situation)
    size = list_match_set(xcs)
    fill_prediction_array(xcs, xcs.match_set[:size], situation)
    return size


@entry_point
def read_predictions(xcs: Learner, situations: Words, predictions: NDArray[np.float64]) -> int:
    """Returns the length of the last input's [M], which is left in `xcs.match_set`."""
    size = 0
    for row in range(len(situations)):
        size = _read_match_set(xcs, situations[row])
        for action, prediction in enumerate(xcs.predictions):
            predictions[row, action] = np.nan if prediction == UNOFFERED else prediction
    return size


@compiled
def read_decision(xcs: Learner, situation: Words, default_action: int) -> tuple[int, float]:
    """Return the first best action and its prediction, or the default and 0 if nothing matches."""
    if not _read_match_set(xcs, situation):
        return default_action, 0.0
    best = 0
    for action, prediction in enumerate(xcs.predictions):
        best = action if prediction > xcs.predictions[best] else best
    return best, xcs.predictions[best]
