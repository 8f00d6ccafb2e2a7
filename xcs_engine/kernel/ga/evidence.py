"""Which input bits tell about the payoff, judged from the run's own explore steps.

A bit may tell nothing alone and much together with others, as in a XOR. So for each action, the
payoff's covariance with every pair of bits is summed, and a bit is credited with all its pairs.
"""

import math

import numpy as np

from xcs_engine.encoding import WORD_BITS, Words
from xcs_engine.kernel.numba_support.compiler import compiled
from xcs_engine.kernel.numba_support.on_demand import on_demand
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.options import Mutation

STEPS, MEAN, SQUARES = range(3)
STEPS_BETWEEN_WEIGHINGS = 256


@on_demand(lambda xcs: xcs.params.mutation == Mutation.INFORMED)
def gather_evidence(xcs: Learner, situation: Words, action: int, payoff: float) -> None:
    tally, means, bits = xcs.payoff_tallies[action], xcs.input_means[action], xcs.centred_bits
    tally[STEPS] += 1
    tally[MEAN] += (payoff - tally[MEAN]) / tally[STEPS]
    surprise, rate = payoff - tally[MEAN], np.float32(1 / tally[STEPS])
    tally[SQUARES] += surprise * surprise
    for one in range(len(bits)):
        sign = np.float32(2 * (situation[one // WORD_BITS] >> one % WORD_BITS & 1) - 1)
        means[one] += rate * (sign - means[one])
        bits[one] = sign - means[one]
    for one in range(len(bits)):
        sums, weight = xcs.pair_sums[action, one], np.float32(surprise) * bits[one]
        for other in range(one):
            sums[other] += weight * bits[other]
        sums[one] += weight  # The diagonal holds what the bit tells alone.
    if int(tally[STEPS]) % STEPS_BETWEEN_WEIGHINGS == 0:
        _weigh_evidence(xcs)


@compiled
def _weigh_evidence(xcs: Learner) -> None:
    """A bit's appeal is the square of how far its sums stand out from chance, and at least 1.

    By chance, each squared sum over the squared surprises is about 1, as a χ² with one degree.
    """
    appeal = xcs.appeal
    for one in range(len(appeal)):
        appeal[one] = 0.0
    for action in range(xcs.task.actions):
        squares = xcs.payoff_tallies[action, SQUARES]
        for one in range(len(appeal) if squares else 0):
            for other in range(one + 1):
                # Compiled, float() would keep 32 bits, in which the square can overflow.
                total = np.float64(xcs.pair_sums[action, one, other])
                excess = total * total / squares - 1
                appeal[one] += excess
                appeal[other] += excess if other < one else 0.0
    by_chance = math.sqrt(2 * len(appeal) * xcs.task.actions)
    for one in range(len(appeal)):
        standing = max(appeal[one] / by_chance, 1.0)
        appeal[one] = standing * standing
