"""A formula is written once, as a Python expression, and is then both computed and typeset.

What a reader sees is therefore what gave the result. In the typeset text, `x_i` is a subscript,
`x^{n}` a power and `{a}/{b}` a fraction.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np


def _chance_to_miss(chosen: Any, among: float, drawn: float) -> Any:
    """C(among - chosen, drawn) / C(among, drawn), as a product that cannot overflow."""
    left = np.arange(among, 0, -1)
    chances = np.append(1, np.cumprod(np.maximum(left - drawn, 0) / left))
    return chances[np.asarray(chosen, np.intp)]


# Each operator's function, its text, and how tightly it holds its left and its right side.
_LOOSE, _PRODUCT, _POWER, _ATOM = range(4)
_OPERATORS: dict[type[ast.AST], tuple[Callable[..., Any], str, int, int]] = {
    ast.Add: (operator.add, "{} + {}", _LOOSE, _LOOSE),
    ast.Sub: (operator.sub, "{} − {}", _LOOSE, _PRODUCT),
    ast.Mult: (operator.mul, "{} · {}", _PRODUCT, _PRODUCT),
    ast.Div: (np.divide, "{{{}}}/{{{}}}", _LOOSE, _LOOSE),
    ast.Pow: (np.float_power, "{}^{{{}}}", _ATOM, _LOOSE),
}
_BINDING = {ast.Mult: _PRODUCT, ast.Div: _POWER, ast.Pow: _POWER}
_COMPARISONS: dict[type[ast.AST], tuple[Callable[..., Any], str]] = {
    ast.Lt: (operator.lt, "<"),
    ast.LtE: (operator.le, "≤"),
    ast.Gt: (operator.gt, ">"),
    ast.GtE: (operator.ge, "≥"),
    ast.Eq: (operator.eq, "="),
}
_FUNCTIONS: dict[str, tuple[Callable[..., Any], str]] = {
    "abs": (np.abs, "|{}|"),
    "floor": (np.floor, "⌊{}⌋"),
    "max": (np.maximum, "max({}, {})"),
    "min": (np.minimum, "min({}, {})"),
    "ln": (np.log, "ln({})"),
    "exp": (np.exp, "e^{{{}}}"),
    "miss": (_chance_to_miss, "{{C({1} − {0}, {2})}}/{{C({1}, {2})}}"),
}
# A negative number straight after an operator, which needs brackets.
_SECOND_SIGN = re.compile(r"(?<=[+−·] )(−[\d,.]*\d(?:×10\^\{−?\d+\})?)")


@cache
def _parse(formula: str) -> ast.expr:
    return ast.parse(formula, mode="eval").body


def compute(formula: str, value_of: Callable[[str], Any]) -> Any:
    """Values may be arrays. A rule to which a formula does not apply may get NaN from it."""

    def visit(node: ast.expr) -> Any:
        match node:
            case ast.Name(name):
                return value_of(name)
            case ast.Constant(number):
                return number
            case ast.UnaryOp(ast.USub(), operand):
                return -visit(operand)
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)][0](visit(left), visit(right))
            case ast.Call(ast.Name(name), arguments):
                return _FUNCTIONS[name][0](*map(visit, arguments))
            case ast.Compare(first, ops, others):
                pairs = zip(ops, pairwise(map(visit, [first, *others])), strict=True)
                return np.all([_COMPARISONS[type(op)][0](*pair) for op, pair in pairs], axis=0)
        raise SyntaxError(formula)

    with np.errstate(all="ignore"):
        return visit(_parse(formula))


def typeset(formula: str, text_of: Callable[[str], str]) -> str:
    """`text_of` gives each name's symbol, or its value."""

    def visit(node: ast.expr, needed: int = _LOOSE) -> str:
        binding = _ATOM
        match node:
            case ast.Name(name):
                text = text_of(name)
                binding = _PRODUCT if "×" in text or text.startswith("−") else _ATOM
            case ast.Constant(int(number)):
                text = write_number(number)
            case ast.UnaryOp(ast.USub(), operand):
                text = f"−{visit(operand, _ATOM)}"
            case ast.BinOp(left, op, right):
                _, template, *holds = _OPERATORS[type(op)]
                text = template.format(*map(visit, (left, right), holds))
                binding = _BINDING.get(type(op), _LOOSE)
            case ast.Call(ast.Name(name), arguments):
                text = _FUNCTIONS[name][1].format(*map(visit, arguments))
            case ast.Compare(first, ops, others):
                signs = (_COMPARISONS[type(op)][1] for op in ops)
                text = visit(first) + "".join(map(" {} {}".format, signs, map(visit, others)))
            case _:
                raise SyntaxError(formula)
        return f"({text})" if binding < needed else text

    return _SECOND_SIGN.sub(r"(\1)", visit(_parse(formula)))


def rounded(value: float, digits: int) -> float:
    """To so many significant digits, but a count stays whole."""
    return float(round(value) if 10**digits <= abs(value) < 1e15 else f"{value:.{digits}g}")


def write_number(value: float, digits: int = 4) -> str:
    value = rounded(value, digits) + 0.0
    if value == 0 or 1e-4 <= abs(value) < 1e15:
        return f"{value:,.15g}".replace("-", "−")
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):.15g}×10^{{{int(exponent)}}}".replace("-", "−")
