"""Trained runs that the tests only look at."""

import numpy as np
import pytest

from xcs_engine import Run
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets.options import TableOptions


def trained(environment, problems=None, data=None):
    run = Run({"environment": environment, "seed": 1}, data)
    run.advance(run.spec.problems if problems is None else problems)
    return run


@pytest.fixture(scope="session")
def mux():
    return trained({"kind": "multiplexer", "bits": 11}, 15_000)


@pytest.fixture(scope="session")
def woods():
    return trained({"kind": "woods", "map": "woods2"}, 4000)


@pytest.fixture(scope="session")
def reals():
    return trained({"kind": "checkerboard", "divisions": 2}, 3000)


@pytest.fixture(scope="session")
def table():
    """Its first column's name would be a formula in a spreadsheet."""
    rng = np.random.default_rng(0)
    rows = zip(rng.integers(100, 200, 300), rng.choice(["dark red", "blue"], 300), strict=True)
    lines = [f"{size},{colour},{'big cat' if size > 150 else 'dog'}" for size, colour in rows]
    content = "\n".join(["=size,colour,kind", *lines]).encode()
    prepared = prepare_table(content, TableOptions(file="pets.csv", class_column="kind"))
    return trained(prepared.environment, 3000, prepared.data)


@pytest.fixture(params=["mux", "woods", "reals", "table"])
def any_run(request):
    return request.getfixturevalue(request.param)
