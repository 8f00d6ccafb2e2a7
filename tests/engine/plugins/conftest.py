import pytest

from xcs_engine.spec.plugins.operators import OPERATORS


@pytest.fixture(autouse=True)
def _forget_operators():
    before = dict(OPERATORS)
    yield
    OPERATORS.clear()
    OPERATORS.update(before)
