"""Inputs and conditions between their readable and their packed forms.

An input is a row of 32-bit words, and a condition is a pair of words for each of them.

- Ternary: input bit i is bit i % 32 of word i // 32. A pair is (care, value), and value is 0
  wherever care is.
- Interval: a word is one real input in [0, 1), on a grid of 2**32 steps. A pair is (lower,
  upper), both included.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Words = NDArray[np.uint32]
Bits = NDArray[np.uint8]

WORD_BITS = 32
GRID_STEPS = 2**WORD_BITS


def words_for(bits: int) -> int:
    return -(-bits // WORD_BITS)


def pack_bits(bits: ArrayLike) -> Words:
    """Pack 0s and 1s along the last axis."""
    array = np.asarray(bits)
    padded = np.zeros((*array.shape[:-1], words_for(array.shape[-1]) * WORD_BITS), np.uint8)
    padded[..., : array.shape[-1]] = array
    return np.packbits(padded, axis=-1, bitorder="little").view(np.uint32)


def unpack_bits(words: Words, length: int) -> Bits:
    # Unpacking the flat array is several times faster than unpacking short rows.
    bits = np.unpackbits(words.ravel().view(np.uint8), bitorder="little")
    return bits.reshape(*words.shape[:-1], words.shape[-1] * WORD_BITS)[..., :length]


def pack_reals(values: ArrayLike) -> Words:
    """Put reals on the grid. Those outside [0, 1) go to its nearest end."""
    scaled = np.asarray(values, np.float64) * GRID_STEPS
    return np.ascontiguousarray(np.clip(scaled, 0, GRID_STEPS - 1), np.uint32)


def pack_inputs(inputs: ArrayLike, length: int, are_real: bool) -> Words:
    """Check and pack rows of numbers, or strings of bits."""
    rows = np.asarray(inputs)
    if rows.dtype.kind == "U" and rows.ndim == 1:
        # A short string is padded with code 0, which the check below refuses.
        codes = np.ascontiguousarray(rows).view(np.int32).reshape(len(rows), -1)
        rows = codes - ord("0")
    if rows.shape[1:] != (length,) or rows.dtype.kind not in "biuf":
        raise ValueError(f"Each input should be {length} {'numbers' if are_real else 'bits'}")
    if are_real:
        if np.isnan(rows).any():
            raise ValueError("An input should not hold NaN")
        return pack_reals(rows)
    if not ((rows == 0) | (rows == 1)).all():
        raise ValueError(f"Each input should be {length} bits, each 0 or 1")
    return pack_bits(rows)


def pack_ternary(conditions: Sequence[str], length: int) -> Words:
    """Pack strings such as `01#1##`."""
    for condition in conditions:
        if len(condition) != length or condition.strip("01#"):
            raise ValueError(f"A condition should be {length} of 0, 1 and #, not {condition!r:.80}")
    symbols = np.frombuffer("".join(conditions).encode(), np.uint8).reshape(-1, length)
    return np.stack([pack_bits(symbols != ord("#")), pack_bits(symbols == ord("1"))], axis=-1)


def unpack_ternary(conditions: Words, length: int) -> list[str]:
    care, value = (unpack_bits(conditions[..., half], length) for half in (0, 1))
    symbols = np.frombuffer(b"#01", np.uint8)[care + value]
    text = symbols.tobytes().decode()
    return [text[start : start + length] for start in range(0, len(text), length)]


def unpack_intervals(conditions: Words) -> NDArray[np.float64]:
    """Return [rule, input, (low, high)], where a rule matches low ≤ x < high."""
    return np.asarray((conditions + np.array([0.0, 1.0])) / GRID_STEPS)


def row_bytes(rows: NDArray[np.generic]) -> NDArray[np.bytes_]:
    """Each row as one string of bytes, which NumPy sorts and compares quickly."""
    width = math.prod(rows.shape[1:])
    flat = np.ascontiguousarray(rows).reshape(len(rows), width)
    return flat.view(f"S{width * rows.itemsize}")[:, 0]


def first_alike(rows: NDArray[np.generic]) -> NDArray[np.intp]:
    """For each row, the first one that is equal to it."""
    _, first, kind = np.unique(row_bytes(rows), return_index=True, return_inverse=True)
    return first[kind]
