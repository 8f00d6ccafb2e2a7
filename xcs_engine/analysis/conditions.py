"""What looking at conditions needs, for each type of condition, on whole arrays at once."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import (
    GRID_STEPS,
    Words,
    pack_bits,
    pack_ternary,
    row_bytes,
    unpack_bits,
    unpack_intervals,
    unpack_ternary,
)
from xcs_engine.environments.info import EnvironmentInfo

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]

# Each byte with its bits reversed and spread apart, so that two of them interleave in input order.
_SPREAD = np.array([int("0".join(f"{byte:08b}"[::-1]), 2) for byte in range(256)], np.uint16)


@dataclass(frozen=True)
class Conditions(ABC):
    """Conditions are [..., word, 2] arrays, as `xcs_engine.encoding` says."""

    length: int

    def covers(self, general: Words, specific: Words) -> Mask:
        """Whether `general` matches every input that `specific` does. The two broadcast."""
        # A word at a time, since NumPy is slow to reduce a short last axis.
        covered = self._covers_word(general[..., 0, :], specific[..., 0, :])
        for word in range(1, general.shape[-2]):
            covered &= self._covers_word(general[..., word, :], specific[..., word, :])
        return covered

    def matches(self, conditions: Words, inputs: Words) -> Mask:
        return self.covers(conditions, self.only(inputs))

    @abstractmethod
    def _covers_word(self, general: Words, specific: Words) -> Mask: ...

    @abstractmethod
    def only(self, inputs: Words) -> Words:
        """The conditions that each match one of the inputs and nothing else."""

    @abstractmethod
    def volume(self, conditions: Words) -> Floats:
        """The share of all conceivable inputs that each condition matches."""

    @abstractmethod
    def demands(self, conditions: Words) -> NDArray[np.uint8] | Floats:
        """[rule, input, (low, high)]: how strongly, from 0 to 1, a low or high value is needed."""

    @abstractmethod
    def sort_keys(self, conditions: Words) -> NDArray[np.bytes_]: ...

    @abstractmethod
    def write(self, conditions: Words) -> list[str]:
        """Text from which `read` gives exactly these conditions."""

    @abstractmethod
    def read(self, texts: list[str]) -> Words:
        """Raises ValueError for text that is no condition."""


class Ternary(Conditions):
    def _covers_word(self, general: Words, specific: Words) -> Mask:
        open_or_other = ~specific[..., 0] | (general[..., 1] ^ specific[..., 1])
        return np.asarray(general[..., 0] & open_or_other == 0)

    def only(self, inputs: Words) -> Words:
        care = np.broadcast_to(pack_bits(np.ones(self.length)), inputs.shape)
        return np.stack([care, inputs], axis=-1)

    def volume(self, conditions: Words) -> Floats:
        return np.asarray(0.5 ** np.bitwise_count(conditions[..., 0]).sum(axis=-1))

    def demands(self, conditions: Words) -> NDArray[np.uint8]:
        care, value = conditions[..., 0], conditions[..., 1]
        return np.stack([unpack_bits(bits, self.length) for bits in (care ^ value, value)], -1)

    def sort_keys(self, conditions: Words) -> NDArray[np.bytes_]:
        """In the order of the text: # before 0 before 1, from the first input on."""
        care, value = (
            np.ascontiguousarray(conditions[..., half]).view(np.uint8) for half in (0, 1)
        )
        return row_bytes((_SPREAD[care] << 1 | _SPREAD[value]).astype(">u2"))

    def write(self, conditions: Words) -> list[str]:
        return unpack_ternary(conditions, self.length)

    def read(self, texts: list[str]) -> Words:
        return pack_ternary(texts, self.length)


class Intervals(Conditions):
    def _covers_word(self, general: Words, specific: Words) -> Mask:
        lower_is_within = general[..., 0] <= specific[..., 0]
        return np.asarray(lower_is_within & (specific[..., 1] <= general[..., 1]))

    def only(self, inputs: Words) -> Words:
        return np.stack([inputs, inputs], axis=-1)

    def volume(self, conditions: Words) -> Floats:
        return np.asarray(np.diff(unpack_intervals(conditions))[..., 0].prod(axis=-1))

    def demands(self, conditions: Words) -> Floats:
        bounds = unpack_intervals(conditions)
        return np.stack([1 - bounds[..., 1], bounds[..., 0]], axis=-1)

    def sort_keys(self, conditions: Words) -> NDArray[np.bytes_]:
        return row_bytes(conditions.astype(">u4"))

    def write(self, conditions: Words) -> list[str]:
        return [" ".join(f"{low}..{high}" for low, high in rule) for rule in conditions.tolist()]

    def read(self, texts: list[str]) -> Words:
        try:
            pairs = [[list(map(int, pair.split(".."))) for pair in text.split()] for text in texts]
            conditions = np.array(pairs, np.uint32).reshape(len(texts), self.length, 2)
        except (ValueError, OverflowError):
            raise ValueError(
                f"Bounds should be {self.length} ranges such as 0..{GRID_STEPS - 1}"
            ) from None
        if (conditions[..., 0] > conditions[..., 1]).any():
            raise ValueError("A range should not begin above its end")
        return conditions


def conditions_of(info: EnvironmentInfo) -> Conditions:
    return (Ternary if info.conditions == "ternary" else Intervals)(info.input_length)
