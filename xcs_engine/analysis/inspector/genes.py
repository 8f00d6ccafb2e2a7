"""One condition, read input by input."""

from collections.abc import Sequence

import numpy as np

from xcs_engine.analysis.inspector.notation import write_number
from xcs_engine.encoding import Words, unpack_intervals, unpack_ternary
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.state.population import Population

_MAX_LISTED = 6
# The page spells a shorter condition out, and numbers none of its bits.
_MAX_SPELT = 40


def symbols_of(info: EnvironmentInfo, condition: Words) -> str:
    return unpack_ternary(condition[None], info.input_length)[0]


def within_part(info: EnvironmentInfo, place: int) -> str:
    """Such as " (data bit 76)", where a rule's picture gives the bit another number."""
    if info.input_length > _MAX_SPELT:
        for part in info.input_groups:
            if 0 < part.start <= place < part.start + part.length:
                return f" ({part.name} bit {place - part.start})"
    return ""


def list_some(items: Sequence[str]) -> str:
    if len(items) > _MAX_LISTED:
        items = [*items[: _MAX_LISTED - 1], f"and {len(items) - _MAX_LISTED + 1:,} more"]
    return "; ".join(items)


def list_changes(
    info: EnvironmentInfo, before: Population, after: Population, row: int
) -> list[str]:
    """What differs between two versions of a rule, such as "c_3: # → 1"."""
    old, new = before.conditions[row], after.conditions[row]
    if info.conditions == "interval":
        changes = [
            f"{('low', 'high')[end]}_{place}: "
            + " → ".join(write_number(unpack_intervals(side)[place, end]) for side in (old, new))
            for place, end in np.argwhere(old != new)
        ]
    else:
        pairs = enumerate(zip(symbols_of(info, old), symbols_of(info, new), strict=True))
        changes = [
            f"c_{place}{within_part(info, place)}: {was} → {now}"
            for place, (was, now) in pairs
            if was != now
        ]
    if before.action[row] != after.action[row]:
        changes.append(f"a: {before.action[row]} → {after.action[row]}")
    return changes
