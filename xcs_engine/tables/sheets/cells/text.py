"""Columns of text, and the texts that stand for a missing value."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "#NV", "NaN", "nan", "NULL", "null"})
# A dash is a gap among numbers, but among categories it is often the opposite of "+".
MISSING_NUMBER = MISSING | {"-", "–", "—", "."}
FORMULA_ERROR = re.compile(r"#[A-Z/0]{3,9}[!?]|(Err|Fehler):\d{3}")

# Few enough that a block's cells stay in the processor's cache while they are read or written.
BLOCK_ROWS = 64
_SAMPLED_BLOCKS = 80
BETWEEN = "\0"


class Cells:
    """A column's texts, with each block of rows joined into one string.

    That takes a seventh of the memory of a string for each, and a search passes whole blocks by.
    """

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self.blocks: list[str] = []
        self._rows = 0
        rest = iter(texts)
        while block := list(islice(rest, BLOCK_ROWS)):
            self.add_block([text.replace(BETWEEN, "\ufffd") for text in block])

    def add_block(self, texts: list[str]) -> None:
        """No text may hold a NUL, and only the last block may have fewer than `BLOCK_ROWS`."""
        self.blocks.append(BETWEEN.join(texts))
        self._rows += len(texts)

    def joined(self) -> str:
        return BETWEEN.join(self.blocks)

    def __len__(self) -> int:
        return self._rows

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split(BETWEEN) for block in self.blocks)

    def __getitem__(self, row: int | np.integer) -> str:
        return self.blocks[row // BLOCK_ROWS].split(BETWEEN)[row % BLOCK_ROWS]

    def holding(self, *marks: str) -> Iterator[tuple[int, str]]:
        """The row and the text of each cell that has one of these in it."""
        for number, block in enumerate(self.blocks):
            if found := [mark for mark in marks if mark in block]:
                for row, text in enumerate(block.split(BETWEEN), number * BLOCK_ROWS):
                    if any(map(text.__contains__, found)):
                        yield row, text

    def sample(self, size: int = 200) -> list[str]:
        """Some of the cells that are no gaps, from all over the column."""
        blocks = [block for block in self.blocks if block.strip(BETWEEN)]
        spread = BETWEEN.join(blocks[:: len(blocks) // _SAMPLED_BLOCKS + 1])
        filled = list(filter(None, spread.split(BETWEEN)))
        texts = filled[:: len(filled) // size + 1]
        return [text for text in texts if not is_gap(text, MISSING_NUMBER)]

    def distinct(self) -> tuple[list[str], NDArray[np.intp]]:
        """Each text once, and each cell's index among them."""
        texts = list(self)
        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        return list(places), np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))


def is_gap(text: str, gaps: frozenset[str] = MISSING) -> bool:
    return text in gaps or bool(FORMULA_ERROR.fullmatch(text))


def loosely(text: str) -> str:
    """Drop the differences that a reader overlooks."""
    return unicodedata.normalize("NFKC", text).casefold().strip()
