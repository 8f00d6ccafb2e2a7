"""Memory as a change of deck: a row becomes a state together with what is remembered there."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Words, first_alike, pack_bits, row_bytes, unpack_bits
from xcs_engine.environments.deck import ENDED, Deck
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.memory.layout import Layout, move_bits

NOTHING = -1
"""In place of a view that has not been seen yet."""


@dataclass(frozen=True)
class Remembering:
    """The task's own states keep their row numbers, with an empty memory."""

    deck: Deck
    states: NDArray[np.intp]
    """Each row's state, as a row of the deck without memory."""
    held: NDArray[np.intp]
    """[row, place]: the register's bits, or the views from the latest, as state × moves + move."""

    @cached_property
    def distinct_inputs(self) -> int:
        return len(np.unique(row_bytes(self.deck.inputs)))


def without_memory(deck: Deck) -> Remembering:
    rows = len(deck.inputs)
    return Remembering(deck, np.arange(rows), np.zeros((rows, 0), np.intp))


def with_views(deck: Deck, layout: Layout, most_rows: int) -> Remembering | None:
    """A change of view pushes the old one into memory, with the move. None if over `most_rows`."""
    assert deck.successors is not None
    looks, following = first_alike(deck.inputs).tolist(), deck.successors.tolist()
    info, moves = layout.bare, layout.bare.actions
    situations = [(state, (NOTHING,) * layout.depth) for state in range(len(looks))]
    rows = {situation: row for row, situation in enumerate(situations)}
    successors = []
    for state, views in situations:  # which grows meanwhile
        look, older = looks[state], views[:-1]
        for move, after in enumerate(following[state]):
            situation = (after, views if looks[after] == look else (look * moves + move, *older))
            row = ENDED if after == ENDED else rows.setdefault(situation, len(situations))
            if row == len(situations):
                situations.append(situation)
            successors.append(row)
        if len(situations) > most_rows:
            return None

    states, held = (np.array(column, np.intp) for column in zip(*situations, strict=True))
    seen, (shown, left_by) = _values(deck.inputs, info), np.divmod(held, moves)
    # A 1 in front of the move tells a view from an empty place, which is all zeros.
    width = move_bits(moves)
    heads = _as_values(_digits(left_by + (1 << width), 1 + width), info)
    remembered = np.concatenate([heads, seen[shown]], axis=2) * (held != NOTHING)[..., None]
    widened = replace(
        deck,
        inputs=_packed(np.hstack([seen[states], remembered.reshape(len(held), -1)]), info),
        payoffs=deck.payoffs[states],
        successors=np.array(successors, np.int32).reshape(len(states), -1),
    )
    return Remembering(widened, states, held)


def with_register(deck: Deck, layout: Layout, is_hierarchical: bool) -> Remembering:
    """An action is a move and the register's next contents, numbered write × moves + move.

    The hierarchical form is XCSMH's: only a move that changes the view writes, and only moves are
    explored.
    """
    assert deck.successors is not None
    info, bits, (count, moves) = layout.bare, layout.register_bits, deck.successors.shape
    contents, states = np.divmod(np.arange(count << bits), count)
    writes, move = np.divmod(np.arange(moves << bits), moves)
    after, looks = deck.successors[np.ix_(states, move)], first_alike(deck.inputs)
    is_kept = is_hierarchical & (looks[after] == looks[states, None])
    successors = np.where(is_kept, contents[:, None], writes) * count + after
    held = _digits(contents, bits)
    widened = replace(
        deck,
        inputs=_packed(
            np.hstack([_values(deck.inputs, info)[states], _as_values(held, info)]), info
        ),
        payoffs=deck.payoffs[np.ix_(states, move)],
        successors=np.where(after == ENDED, ENDED, successors).astype(np.int32),
        explored_moves=moves * is_hierarchical,
    )
    return Remembering(widened, states, held)


def _digits(numbers: NDArray[np.intp], bits: int) -> NDArray[np.intp]:
    return numbers[..., None] >> np.arange(bits)[::-1] & 1


def _values(inputs: Words, info: EnvironmentInfo) -> NDArray[np.unsignedinteger]:
    """[row, input], for bits and reals alike."""
    return inputs if info.conditions == "interval" else unpack_bits(inputs, info.input_length)


def _as_values(bits: NDArray[np.number], info: EnvironmentInfo) -> NDArray[np.unsignedinteger]:
    """Among reals, a bit is one end of the range or the other."""
    is_real = info.conditions == "interval"
    return bits.astype(np.uint32) * (GRID_STEPS - 1) if is_real else bits.astype(np.uint8)


def _packed(values: NDArray[np.unsignedinteger], info: EnvironmentInfo) -> Words:
    return (
        np.ascontiguousarray(values, np.uint32)
        if info.conditions == "interval"
        else pack_bits(values)
    )
