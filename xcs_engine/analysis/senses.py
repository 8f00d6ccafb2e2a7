"""What a woods condition asks of the eight cells around the animat."""

from functools import cache

from xcs_engine.environments.woods.grid import BLANK, DIRECTIONS, FOOD, SENSOR_CODES

_KINDS = {"blank": BLANK, "rock": "OQ", "food": FOOD}


def read_sensors(condition: str) -> list[str]:
    """The map symbols that each sensor accepts."""
    width = len(condition) // len(DIRECTIONS)
    return [_accepted(condition[at : at + width]) for at in range(0, len(condition), width)]


@cache
def _accepted(pattern: str) -> str:
    return "".join(
        symbol
        for symbol, code in SENSOR_CODES.items()
        if all(wanted in ("#", str(bit)) for wanted, bit in zip(pattern, code, strict=False))
    )


def word_sensor(accepted: str) -> str | None:
    """Such as "rock O or food". None if the sensor accepts every cell."""
    if len(accepted) == len(SENSOR_CODES):
        return None
    if len(accepted) == 3 and BLANK in accepted and set(accepted) & set(FOOD):
        return "neither " + " nor ".join(s for s in SENSOR_CODES if s not in accepted)
    words = []
    for kind, symbols in _KINDS.items():
        present = [symbol for symbol in symbols if symbol in accepted]
        if present:
            words.append(kind if len(present) == len(symbols) else f"{kind} {present[0]}")
    return " or ".join(words) or "something that no cell looks like"
