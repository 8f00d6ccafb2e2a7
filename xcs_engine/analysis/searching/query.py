"""The search language: terms separated by spaces, all of which must hold."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from xcs_engine.analysis.classifying.kinds import UNKNOWN
from xcs_engine.analysis.conditions import Floats, Mask, Ternary
from xcs_engine.analysis.rules import Rules
from xcs_engine.encoding import Words, pack_bits
from xcs_engine.errors import refusal, suggest

MAX_TERMS = 32

_OPERATORS: dict[str, Callable[[Any, Any], Mask]] = {
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_COMPARISON = re.compile(r"(\w*)([<>=!]+)(.*)")
_GROUPED_DIGITS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")  # as the table writes 1,000
_SPACED_OPERATOR = re.compile(r"\s*([<>=!]+)\s*")


def select(rules: Rules, query: str) -> Mask:
    """The rules that pass `query`. A bad term raises a ValidationError that quotes it."""
    terms = _SPACED_OPERATOR.sub(r"\1", " ".join(query.split())).split()
    if len(terms) > MAX_TERMS:
        raise refusal("q", f"A search has at most {MAX_TERMS} terms", query)
    passing = np.ones(len(rules), np.bool_)
    for term in terms:
        try:
            holds = _test(rules, term.removeprefix("-"))
        except ValueError as error:
            raise refusal("q", f"In {term!r:.80}: {error}", query) from None
        passing &= ~holds if term.startswith("-") else holds
    return passing


def _test(rules: Rules, term: str) -> Mask:
    if comparison := _COMPARISON.fullmatch(term):
        return _compare(rules, *comparison.groups())
    keyword, colon, argument = term.partition(":")
    if not colon:
        return _fit_pattern(rules, term)
    if keyword.lower() not in _KEYWORDS:
        raise ValueError(f"Unknown keyword. {suggest(keyword, _KEYWORDS)}")
    return _KEYWORDS[keyword.lower()](rules, argument)


def _compare(rules: Rules, name: str, sign: str, text: str) -> Mask:
    name = name.lower()
    if name == "condition" and sign in ("=", "=="):
        return _fit_pattern(rules, text)
    if name == "kind":
        return _of_kind(rules, sign, text.lower())
    if name not in (known := rules.number_columns):
        raise ValueError(f"No column of numbers has this name. {suggest(name, known)}")
    if sign not in _OPERATORS:
        raise ValueError(f"Compare with one of {' '.join(_OPERATORS)}")
    if name == "generality":
        return _OPERATORS[sign](*_in_typed_units(rules.column(name), text))
    names = (rules.info.action_names or []) if name == "action" else []
    return _OPERATORS[sign](rules.column(name), _number(text, names))


def _of_kind(rules: Rules, sign: str, kind: str) -> Mask:
    if not rules.kinds:
        raise ValueError(UNKNOWN)
    if kind not in rules.kinds:
        raise ValueError(f"The kinds here are {', '.join(rules.kinds)}")
    if sign not in ("=", "==", "!="):
        raise ValueError("Compare a kind with = or !=")
    return _OPERATORS[sign](rules.kinds[kind], True)


def _in_typed_units(shares: Floats, text: str) -> tuple[Floats, float]:
    """`50%` or `50` is a percentage, met by the shares that read so. Up to 1, it is a share."""
    digits = text.removesuffix("%")
    number = _number(digits, [])
    if digits == text and number <= 1:
        return shares, number
    scale = 10 ** min(len(digits.partition(".")[2]), 9)
    return np.floor(100 * shares * scale + 0.5) / scale, number


def _number(text: str, action_names: list[str]) -> float:
    # Names come first, since a table's classes may be called 1, 2 and 3.
    folded = ["_".join(name.casefold().split()) for name in action_names]
    if text.casefold() in folded:
        return folded.index(text.casefold())
    try:
        number = float(text.replace(",", "") if _GROUPED_DIGITS.fullmatch(text) else text)
    except ValueError:
        number = math.nan
    if math.isnan(number):
        alternatives = f", or one of {', '.join(folded):.200}" if folded else ""
        raise ValueError(f"The comparison should end in a number{alternatives}")
    return number


def _fit_pattern(rules: Rules, pattern: str) -> Mask:
    if not isinstance(rules.conditions, Ternary):
        # Intervals have no symbols, so a bare word is looked for in their wording.
        sought = pattern.casefold()
        return np.array([sought in wording.casefold() for wording in rules.wording], np.bool_)
    pattern = pattern.removeprefix("[").removesuffix("]")  # as exported files write them
    if not pattern or pattern.strip("01#*"):
        raise ValueError(
            "A term is a pattern of 0, 1, # and *, a comparison such as numerosity>=5, or "
            f"begins with one of {' '.join(f'{keyword}:' for keyword in _KEYWORDS)}"
        )
    pattern = _padded(rules, pattern, "*")
    asked = pack_bits([symbol != "*" for symbol in pattern])
    wanted = rules.conditions.read([pattern.replace("*", "#")])[0]
    fits = np.ones(len(rules), np.bool_)
    for word in np.flatnonzero(asked):
        differences = rules.population.conditions[:, word] ^ wanted[word]
        fits &= (differences[:, 0] | differences[:, 1]) & asked[word] == 0
    return fits


def _padded(rules: Rules, pattern: str, filler: str) -> str:
    length = rules.info.input_length
    if len(pattern) > length:
        raise ValueError(f"This has {len(pattern)} symbols, but conditions here have {length}")
    return pattern.ljust(length, filler)


def _matches(rules: Rules, text: str) -> Mask:
    situation = rules.spec.environment.wording().parse_input(text)
    return rules.conditions.matches(rules.population.conditions, situation)


def _position(rules: Rules, reference: str) -> int:
    if not re.fullmatch(r"@[0-9]{1,18}", reference):
        raise ValueError("Name a rule by its id, such as @12")
    try:
        return rules.position(int(reference[1:]))
    except KeyError:
        raise ValueError("The population has no rule with this id") from None


def _condition(rules: Rules, text: str) -> Words:
    if text.startswith("@") or not isinstance(rules.conditions, Ternary):
        return np.asarray(rules.population.conditions[_position(rules, text)])
    if not text or text.strip("01#"):
        raise ValueError("Give a condition of 0, 1 and #, or a rule's id such as @12")
    return np.asarray(rules.conditions.read([_padded(rules, text, "#")])[0])


def _strictly_covers(rules: Rules, general: Words, specific: Words) -> Mask:
    return rules.conditions.covers(general, specific) & ~rules.conditions.covers(specific, general)


def _more_general(rules: Rules, text: str) -> Mask:
    return _strictly_covers(rules, rules.population.conditions, _condition(rules, text))


def _more_specific(rules: Rules, text: str) -> Mask:
    return _strictly_covers(rules, _condition(rules, text), rules.population.conditions)


def _subsumes(rules: Rules, reference: str) -> Mask:
    actions = rules.population.action
    same_action = actions == actions[_position(rules, reference)]
    qualified = rules.accurate & rules.experienced
    return np.asarray(same_action & qualified & _more_general(rules, reference))


def _subsumed_by(rules: Rules, reference: str) -> Mask:
    actions, subsumer = rules.population.action, _position(rules, reference)
    qualified = rules.accurate[subsumer] & rules.experienced[subsumer]
    return np.asarray((actions == actions[subsumer]) & qualified & _more_specific(rules, reference))


def _is(rules: Rules, quality: str) -> Mask:
    qualities = ("accurate", "experienced", "optimal")
    if quality.lower() not in qualities:
        raise ValueError(f"Unknown filter. {suggest(quality, qualities)}")
    mask: Mask | None = getattr(rules, quality.lower())
    if mask is None:
        raise ValueError("[O] is not known for this environment")
    return mask


_KEYWORDS: dict[str, Callable[[Rules, str], Mask]] = {
    "matches": _matches,
    "general": _more_general,
    "specific": _more_specific,
    "subsumes": _subsumes,
    "subsumed_by": _subsumed_by,
    "is": _is,
}
