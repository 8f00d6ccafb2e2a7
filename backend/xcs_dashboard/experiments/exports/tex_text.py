"""Any text as LaTeX that compiles with no package, and runs none of it as a command."""

import re
import unicodedata

from xcs_dashboard.experiments.exports.lettering import printable

UNICODE_LETTER = (
    r"\providecommand{\unicodeletter}[2]"
    r'{\ifdefined\Umathcode\iffontchar\font"#1 #2\else[U+#1]\fi\else[U+#1]\fi}'
)
"""Sets a letter where the engine and its font can, and otherwise gives the letter's number."""
LONGEST_UNBROKEN, PIECE = 16, 6

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi "
    "Omega"
)
_SYMBOLS = "infty times div pm leq geq neq approx cdot rightarrow leftarrow epsilon phi"
_IN_MATHS = zip(
    "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ∞×÷±≤≥≠≈·→←ϵϕ", f"{_GREEK} {_SYMBOLS}".split(), strict=True
)
_LETTERS = zip("ßæÆœŒøØłŁ", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L"], strict=True)
_SPELLINGS = (
    {letter: rf"\{letter}" for letter in "#$%&_{}"}
    | {letter: f"${letter}$" for letter in "<>|"}
    | {letter: rf"$\{name}$" for letter, name in _IN_MATHS}
    | {letter: rf"\{name}{{}}" for letter, name in _LETTERS}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο‘’", "ABEZHIKMNOPTXo`'", strict=True))  # noqa: RUF001
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\`{}",
        '"': r"\texttt{\char34}",
        "–": r"\textendash{}",
        "—": r"\textemdash{}",
        "−": "$-$",
        "“": "{``}",
        "”": "{''}",
    }
)
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvc", strict=True))
_SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}


def tex(text: str) -> str:
    r"""
    >>> print(tex("ε₀ & 5% café"))
    $\varepsilon$\textsubscript{0} \& 5\% caf\'{e}
    """
    words = unicodedata.normalize("NFC", printable(text)).split()
    return re.sub("-(?=-)", "-{}", " ".join(map(_word, words)))  # Two would join into a dash.


def _word(word: str) -> str:
    """A long word may be broken every few letters, since LaTeX hyphenates only plain ones."""
    spelt = list(map(_letter, word))
    if any(r"\unicodeletter" in each for each in spelt):
        return r"\allowbreak{}".join(spelt)
    size = PIECE if max(map(len, word.split("-"))) > LONGEST_UNBROKEN else len(word)
    return r"\allowbreak{}".join("".join(spelt[at : at + size]) for at in range(0, len(word), size))


def _letter(letter: str) -> str:
    if letter in _SPELLINGS or letter.isascii():
        return _SPELLINGS.get(letter, letter)
    parts = unicodedata.normalize("NFD", letter)
    base, marks = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and marks in _ACCENTS:
        return rf"\{_ACCENTS[marks]}{{{base}}}"
    kind = unicodedata.decomposition(letter).partition(" ")[0]
    if kind in (*_SCRIPTS, "<compat>"):
        plain = "".join(map(_letter, unicodedata.normalize("NFKC", letter)))
        return f"{_SCRIPTS.get(kind, '')}{{{plain}}}"
    return rf"\unicodeletter{{{ord(letter):04X}}}{{{letter}}}"
