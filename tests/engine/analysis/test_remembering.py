"""Every view of a run takes its memory into account."""

import numpy as np
import pytest
from pydantic import ValidationError

from xcs_engine import Run, analysis
from xcs_engine.environments.woods import Woods

EAST, SOUTH_EAST, SOUTH_WEST, WEST = 2, 3, 5, 6
# Woods101's cells 1 and 3 look alike. They lie between the corners 0 and 4, and the junction 2.
CORNER, CORRIDOR = "0101000100010101", "0101000001000001"


@pytest.fixture(scope="module", params=["views", "register"])
def run(request):
    task = {"kind": "woods", "map": "woods101", "memory": request.param}
    run = Run({"environment": task, "seed": 1})
    run.finish()
    return run


def test_a_move_is_searched_for_whatever_it_writes(run):
    moves = run.population().action % 8
    assert analysis.search(run, "action=se").total == (moves == SOUTH_EAST).sum() > 0
    assert analysis.search(run, "action!=SE").total == (moves != SOUTH_EAST).sum()


def test_walks_agree_with_the_evaluation_whole_or_in_pieces(run):
    walks = [analysis.walk(run, cell) for cell in range(10)]
    assert np.mean([len(walk.moves) for walk in walks]) == run.evaluate().performance == 2.9
    for whole in walks:
        piece = analysis.walk(run, whole.moves[0].cell, steps=1)
        rest = analysis.walk(run, situation=piece.situation).moves if piece.situation else []
        assert piece.moves + rest == whole.moves
    with pytest.raises(ValidationError, match="an earlier walk"):
        analysis.walk(run, situation=10**6)


def test_a_walk_says_what_the_animat_remembers(run):
    left, right = (analysis.walk(run, corner).moves for corner in (0, 4))
    assert (left[0].views, left[0].bits.strip("0")) == ([], "")
    assert [(move.cell, move.action) for move in (left[1], right[1])] == [
        (1, SOUTH_EAST),
        (3, SOUTH_WEST),
    ]
    if run.spec.environment.memory == "views":
        assert [dict(view) for view in right[1].views] == [{"cell": 4, "action": WEST}]
    else:
        assert left[1].bits != right[1].bits


def test_the_policy_has_the_moves_from_memory_and_excuses_an_unavoidable_guess(run):
    policy = analysis.policy(run)
    assert policy.actions[1] == policy.actions[3]
    assert policy.optimal == [True] * 10
    assert all(move.optimal for move in policy.later)
    drawn = {*enumerate(policy.actions), *((move.cell, move.action) for move in policy.later)}
    assert drawn == {
        (m.cell, m.action) for cell in range(10) for m in analysis.walk(run, cell).moves
    }


def test_a_dropped_animats_input_finds_its_match_set(run):
    seen = analysis.woods.maps.survey(run.spec.environment).inputs[1]
    assert analysis.search(run, f"matches:{seen}").total == run.info.actions


def test_compaction_keeps_the_play_with_fewer_rules(run):
    compaction = analysis.compact(run)
    assert compaction.after.performance == compaction.before.performance
    assert compaction.after.rules < compaction.before.rules / 2


def test_the_inspector_shows_the_cell_and_the_memory(run):
    grid, steps = run.spec.environment.grid, analysis.trace(run).steps
    for number, step in enumerate(steps):
        trace = analysis.trace(run, step=number)
        assert trace.input[:16] == "".join(map(str, grid.senses[step.row]))
        assert "Part of it is memory" in trace.stages[0].text
        acting = next(stage for stage in trace.stages if stage.kind == "action")
        has_greedy_writes = step.explore and run.spec.environment.memory == "register"
        assert ("the best write" in acting.text) == has_greedy_writes


@pytest.mark.parametrize(
    ("memory", "condition", "clauses", "cells"),
    [
        (
            "views",
            f"{CORRIDOR}1{EAST:03b}{CORNER}",
            ["it came east from a north-west corner", "it is in an east–west corridor"],
            [1],
        ),
        (
            "views",
            CORRIDOR + "0" * 20,
            ["it has seen nothing else yet", "it is in an east–west corridor"],
            [1, 3],
        ),
        (
            "views",
            "#" * 8 + "11" + "#" * 6 + "1#10" + "01" + "#" * 14,
            [
                "it came east or west from a cell with rock to the north",
                "it is in a corridor at row 3, column 4",
            ],
            [],
        ),
        (
            "register",
            CORRIDOR + "1##",
            ["the register holds 1##", "it is in an east–west corridor"],
            [1, 3],
        ),
    ],
)
def test_a_rule_reads_in_words(memory, condition, clauses, cells):
    wording = Woods(map="woods101", memory=memory).wording()
    assert (wording.clauses(condition), wording.cells(condition)) == (clauses, cells)
