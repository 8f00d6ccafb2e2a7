"""Terms about one of a rule's own columns, such as `numerosity>=5` or `action=NE`."""

import math
import re

import numpy as np

from xcs_engine.analysis.classifying.kinds import UNKNOWN
from xcs_engine.analysis.conditions import Floats, Mask
from xcs_engine.analysis.rules import Rules
from xcs_engine.analysis.searching.terms import OPERATORS, SIGN, plain
from xcs_engine.errors import suggest

_EQUALITIES = ("=", "==", "!=")
_GROUPED_DIGITS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")  # as the table writes 1,000


def compare(rules: Rules, name: str, sign: str, text: str, other_names: list[str]) -> Mask:
    """`other_names` are what else an unknown name may have been meant for."""
    if name == "kind":
        return _of_kind(rules, sign, text.lower())
    if name not in rules.number_columns:
        known = [*rules.number_columns, *other_names]
        raise ValueError(f"No column of numbers has this name. {suggest(name, known)}")
    names = (rules.info.action_names or []) if name == "action" else []
    # A class such as >50K begins with a sign of its own.
    if (first := SIGN.match(sign)) and _named(sign[first.end() :] + text, names) is not None:
        sign, text = first[0], sign[first.end() :] + text
    if sign not in OPERATORS:
        raise ValueError(f"Compare with one of {' '.join(OPERATORS)}")
    if name == "generality":
        return OPERATORS[sign](*_in_typed_units(rules.column(name), text))
    if sign in _EQUALITIES and _named(text, names) is None:
        # With a register, an action reads `SE/01`, and the move alone stands for all its writes.
        moves = [each.partition("/")[0] for each in names]
        if (first_write := _named(text, moves)) is not None:
            return OPERATORS[sign](np.array(moves)[rules.population.action], moves[first_write])
    return OPERATORS[sign](rules.column(name), _number(text, names))


def _of_kind(rules: Rules, sign: str, kind: str) -> Mask:
    if not rules.kinds:
        raise ValueError(UNKNOWN)
    if kind not in rules.kinds:
        raise ValueError(f"The kinds here are {', '.join(rules.kinds)}")
    if sign not in _EQUALITIES:
        raise ValueError("Compare a kind with = or !=")
    return OPERATORS[sign](rules.kinds[kind], True)


def _in_typed_units(shares: Floats, text: str) -> tuple[Floats, float]:
    """`50%` or `50` is a percentage, met by the shares that read so. Up to 1, it is a share."""
    digits = text.removesuffix("%")
    number = _number(digits, [])
    if digits == text and number <= 1:
        return shares, number
    scale = 10 ** min(len(digits.partition(".")[2]), 9)
    return np.floor(100 * shares * scale + 0.5) / scale, number


def _named(text: str, names: list[str]) -> int | None:
    """The name that is spelt so, or else the first that differs only in case."""
    for fold in (plain, lambda name: plain(name).casefold()):
        if fold(text) in (folded := list(map(fold, names))):
            return folded.index(fold(text))
    return None


def _number(text: str, action_names: list[str]) -> float:
    # Names come first, since a table's classes may be called 1, 2 and 3.
    if (action := _named(text, action_names)) is not None:
        return action
    try:
        number = float(text.replace(",", "") if _GROUPED_DIGITS.fullmatch(text) else text)
    except ValueError:
        number = math.nan
    if math.isnan(number):
        alternatives = f", or one of {', '.join(action_names):.200}" if action_names else ""
        raise ValueError(f"The comparison should end in a number{alternatives}")
    return number
