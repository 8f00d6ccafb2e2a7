"""Informed mutation of a ternary condition, which goes by the appeal in `ga/evidence.py`."""

from xcs_engine.encoding import WORD_BITS, Words
from xcs_engine.kernel.conditions.ternary import CARE, VALUE
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.on_demand import on_demand
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.options import Mutation
from xcs_engine.kernel.state.random import uniform

DROPPING_CHANCE = 0.3
FLIPPING_CHANCE = 0.1


@on_demand(lambda xcs: xcs.params.mutation == Mutation.INFORMED)
def mutate_once(xcs: Learner, slot: int, situation: Words) -> None:
    """Drop a bit, flip one or add one of the input's. Each is as likely however long it is."""
    draw = uniform(xcs.rng)
    adds = draw >= DROPPING_CHANCE + FLIPPING_CHANCE
    position = _draw_position(xcs, slot, adds)
    if position < 0:
        return
    word, bit = position // WORD_BITS, 1 << position % WORD_BITS
    pair = xcs.conditions[slot, word]
    if adds:
        pair[CARE] |= bit
        pair[VALUE] |= situation[word] & bit
    elif draw < DROPPING_CHANCE:
        pair[CARE] ^= bit
        pair[VALUE] &= pair[CARE]
    else:
        pair[VALUE] ^= bit


@inlined
def _draw_position(xcs: Learner, slot: int, adds: bool) -> int:
    """A # by its appeal, or else any specified bit. -1 if there is none."""
    edges, total = xcs.appeal_edges, 0.0
    for position in range(len(edges)):
        is_set = xcs.conditions[slot, position // WORD_BITS, CARE] >> position % WORD_BITS & 1
        total += (1 - is_set) * xcs.appeal[position] if adds else is_set
        edges[position] = total
    ball, passed = total * uniform(xcs.rng), 0
    for edge in edges:
        passed += edge <= ball
    return passed if passed < len(edges) else -1
