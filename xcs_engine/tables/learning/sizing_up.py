"""A first look at a regression's training rows: its terms, its noise and its telling columns."""

from collections.abc import Iterator, Sequence

import numpy as np

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.limits import MIN_ERROR
from xcs_engine.tables.learning.guiding import compare_neighbours
from xcs_engine.tables.learning.target import NumberTarget, TermChoice
from xcs_engine.tables.sheets.cells.forms import Form
from xcs_engine.tables.sheets.columns import Column, NumericColumn, Reals

# With the constant, they fill three of the kernel's vectors, and a formula still reads in a line.
MOST_TERMS = 11
_ROWS_A_TERM = 10
_BANDS = 3
# How many times the gain of a useless term counts as well beyond chance.
_BEYOND_CHANCE = 20
_MOST_ROWS = 4000
_NOISE_ROWS = 1000
_COMMONEST_CATEGORIES = 10


def size_up(
    columns: Sequence[Column], inputs: Words, targets: Reals, weights: Reals | None, form: Form
) -> tuple[NumberTarget, tuple[float, ...]]:
    """Describe the target, and score each column's relevance to it."""
    mean = float(np.average(targets, weights=weights))
    spread = max(float(np.average(np.abs(targets - mean), weights=weights)), MIN_ERROR)
    picks = np.random.Generator(np.random.SFC64(0)).permutation(len(inputs))[:_MOST_ROWS]
    inputs, scaled = inputs[picks], (targets[picks] - mean) / spread
    telling = _relevance(inputs, scaled)
    terms, misses = _choose_terms(columns, inputs, scaled, telling)
    # Bounds are needed most where one formula for all rows goes wrong.
    relevance = ((telling + _relevance(inputs, misses)) / 2).round(3)
    linear = np.abs(misses).mean() * len(inputs) / max(len(inputs) - len(terms) - 1, 1)
    noise = min(linear, _neighbours_noise(inputs, scaled, relevance), 1)
    spread, noise = _rounded(np.array([spread, spread * noise])).tolist()
    target = NumberTarget(form=form, mean=mean, spread=spread, noise=noise, terms=terms)
    return target, tuple(relevance.tolist())


def _relevance(inputs: Words, values: Reals) -> Reals:
    """With low, middling and high values as the classes."""
    edges = np.quantile(values, np.arange(1, _BANDS) / _BANDS, method="lower")
    return np.array(compare_neighbours(np.c_[inputs, np.searchsorted(edges, values)]).relevance)


def _choose_terms(
    columns: Sequence[Column], inputs: Words, targets: Reals, relevance: Reals
) -> tuple[tuple[TermChoice, ...], Reals]:
    """Forward selection: add the term that explains most of what is left. Also give what is.

    A column may have no slope over all rows and yet a steep one within each rule. So it also gets
    credit for its relevance, and for a bend at its middle that is well beyond chance.
    """
    choices, rest = _standardised(columns, inputs)
    rows, misses = len(targets), targets - targets.mean()
    is_number = np.array([choice.slot is None for choice in choices])
    promise = _BEYOND_CHANCE * relevance[[choice.column for choice in choices]]
    bends = np.abs(rest) - np.abs(rest).mean(axis=1, keepdims=True)
    bends /= np.maximum(bends.std(axis=1, keepdims=True), 1e-3)
    chosen: list[int] = []
    for _ in range(min(MOST_TERMS, len(choices), max(rows // _ROWS_A_TERM, 1))):
        sizes, chance = np.einsum("ij,ij->i", rest, rest), np.square(misses).mean()
        # A term that those before it nearly add up to would only get a wild weight.
        is_new = sizes > 1e-6 * rows
        slopes = np.einsum("ij,j", rest, misses) ** 2 / np.where(is_new, sizes, 1)
        bent = np.einsum("ij,j", bends, misses) ** 2 / rows - _BEYOND_CHANCE * chance
        gains = is_new * (slopes + is_number * (np.maximum(bent, 0) + chance * promise))
        best = int(_rounded(gains).argmax())
        if gains[best] <= chance + 1e-9:
            break
        chosen.append(best)
        direction = rest[best] / np.sqrt(sizes[best])
        misses = misses - direction * (direction * misses).sum()
        rest -= np.outer(np.einsum("ij,j", rest, direction), direction)
    return tuple(choices[at] for at in sorted(chosen)), misses.round(9)


def _standardised(columns: Sequence[Column], inputs: Words) -> tuple[list[TermChoice], Reals]:
    """Each possible term that varies, and its values as [term, row]."""
    choices, values = [], []
    for choice in _candidates(columns, inputs):
        term = choice.term(columns)
        read = np.interp(inputs[:, term.input] / GRID_STEPS, term.places, term.values)
        if width := np.ptp(read):
            shares = (read - read[0]) / width
            centre, scale = float(read[0] + width * shares.mean()), float(width * shares.std())
            choices.append(choice.model_copy(update={"centre": centre, "scale": scale}))
            values.append((read - centre) / scale)
    return choices, np.reshape(values, (len(values), len(inputs)))


def _candidates(columns: Sequence[Column], inputs: Words) -> Iterator[TermChoice]:
    for position, column in enumerate(columns):
        slots = [0] * column.gaps
        if isinstance(column, NumericColumn):
            yield TermChoice(column=position)
        else:
            counts = np.bincount(
                np.searchsorted(column.all_slots(), inputs[:, position] / GRID_STEPS)
            )
            slots = np.argsort(-counts, kind="stable")[:_COMMONEST_CATEGORIES].tolist()
        yield from (TermChoice(column=position, slot=slot) for slot in slots)


def _neighbours_noise(inputs: Words, targets: Reals, relevance: Reals) -> float:
    """Two rows that are alike differ by √2 times the noise, however the target curves."""
    if len(inputs) < 2:
        return 0.0
    # Sums of small whole numbers are exact in any order, so threads cannot change the result.
    ranks = np.stack([np.searchsorted(np.sort(column), column) for column in inputs.T], axis=1)
    places = np.round(ranks * relevance)
    distances = (places**2).sum(axis=1) - 2 * places[:_NOISE_ROWS] @ places.T
    np.fill_diagonal(distances, np.inf)
    return float(np.abs(targets[:_NOISE_ROWS] - targets[distances.argmin(axis=1)]).mean() / 2**0.5)


def _rounded(values: Reals) -> Reals:
    """To four digits, which read well and leave no tie to the order of a sum."""
    return np.array([float(f"{value:.4g}") for value in values.tolist()])
