import numpy as np
import pytest

from xcs_engine import Run, RunSpec
from xcs_engine.environments.real.checkerboard import Checkerboard
from xcs_engine.environments.real.multiplexer import RealMultiplexer


def test_the_real_multiplexer_reads_the_input_that_the_address_points_at():
    inputs = np.array([[0.9, 0.1, 0.2, 0.3, 0.6, 0.4], [0.5, 0.7, 0.9, 0.9, 0.9, 0.49]])
    assert RealMultiplexer().answers(inputs).tolist() == [1, 0]
    assert RealMultiplexer(threshold=0.8).answers(inputs).tolist() == [0, 1]


def test_neighbouring_squares_differ():
    inputs = np.array([[0.1, 0.1], [0.4, 0.1], [0.4, 0.4], [0.7, 0.4], [0.99, 0.99]])
    assert Checkerboard(divisions=3).answers(inputs).tolist() == [0, 1, 0, 1, 0]


def test_a_vast_board_is_refused():
    with pytest.raises(ValueError, match="4,096 squares"):
        RunSpec(environment={"kind": "checkerboard", "divisions": 8, "dimensions": 4})


@pytest.mark.parametrize("kind", ["real_multiplexer", "checkerboard"])
@pytest.mark.parametrize("seed", range(1, 6))
def test_default_settings_reach_98_percent_on_fresh_inputs(kind, seed):
    run = Run({"environment": {"kind": kind}, "seed": seed})
    run.finish()
    inputs = np.random.default_rng(0).random((10_000, run.info.input_length))
    answers = np.nan_to_num(run.predict(inputs)).argmax(axis=1)
    assert (answers == run.spec.environment.answers(inputs)).mean() >= 0.98
