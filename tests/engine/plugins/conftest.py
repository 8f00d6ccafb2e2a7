import pytest


@pytest.fixture(autouse=True)
def _forget_operators(forgetting_plugins):
    pass
