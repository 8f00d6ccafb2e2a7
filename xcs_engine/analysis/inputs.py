"""One input of a task, between text and its packed form."""

import numpy as np

from xcs_engine.encoding import GRID_STEPS, Words, pack_bits, pack_reals, unpack_bits
from xcs_engine.environments import Environment
from xcs_engine.environments.table import Table


def read_input(environment: Environment, text: str) -> Words:
    """Read bits, or values between commas. A table's values are in its own units."""
    length = (info := environment.info()).input_length
    if info.conditions == "ternary":
        if len(text) != length or text.strip("01"):
            raise ValueError(f"An input here is {length} bits, each 0 or 1")
        return pack_bits([bit == "1" for bit in text])
    values = text.split(",")
    if len(values) != length:
        raise ValueError(f"An input here is {length} values, separated by commas")
    if isinstance(environment, Table):
        return _read_row(environment, values)
    try:
        reals = [float(value) for value in values]
    except ValueError:
        reals = [np.nan]
    if not all(0 <= real <= 1 for real in reals):
        raise ValueError("Each value should be a number from 0 to 1")
    return pack_reals(reals)


def _read_row(table: Table, values: list[str]) -> Words:
    # The table readers are slow to import.
    from xcs_engine.sheets.sheet import Sheet
    from xcs_engine.sheets.values import encode_column

    cells = {}
    for column, value in zip(table.columns, values, strict=True):
        # A search term cannot hold a space, so an underscore stands for one.
        spelt = {name.replace(" ", "_"): name for name in getattr(column, "categories", ())}
        cells[column.name] = np.array([spelt.get(value, value)], np.dtypes.StringDType())
    row = Sheet(columns=cells, lines=np.array([1]), decimal=".", notes=[])
    return pack_reals([encode_column(row, column)[0] for column in table.columns])


def word_input(environment: Environment, situation: Words) -> str:
    info = environment.info()
    if info.conditions == "ternary":
        return "".join(map(str, unpack_bits(situation, info.input_length)))
    if isinstance(environment, Table):
        return environment.read_input(situation)
    return ", ".join(f"x{at} = {word / GRID_STEPS:.3f}" for at, word in enumerate(situation))
