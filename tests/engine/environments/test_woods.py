import numpy as np
import pytest
from pydantic import ValidationError

from xcs_engine import Run
from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.woods import Woods


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("woods1", 1.6875),
        ("woods2", 1.6875),
        ("maze4", 3.5),
        ("maze5", 4.611),
        ("maze6", 5.194),
        ("woods14", 9.5),
    ],
)
def test_published_optima(name, steps):
    assert Woods(map=name).info().optimum == pytest.approx(steps, abs=5e-4)


def test_woods2_is_wilsons():
    grid = Woods().grid
    assert (len(grid.cells), grid.distinct_inputs, Woods().table_size()) == (288, 70, 560)
    moves = np.zeros((288, 288))
    for cell, successors in enumerate(grid.successors):
        np.add.at(moves[cell], successors[successors != ENDED], 1 / 8)
    random_walk = np.linalg.solve(np.eye(288) - moves, np.ones(288)).mean()
    assert random_walk == pytest.approx(29.06, abs=0.005)


def test_senses_and_moves_run_clockwise_from_north_and_wrap():
    grid = Woods(rows=[".F.", "Q.G", "O.."]).grid
    corner = "".join(map(str, grid.senses[0]))
    assert corner == "010" "000" "110" "000" "011" "111" "000" "000"  # fmt: skip
    assert grid.successors[0].tolist() == [0, 3, ENDED, 2, 0, ENDED, 1, 4]
    assert Woods(rows=[".F", "O."]).info().input_length == 16


def test_a_pasted_map_equals_a_clean_one():
    assert Woods(rows=["", "  ..F\r", "  .O.  ", ""]) == Woods(rows=["..F", ".O."])


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rows": ["..F", ".."]}, "Row 2 has 2 cells, but row 1 has 3"),
        ({"rows": ["..F", ".x."]}, "'x' at row 2, column 2"),
        ({"rows": ["..O"]}, "no food"),
        ({"rows": ["OF"]}, "no blank"),
        ({"rows": []}, "empty"),
        ({"rows": ["OOOOOO", "O.FO.O", "OOOOOO"]}, "from row 2, column 5"),
        ({"rows": ["F" + "." * 128]}, "at most 128"),
        ({"rows": [".F"], "map": "maze4"}, "not both"),
    ],
)
def test_bad_maps_say_where(fields, message):
    with pytest.raises(ValidationError, match=message):
        Woods(**fields)


def test_an_animat_that_never_finds_food_counts_the_step_limit():
    exact = Run(
        {"environment": {"kind": "woods", "rows": ["..F", "..."], "max_steps": 9}}
    ).evaluate()
    # With no rules it walks north, which meets food from one cell of the five.
    assert (exact.performance, exact.failures, exact.problems) == ((1 + 4 * 9) / 5, 4, 5)
