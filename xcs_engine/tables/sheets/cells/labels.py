"""Labels as people type them, where `Yes`, `yes` and `yes.` are one, but `Aa` and `aa` are two."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from xcs_engine.tables.sheets.cells.numbers import parse_number
from xcs_engine.tables.sheets.cells.text import Cells, is_gap, loosely
from xcs_engine.tables.sheets.limits import MAX_CATEGORIES, MAX_NAME_LENGTH

FEW_CATEGORIES = 20
OTHER = "(any other)"

_GENOTYPE = re.compile(r"(([a-z])[/|]?\2\W?)+")
_CODE = re.compile(r"(?!YES$|NO$|TRUE$|FALSE$|[ACGT]{2}$)[A-Z]{2,6}")


@dataclass(frozen=True)
class Categories:
    names: list[str]
    codes: NDArray[np.intp]
    """Each row's index into `names`, or -1 where the value is missing."""
    loose: bool = False
    """Whether case, spaces and a final point were overlooked."""
    merged: dict[str, str] = field(default_factory=dict)
    """Each spelling that counts as another."""

    @property
    def rows(self) -> int:
        return len(self.codes)


def too_many_categories(count: int, rows: int) -> bool:
    """Whether values repeat so seldom that they must be names, IDs or measurements."""
    return count > min(MAX_CATEGORIES, max(FEW_CATEGORIES, rows // 2))


def read_labels(cells: Cells, *, verbatim: bool = False) -> Categories:
    """The names are in sorted order, each in its commonest spelling."""
    texts, codes = cells.distinct()
    # Among codes such as EU and APAC, NA is one too.
    others = [text for text in texts if not is_gap(text)] if "NA" in texts else []
    has_na = bool(others) and all(map(_CODE.fullmatch, others))
    spellings = [
        _tidy(text) if text and (verbatim or not is_gap(text) or (has_na and text == "NA")) else ""
        for text in texts
    ]
    counts: Counter[str] = Counter()
    for spelling, count in zip(spellings, np.bincount(codes).tolist(), strict=True):
        counts[spelling] += count
    del counts[""]
    if verbatim:
        return _coded(spellings, codes)
    keys = {spelling: _key(spelling) for spelling, _ in counts.most_common()}
    if len(set(keys.values())) == 1 < len(keys):  # so the spelling is all that tells them apart
        return _coded(spellings, codes)
    commonest = {key: spelling for spelling, key in reversed(keys.items())}
    merged = {spelling: commonest[key] for spelling, key in keys.items()}
    merged = {spelling: name for spelling, name in merged.items() if spelling != name}
    labels = _coded([merged.get(spelling, spelling) for spelling in spellings], codes)
    return replace(labels, loose=True, merged=merged)


def match_labels(cells: Cells, known: Sequence[str], loose: bool) -> Categories:
    """Spell new rows' labels as training did. One that training never saw stays as it is."""
    exact = set(known)
    by_key = {_key(name): name for name in known} if loose else {}

    def respell(text: str) -> str:
        name = _tidy(text)
        if name in exact:
            return name
        if is_gap(text):
            return ""
        return by_key.get(_key(name), OTHER if OTHER in exact else name)

    texts, codes = cells.distinct()
    return _coded([respell(text) for text in texts], codes)


def pool_rare(labels: Categories, rows: NDArray[np.intp]) -> Categories:
    """If these rows have too many labels, keep the commonest that repeat, and pool the rest."""
    counts = np.bincount(labels.codes[rows] + 1, minlength=len(labels.names) + 1)[1:]
    if not too_many_categories(int(np.count_nonzero(counts)), len(rows)):
        return labels
    commonest = np.argsort(-counts, kind="stable")[: MAX_CATEGORIES - 1]
    kept = set(commonest[counts[commonest] > 1].tolist())
    names = [name if code in kept else OTHER for code, name in enumerate(labels.names)]
    return replace(_coded([*names, ""], labels.codes), loose=labels.loose)


def _tidy(text: str) -> str:
    # One gap in a column of codes is enough for many programs to write 2 as 2.0.
    return re.sub(r"^(-?\d+)[.,]0$", r"\1", text)[:MAX_NAME_LENGTH]


def _key(name: str) -> str:
    """A space between two digits is kept, as `1 12` is not `11 2`, and so is a genotype's case."""
    bare = re.sub(r"(?<!\d) | (?!\d)|\.$", "", " ".join(name.split()))
    return bare if _GENOTYPE.fullmatch(bare.lower()) else loosely(bare)


def _coded(labels: list[str], codes: NDArray[np.intp]) -> Categories:
    """`codes` index `labels`, in which a missing one is empty."""
    names = sorted(set(labels) - {""}, key=_numbers_first)
    places = {name: code for code, name in enumerate(names)}
    return Categories(names, np.array([places.get(each, -1) for each in labels], np.intp)[codes])


def _numbers_first(text: str) -> tuple[float, str]:
    """Put 2 before 10."""
    number = parse_number(text, ".")
    return np.inf if number is None else number, text
