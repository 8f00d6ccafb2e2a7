"""Users' text in a figure: the fonts that have its letters, and its lines."""

from contextlib import suppress
from functools import lru_cache

from rich.console import Console
from rich.text import Text

USUAL_FONT = "DejaVu Sans"


def fonts_for(text: str) -> tuple[list[str], set[str]]:
    """The usual font and as few installed ones as it takes, and the letters that none has."""
    from matplotlib.font_manager import fontManager

    fonts, lacking = [USUAL_FONT], set(printable(text)) - _letters(USUAL_FONT)
    if lacking:
        _add_new_fonts()
    # Matplotlib's Last Resort font has a box for every letter.
    installed = {font.name for font in fontManager.ttflist if "Last Resort" not in font.name}
    for family in sorted(installed, key=lambda name: ("Sans" not in name, name)):
        if lacking and not lacking.isdisjoint(letters := _letters(family)):
            fonts.append(family)
            lacking -= letters
    return fonts, lacking


def _add_new_fonts() -> None:
    """Matplotlib lists the installed fonts once, and keeps that list on disk for good."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # It cannot draw every kind of font.
            fontManager.addfont(path)


@lru_cache(8)
def _letters(family: str) -> frozenset[str]:
    from matplotlib.font_manager import FontProperties, findfont, get_font

    return frozenset(map(chr, get_font(findfont(FontProperties(family=[family]))).get_charmap()))


def printable(text: str) -> str:
    """A control character would break an SVG's XML, and has no meaning in print."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def wrapped(text: str, width: int, unknown: set[str]) -> str:
    """All of the text, in lines of `width` Latin letters, with `unknown` ones by their numbers."""
    spelt = "".join(f"[U+{ord(it):04X}]" if it in unknown else it for it in printable(text))
    return "\n".join(line.plain.strip() for line in Text(spelt).wrap(Console(), width))
