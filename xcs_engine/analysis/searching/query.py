"""The search language: terms separated by spaces, all of which must hold."""

import re
from collections.abc import Callable

import numpy as np

from xcs_engine.analysis.conditions import Mask, Ternary
from xcs_engine.analysis.rules import Rules
from xcs_engine.analysis.searching.by_column import compare
from xcs_engine.analysis.searching.by_input import Inputs
from xcs_engine.analysis.searching.terms import split_terms
from xcs_engine.encoding import Words, pack_bits
from xcs_engine.errors import refusal, suggest

MAX_TERMS = 32

_COMPARISON = re.compile(r"(\w*)([<>=!]+)(.*)")


def select(rules: Rules, query: str) -> Mask:
    """The rules that pass `query`. A bad term raises a ValidationError that quotes it."""
    inputs = Inputs(rules)
    terms = split_terms(query, [*inputs.names, *(rules.info.action_names or [])])
    if len(terms) > MAX_TERMS:
        raise refusal("q", f"A search has at most {MAX_TERMS} terms", query)
    passing = np.ones(len(rules), np.bool_)
    for term in terms:
        try:
            passing &= _test_either_way(rules, inputs, term)
        except ValueError as error:
            raise refusal("q", f"In {term!r:.80}: {error}", query) from None
    return passing


def _test_either_way(rules: Rules, inputs: Inputs, term: str) -> Mask:
    if between := inputs.parse_range(term):  # whose minus belongs to a number
        return inputs.meet(between)
    holds = _test(rules, inputs, term.removeprefix("-"))
    return ~holds if term.startswith("-") else holds


def _test(rules: Rules, inputs: Inputs, term: str) -> Mask:
    if demands := inputs.parse_comparison(term):
        return inputs.meet(demands)
    if comparison := _COMPARISON.fullmatch(term):
        name, sign, text = comparison[1].lower(), comparison[2], comparison[3].strip('"')
        if name == "condition" and sign in ("=", "=="):
            return _fit_pattern(rules, text)
        return compare(rules, name, sign, text, inputs.names)
    if term.startswith('"'):
        return _fit_pattern(rules, term.strip('"'))
    keyword, colon, argument = term.partition(":")
    if not colon:
        return _fit_pattern(rules, term)
    if keyword.lower() not in _KEYWORDS:
        raise ValueError(f"Unknown keyword. {suggest(keyword, _KEYWORDS)}")
    return _KEYWORDS[keyword.lower()](rules, argument)


def _fit_pattern(rules: Rules, pattern: str) -> Mask:
    if not isinstance(rules.conditions, Ternary):
        # Intervals have no symbols, so a bare word is looked for in their wording.
        sought = _spaced(pattern)
        return np.array([sought in _spaced(wording) for wording in rules.wording], np.bool_)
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


def _spaced(text: str) -> str:
    return text.casefold().replace("_", " ")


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


def _alike(rules: Rules, reference: str) -> Mask:
    return np.asarray(rules.likeness == rules.likeness[_position(rules, reference)])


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
    "alike": _alike,
    "is": _is,
}
