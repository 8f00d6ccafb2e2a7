"""The published maps."""

from typing import Literal

MapName = Literal["woods2", "woods1", "maze4", "maze5", "maze6", "woods14"]

MAPS: dict[MapName, tuple[str, ...]] = {
    "woods2": (
        "..............................",
        ".QQF..QQF..OQF..QQG..OQG..OQF.",
        ".OOO..QOO..OQO..OOQ..QQO..QQQ.",
        ".OOQ..OQQ..OQQ..QQO..OOO..QQO.",
        "..............................",
        "..............................",
        ".QOF..QOG..QOF..OOF..OOG..QOG.",
        ".QQO..QOO..OOO..OQO..QQO..QOO.",
        ".QQQ..OOO..OQO..QOQ..QOQ..OQO.",
        "..............................",
        "..............................",
        ".QOG..QOF..OOG..OQF..OOG..OOF.",
        ".OOQ..OQQ..QQO..OQQ..QQO..OQQ.",
        ".QQO..OOO..OQO..OOQ..OQQ..QQQ.",
        "..............................",
    ),
    "woods1": (
        ".....",
        ".....",
        "OOF..",
        "OOO..",
        "OOO..",
    ),
    "maze4": (
        "OOOOOOOO",
        "O..O..FO",
        "OO..O..O",
        "OO.O..OO",
        "O......O",
        "OO.O...O",
        "O....O.O",
        "OOOOOOOO",
    ),
    "maze5": (
        "OOOOOOOOO",
        "O......FO",
        "O..O.OO.O",
        "O.O.....O",
        "O...OO..O",
        "O.O.O..OO",
        "O.O..O..O",
        "O.....O.O",
        "OOOOOOOOO",
    ),
    "maze6": (
        "OOOOOOOOO",
        "O.....OFO",
        "O..O.OO.O",
        "O.O.....O",
        "O...OO..O",
        "O.O.O..OO",
        "O.O.....O",
        "O.....O.O",
        "OOOOOOOOO",
    ),
    "woods14": (
        "OOOOOOOOOOOOO",
        "OO...OOOO.OO.",
        "O.OOO.OO.O.O.",
        "O.OOO.O.OOO.O",
        "OFOOO.OO.OOOO",
        "OOOOOO..OOOOO",
    ),
}
