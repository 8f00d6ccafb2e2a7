"""Works a line's numbers out as a reader would, from the text that is shown."""

import math
import re

_SIGNS = {"−": "-", "·": "*", "≤": "<=", "≥": ">=", " = ": "==", "^": "**", "{": "(", "}": ")"}
_SIGNS[";"] = " and"


def _choose(among, drawn):
    return math.comb(round(among), round(drawn))


def calculate(text):
    text = re.sub(r"(?<=\d),(?=\d)", "", text)
    text = re.sub(r"×10\^\{(.+?)\}", r"e\1", text)
    text = re.sub(r"\|(.+?)\|", r"abs(\1)", text)
    text = re.sub(r"⌊(.+?)⌋", r"floor(\1)", text)
    for sign, python in _SIGNS.items():
        text = text.replace(sign, python)
    return eval(text, {"e": math.e, "ln": math.log, "floor": math.floor, "C": _choose})
