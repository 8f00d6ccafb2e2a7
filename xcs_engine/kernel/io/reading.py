"""Read-only use of a population: no covering, no update and no random draw."""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.kernel.matching import list_match_set, match
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.prediction import UNOFFERED, fill_prediction_array
from xcs_engine.kernel.state.learner import Learner


@entry_point
def read_predictions(xcs: Learner, situations: Words, predictions: NDArray[np.float64]) -> int:
    """Returns the length of the last input's [M], which is left in `xcs.match_set`."""
    size = 0
    for row in range(len(situations)):
        match(xcs, situations[row])
        size = list_match_set(xcs)
        fill_prediction_array(xcs, xcs.match_set[:size], situations[row])
        for action, prediction in enumerate(xcs.predictions[: xcs.task.actions]):
            predictions[row, action] = np.nan if prediction == UNOFFERED else prediction
    return size
