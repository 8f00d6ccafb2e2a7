import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.engine.making import quick
from xcs_engine import Run, analysis
from xcs_engine.environments.woods.maps import MAPS
from xcs_engine.errors import describe

STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
CORRIDOR = ["OOOOOOOOO", "O...F...O", "OOOOOOOOO"]


def always_moving(action, rows):
    content = f"condition,action,prediction\n{'#' * 16},{action},500".encode()
    spec = {"environment": {"kind": "woods", "rows": rows, "memory": "none"}}
    return Run.from_population(*analysis.read_population(content, spec))


def test_it_wanders_at_problem_0_and_heads_for_food_once_trained(woods):
    untrained = Run(woods.spec)
    wanderings = [analysis.walk(untrained, steps=1000, seed=seed) for seed in range(200)]
    assert {walk.outcome for walk in wanderings} == {"food"}
    # A random walk takes 29 steps on average, and this mean has a standard error of about 2.
    assert 20 < np.mean([len(walk.moves) for walk in wanderings]) < 40
    assert set(analysis.policy(untrained).actions) == {None}

    lengths = [len(analysis.walk(woods, cell).moves) for cell in range(288)]
    assert np.mean(lengths) == woods.evaluate().performance < 1.75


def test_moves_follow_the_map_across_its_edges(woods):
    survey, crossings = analysis.survey_map(MAPS["woods2"]), 0
    for seed in range(20):
        for move in analysis.walk(Run(woods.spec), seed=seed).moves:
            beyond = np.add(survey.cells[move.cell], STEPS[move.action])
            row, column = beyond % (15, 30)
            crossings += (row, column) != tuple(beyond)
            expected = {"O": move.cell, "Q": move.cell, "F": None, "G": None}
            if survey.rows[row][column] == ".":
                expected["."] = survey.cells.index([row, column])
            assert move.to == expected[survey.rows[row][column]]
    assert crossings


def test_the_policy_marks_wrong_moves_and_a_loop_ends_the_walk():
    run = always_moving(2, CORRIDOR)
    policy = analysis.policy(run)
    assert (policy.actions, policy.values) == ([2] * 6, [500] * 6)
    assert policy.optimal == [True] * 3 + [False] * 3
    outcomes = [analysis.walk(run, cell, steps) for cell, steps in ((0, 9), (0, 2), (3, 9))]
    summary = [(walk.outcome, len(walk.moves)) for walk in outcomes]
    assert summary == [("food", 3), ("walking", 2), ("stuck", 3)]
    with pytest.raises(ValidationError, match="0 to 5"):
        analysis.walk(run, 6)


def test_cells_that_look_alike_are_marked_only_if_that_matters():
    survey = analysis.survey_map("\r\n".join(["", *CORRIDOR, ""]))
    assert (survey.optimum, survey.aliases) == (14 / 6, [[1, 4]])
    assert analysis.survey_map(["OOOOOOO", "O....FO", "OOOOOOO"]).aliases == [[1, 2]]
    woods2 = analysis.survey_map(MAPS["woods2"])
    assert (woods2.optimum, woods2.distinct_inputs, woods2.aliases) == (1.6875, 70, [])


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("..F\n..", "Row 2 has 2 cells"),
        ("..F\n.x.", "row 2, column 2"),
        ("...\n.O.", "no food"),
        ("OOOOO\nO.OFO\nOOOOO", "row 2, column 2"),
    ],
)
def test_a_faulty_map_is_refused_with_the_place(text, where):
    with pytest.raises(ValidationError, match=where):
        analysis.survey_map(text)


MAP_LIKE = st.integers(1, 7).flatmap(
    lambda width: st.lists(st.text("....OOQF", min_size=width, max_size=width), max_size=6)
)


@quick
@given(MAP_LIKE | st.lists(st.text(".OF x\t\r\n\0é", max_size=5), max_size=4))
def test_any_map_is_refused_by_name_or_surveyed_rightly(rows):
    try:
        survey = analysis.survey_map(rows)
    except ValidationError as error:
        assert [field for field, _ in describe(error)] == ["rows"]  # noqa: PT017
        return
    shape = len(survey.rows), len(survey.rows[0])
    distances = dict(zip(map(tuple, survey.cells), survey.distances, strict=True))
    best_moves = []
    for place, distance in distances.items():
        around = [tuple(np.add(place, step) % shape) for step in STEPS]
        left = [0 if survey.rows[r][c] in "FG" else distances.get((r, c), 99) for r, c in around]
        assert distance == 1 + min(left)
        best_moves.append({action for action in range(8) if left[action] == min(left)})
    alike = [
        [at for at, other in enumerate(survey.inputs) if other == one] for one in set(survey.inputs)
    ]
    conflicts = [
        cells
        for cells in alike
        if not set.intersection(*(best_moves[at] for at in cells))
        or len({survey.distances[at] for at in cells}) > 1
    ]
    assert sorted(survey.aliases) == sorted(conflicts)
