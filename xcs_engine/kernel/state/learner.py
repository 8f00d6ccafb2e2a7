"""The learner's memory: flat arrays in which each rule keeps a numbered slot."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.kernel.numba_support.bundle import Bundle, record, record_of
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.machine import (
    BLOCK_SLOTS,
    BLOCK_WORDS,
    LANES,
    PLACES_AT_ONCE,
    SUMS,
)
from xcs_engine.kernel.state.lookups import guide_arrays, term_arrays
from xcs_engine.kernel.state.options import params_record
from xcs_engine.kernel.state.random import Generator
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.spec.rule_columns import ADAPTED, RULE_COLUMNS
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.evidence import no_evidence
from xcs_engine.state.snapshot import Counters

Slots = NDArray[np.uint32]
"""A set of rules, such as [M] or [A], as their slots in rising order."""

NO_SLOT = -1
GROUP_BITS = 4
GROUP_VALUES = 1 << GROUP_BITS
# A positive floor keeps fitness-weighted means defined, however steep the accuracy function.
MIN_FITNESS = 1e-100
_LINES_FITTED_TOGETHER = 32

# One cache line. A free slot has numerosity 0, and ids rise in order of birth.
RULE = np.dtype(
    sorted(
        ((name, np.dtype(column.dtype)) for name, column in RULE_COLUMNS.items()),
        key=lambda field: -field[1].itemsize,
    ),
    align=True,
)

COUNTERS = np.dtype([(name, type(value)) for name, value in Counters()], align=True)

# What follows from the rules.
CENSUS = np.dtype(
    [
        ("macroclassifiers", np.int64),
        ("microclassifiers", np.int64),
        ("breadth_sum", np.int64),
        ("used_slots", np.int64),
        ("free_slots", np.int64),
    ],
    align=True,
)

# The current step, and what it needs of the one before. See `step.py`.
STEP = np.dtype(
    [
        ("number", np.int64),
        ("offered_actions", np.int64),
        ("match_set_size", np.int64),
        ("turn", np.int64),
        ("action_set_size", np.int64),
        ("next_id", np.int64),
        ("highest_prediction", np.float64),
        ("previous_size", np.int64),
        ("previous_next_id", np.int64),
        ("previous_payoff", np.float64),
        ("explores", np.bool_),
        ("learns", np.bool_),
        ("has_predictions", np.bool_),
    ],
    align=True,
)

# The call to a user's operator that is under way. See `operators/`.
CALL = np.dtype(
    [
        ("learner", np.int64),
        ("explainer", np.int64),
        ("number", np.int64),
        ("set_size", np.int64),
        ("payoff", np.float64),
        ("first", np.int64),
        ("second", np.int64),
        ("value", np.float64),
        ("copied", np.int64),
        ("inserts_copy", np.bool_),
        ("has_failed", np.bool_),
    ],
    align=True,
)

TRACE = np.dtype([("callback", np.int64), ("value", np.float64)], align=True)


@dataclass(frozen=True)
class Learner(Bundle):
    params: Any
    """See `options.py`."""
    task: Any
    """See `_task_record`."""
    cuts: NDArray[np.int64]
    """[input, cut], from 0 up to `GRID_STEPS`, which fills the rest. See `conditions/guided.py`."""
    appeal_totals: NDArray[np.float64]
    term_inputs: NDArray[np.int64]
    term_knots: NDArray[np.float64]
    """[term, places or scaled values, knot]. See `Term`."""
    counters: Any
    census: Any
    rng: Generator

    rules: NDArray[Any]
    conditions: Words
    """[slot, word, 2], packed as `xcs_engine.encoding` says."""
    extras: NDArray[np.float64]
    """[slot, column], for the spec's `extra_columns`."""
    starting_extras: NDArray[np.float64]
    models: NDArray[np.float64]
    """[slot, row, term]. It has no rows unless predictions are linear. See `prediction/`."""
    breadths: NDArray[np.int64]
    """How much of the input space each condition spans, out of `task.full_breadth`."""
    free: Slots

    # ga/evidence.py
    payoff_tallies: NDArray[np.float64]
    input_means: NDArray[np.float32]
    pair_sums: NDArray[np.float32]
    """[action, bit, an earlier bit or the same]."""
    appeal: NDArray[np.float64]
    # index.py
    index: NDArray[np.int64]
    indexed: NDArray[np.uint16]
    # duplicates.py
    buckets: NDArray[np.int32]
    next_in_bucket: NDArray[np.int32]
    # votes.py
    vote_bounds: NDArray[np.int64]
    twig_votes: NDArray[np.int64]
    branch_votes: NDArray[np.int64]

    # Working space, which means nothing between problems.
    step: Any
    situation: Words
    previous_situation: Words
    index_rows: NDArray[np.uint32]
    matched: NDArray[np.int64]
    doubted: NDArray[np.int64]
    """The part of `matched` whose bounds the index cannot settle."""
    match_set: Slots
    action_sets: Slots
    """Row `step.turn` is [A], and the other is the previous step's."""
    offered_actions: NDArray[np.uint32]
    predictions: NDArray[np.float64]
    """One for each action, and then padding."""
    fitness_sums: NDArray[np.float64]
    scores: NDArray[np.float64]
    centred_bits: NDArray[np.float32]
    appeal_edges: NDArray[np.float64]
    terms: NDArray[np.float64]
    gains: NDArray[np.float64]
    roots: NDArray[np.float64]

    # operators/
    operators: NDArray[np.int64]
    """An address or 0 for each `Hook`, and then for each further metric."""
    own_parameters: NDArray[np.float64]
    call: Any
    given: Slots
    """The rules that an operator is called on, and the whole population."""
    given_situation: Words
    given_bits: NDArray[np.int64]
    given_reals: NDArray[np.float64]
    given_predictions: NDArray[np.float64]
    rng_before_call: Generator

    trace: Any
    traced: Slots

    def reader(self) -> "Learner":
        """Share the rules but not the working space, so that many threads can predict at once."""
        written = ("index_rows", "matched", "doubted", "match_set", "predictions", "fitness_sums")
        fresh = {name: np.empty_like(getattr(self, name)) for name in written}
        return replace(self, terms=self.terms.copy(), **fresh)


def new_learner(spec: RunSpec, rng: Generator) -> Learner:
    params, info, starts = spec.params, spec.environment.info(), spec.starting_values()
    extras = np.array([starts[name] for name in spec.extra_columns()], np.float64)
    # Covering and the GA add rules before they delete any.
    blocks = -(-(params.population_size + max(2, info.actions)) // BLOCK_SLOTS)
    slots = blocks * BLOCK_SLOTS
    task = _task_record(spec, info, slots)
    words = info.input_words
    index_rows = int(task.live_row) + 1 + info.actions
    cuts, appeal_totals = guide_arrays(spec)
    term_inputs, term_knots = term_arrays(spec)
    evidence = no_evidence(spec)
    weights = spec.weights_a_rule()
    padded = -(-weights // LANES) * LANES
    fan_out = 1 << int(task.vote_shift)
    longest_set = slots + PLACES_AT_ONCE  # Listing a set writes a few entries past its end.

    return Learner(
        params=params_record(params),
        task=task,
        cuts=cuts,
        appeal_totals=appeal_totals,
        term_inputs=term_inputs,
        term_knots=term_knots,
        counters=record(COUNTERS, **dict(Counters())),
        census=record(CENSUS),
        rng=rng,
        rules=_cache_aligned((slots,), np.dtype((np.record, RULE))),
        conditions=np.zeros((slots, words, 2), np.uint32),
        extras=np.zeros((slots, len(extras))),
        starting_extras=extras,
        models=_cache_aligned((slots, weights and weights + 1, padded), np.float64),
        breadths=np.zeros(slots, np.int64),
        free=np.zeros(slots, np.uint32),
        **evidence,
        index=_cache_aligned((blocks, index_rows, BLOCK_WORDS), np.int64),
        indexed=np.zeros((slots, task.groups), np.uint16),
        buckets=np.full(2 << slots.bit_length(), NO_SLOT, np.int32),
        next_in_bucket=np.zeros(slots, np.int32),
        vote_bounds=np.zeros(slots, np.int64),
        twig_votes=np.zeros(slots // fan_out, np.int64),
        branch_votes=np.zeros(-(-slots // fan_out**2), np.int64),
        step=record(STEP),
        situation=np.zeros(words, np.uint32),
        previous_situation=np.zeros(words, np.uint32),
        index_rows=np.zeros(task.groups, np.uint32),
        matched=_cache_aligned((blocks, BLOCK_WORDS), np.int64),
        doubted=_cache_aligned((blocks, BLOCK_WORDS), np.int64),
        match_set=np.empty(longest_set, np.uint32),
        action_sets=np.empty((2, longest_set), np.uint32),
        offered_actions=np.zeros(info.actions, np.uint32),
        predictions=_cache_aligned((max(info.actions, SUMS),), np.float64),
        fitness_sums=np.zeros(info.actions),
        scores=np.empty(slots),
        centred_bits=np.empty(len(evidence["appeal"]), np.float32),
        appeal_edges=np.empty(len(evidence["appeal"])),
        terms=np.eye(1, padded)[0],
        gains=_cache_aligned((_LINES_FITTED_TOGETHER, padded), np.float64),
        roots=np.zeros(_LINES_FITTED_TOGETHER),
        operators=np.zeros(Hook.METRIC + len(spec.params.metrics), np.int64),
        own_parameters=np.array(list((params.model_extra or {}).values()), np.float64),
        call=record(CALL),
        given=np.empty((2, slots), np.uint32),
        given_situation=np.zeros(words, np.uint32),
        given_bits=np.zeros(info.input_length, np.int64),
        given_reals=np.zeros(info.input_length),
        given_predictions=np.zeros(info.actions),
        rng_before_call=rng.copy(),
        trace=record(TRACE),
        traced=np.empty(longest_set, np.uint32),
    )


@inlined
def copy_into(source: NDArray[Any], target: NDArray[Any]) -> None:
    for position in range(len(source)):
        target[position] = source[position]


def _task_record(spec: RunSpec, info: EnvironmentInfo, slots: int) -> Any:
    is_interval = info.conditions == "interval"
    groups = info.input_length if is_interval else -(-info.input_length // GROUP_BITS)
    return record_of(
        is_interval=is_interval,
        is_linear=spec.params.prediction == "linear",
        adapted_column=[*spec.extra_columns(), *ADAPTED].index("mutation_chance"),
        input_length=info.input_length,
        actions=info.actions,
        payoff_range=float(info.payoff_range),
        full_breadth=info.input_length * (GRID_STEPS if is_interval else 1),
        groups=groups,
        live_row=groups * GROUP_VALUES,
        vote_shift=math.ceil(math.log2(slots) / 3),
    )


def _cache_aligned(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    line, size = 64, math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + line, np.uint8)
    start = -memory.ctypes.data % line
    return memory[start : start + size].view(dtype).reshape(shape)
