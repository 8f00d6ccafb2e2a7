"""Tell each rule's kind exactly, without visiting the inputs that it matches.

The task is cut into pieces: conditions that cover its inputs, within each of which an action always
pays the same. A rule is accurate if all the pieces that it meets pay alike. One of its bits is
essential if that bit alone keeps it out of a piece that pays otherwise.
"""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.analysis.compacting.cases import cases_of
from xcs_engine.analysis.conditions import Floats, Mask, Ternary
from xcs_engine.encoding import Words
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.population import Population

_WORDS_PER_BLOCK = 2**18
# As a share of the payoff range. Payoffs that were worked out by iteration differ by less.
_SAME_PAYOFF = 1e-7


def classify(population: Population, spec: RunSpec, optimal: Mask | None) -> dict[str, Mask]:
    """The rules of each kind. `optimal` marks those of [O], if that is known."""
    pieces, payoffs = _pieces(spec)
    tolerance = _SAME_PAYOFF * spec.environment.info().payoff_range
    accurate, maximal = np.empty((2, len(population)), np.bool_)
    size = max(1, _WORDS_PER_BLOCK // pieces[..., 0].size)
    for action in np.unique(population.action):
        levels = _levels(payoffs[:, action], tolerance)
        members = np.flatnonzero(population.action == action)
        for block in np.array_split(members, -(-len(members) // size)):
            accurate[block], maximal[block] = _judge(population.conditions[block], pieces, levels)
    if optimal is None:
        return {"maximal": maximal, "overspecific": accurate & ~maximal, "overgeneral": ~accurate}
    return {
        "optimal": optimal,
        "overlapping": maximal & ~optimal,
        "overspecific": accurate & ~maximal & ~optimal,
        "overgeneral": ~accurate & ~optimal,
    }


def _pieces(spec: RunSpec) -> tuple[Words, Floats]:
    """The conditions of [O], or else every input by itself, with [piece, action] payoffs."""
    environment = spec.environment
    conditions, known = Ternary(environment.info().input_length), environment.optimal_conditions()
    if known and isinstance(environment, BooleanEnvironment):
        pieces = conditions.read(known)
        return pieces, environment.deck_of(np.ascontiguousarray(pieces[..., 1])).payoffs
    cases = cases_of(spec, None)
    return conditions.only(cases.inputs), cases.payoffs


def _levels(payoffs: Floats, tolerance: float) -> NDArray[np.intp]:
    """Number the payoffs, so that equal ones have the same number."""
    values, places = np.unique(payoffs, return_inverse=True)
    return np.cumsum(np.diff(values, prepend=values[0]) > tolerance, dtype=np.intp)[places]


def _judge(conditions: Words, pieces: Words, levels: NDArray[np.intp]) -> tuple[Mask, Mask]:
    """Which conditions are accurate, and which are maximally general as well."""
    # NumPy is slow along a short last axis, so the few words come first.
    care, value = np.ascontiguousarray(conditions.T)[..., None]
    piece_care, piece_value = np.ascontiguousarray(pieces.T)[:, :, None]
    clashes = care & piece_care & (value ^ piece_value)  # [word, rule, piece]
    distances = np.bitwise_count(clashes).sum(axis=0, dtype=np.uint16)
    meets = distances == 0
    pays_otherwise = levels != levels[meets.argmax(axis=1), None]
    accurate = ~(meets & pays_otherwise).any(axis=1)
    is_barrier = pays_otherwise & (distances == 1)
    essential = np.bitwise_or.reduce(clashes * is_barrier, axis=2)
    # A rule that matches no input of the task is as overspecific as can be.
    return accurate, accurate & meets.any(axis=1) & (essential == care[..., 0]).all(axis=0)
