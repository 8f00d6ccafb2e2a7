"""Memory as a change of deck, the optimum that goes with it, and who gets how much."""

from functools import cache
from typing import ClassVar, Literal

import numpy as np
import pytest
from pydantic import ValidationError

from benchmarks.drawn_mazes import drawn_mazes
from xcs_engine import Run, RunSpec, StateError, analysis
from xcs_engine.encoding import unpack_bits
from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.multi_step import MultiStepEnvironment
from xcs_engine.environments.woods import Woods
from xcs_engine.errors import describe
from xcs_engine.state.events import Happening

# The optimum, and the views that the recommended preset remembers.
PUBLISHED = {
    "woods101": (2.9, 1),
    "woods101half": (3.1, 1),
    "woods102": (3.231, 1),
    "maze7": (4.333, 1),
    "mazef4": (4.5, 1),
    "maze10": (5.056, 2),
}
FIRST_MAP = "OOOOOOOOO O...O..FO O.O...O.O O..OO...O O.O...O.O O...O...O OOOOOOOOO"
L_CORRIDOR = "OOOOOOOOO O......FO O.OOOOOOO O.OOOOOOO O.OOOOOOO O.OOOOOOO OOOOOOOOO"


def spec_of(preset="recommended", **task):
    return RunSpec(environment={"kind": "woods", **task}, preset=preset, seed=1)


def memory_of(spec):
    return spec.environment.memory, spec.environment.memory_size


def near_optimum(environment, share, seeds=(1, 2, 3)):
    """On how many seeds the greedy policy ends within this share of the optimum."""
    runs = [Run({"environment": environment, "seed": seed}) for seed in seeds]
    for run in runs:
        run.finish()
    return sum(abs(run.evaluate().performance / run.info.optimum - 1) <= share for run in runs)


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_map_has_its_optimum_and_gets_the_views_that_it_needs(name):
    (optimum, views), spec = PUBLISHED[name], spec_of(map=name)
    assert round(spec.environment.info().optimum, 3) == optimum
    assert memory_of(spec) == ("views", views)
    assert RunSpec.model_validate_json(spec.model_dump_json()) == spec


def test_the_optimum_is_that_of_trying_every_plan():
    for rows in drawn_mazes(seed=7, how_many=6):
        grid = Woods(rows=rows).grid

        def split(cells, grid=grid):
            looks = [grid.senses[cell].tobytes() for cell in cells]
            pairs = list(zip(cells, looks, strict=True))
            return [tuple(cell for cell, look in pairs if look == one) for one in set(looks)]

        @cache
        def total(cells, steps_left, grid=grid):
            if not cells or not steps_left:
                return 10**6 * len(cells)
            onward = (set(grid.successors[list(cells), move]) - {ENDED} for move in range(8))
            return len(cells) + min(
                sum(total(part, steps_left - 1) for part in split(sorted(after)))
                for after in onward
            )

        horizon, cells = int(grid.distances.max()) + 6, range(len(grid.cells))
        best = sum(total(part, horizon) for part in split(cells)) / len(cells)
        assert Woods(rows=rows).info().optimum == pytest.approx(best)


def test_the_largest_open_map_gets_a_lower_bound_that_says_so():
    rows = [
        "O" * 128,
        *["O" + "." * 126 + "O"] * 125,
        "O" + "." * 60 + "F" + "." * 65 + "O",
        "O" * 128,
    ]
    survey = analysis.survey_map(rows)
    assert not survey.optimum_is_exact
    assert survey.optimum >= survey.shortest
    assert "may be higher" in Woods(rows=rows).wording().performance().help


def test_no_memory_is_added_where_it_is_not_needed_or_not_asked_for():
    assert memory_of(spec_of(map="woods2")) == memory_of(spec_of(map="maze5")) == ("none", None)
    assert memory_of(spec_of(rows=L_CORRIDOR.split())) == ("none", None)
    for preset in ("textbook", "wilson_1995", "wilson_1998", "butz_wilson_2001", "q_learning"):
        assert memory_of(spec_of(preset, map="woods101")) == ("none", None)
    assert memory_of(spec_of("textbook", map="maze10", memory="views")) == ("views", 2)
    assert memory_of(spec_of("textbook", map="woods2", memory_size=3)) == ("views", 3)
    assert memory_of(spec_of(map="maze10", memory="none", memory_size=3)) == ("none", None)


def test_a_spec_that_was_filled_in_before_there_was_memory_has_none():
    stored = spec_of(rows=FIRST_MAP.split(), memory="none").model_dump(mode="json")
    older = {name: stored["environment"][name] for name in ("kind", "map", "rows", "max_steps")}
    assert RunSpec.model_validate(stored | {"environment": older}).model_dump(mode="json") == stored
    assert memory_of(spec_of(rows=FIRST_MAP.split(), max_steps=50)) == ("views", 1)


@pytest.mark.parametrize(
    ("task", "words"),
    [
        ({"memory": "register", "memory_size": 6}, "512 actions"),
        ({"memory": "views", "memory_size": 8}, "pairs of a state and a memory"),
    ],
)
def test_too_much_memory_is_refused(task, words):
    with pytest.raises(ValidationError, match=words) as refused:
        spec_of(map="woods2", **task)
    assert [field for field, _ in describe(refused.value)] == ["environment.memory_size"]


@pytest.mark.parametrize("memory", ["views", "register", "plain_register"])
def test_a_deck_gives_the_inputs_of_an_animat_that_keeps_its_own_memory(memory):
    woods = Woods(rows=L_CORRIDOR.split(), memory=memory, memory_size=2)
    grid, deck, info, rng = woods.grid, woods.exam(None), woods.info(), np.random.default_rng(0)
    sights = ["".join(map(str, bits)) for bits in grid.senses]
    for start in deck.starts:
        row = cell = start
        held = "0" * (info.input_length - 16)
        while cell != ENDED:
            seen = "".join(map(str, unpack_bits(deck.inputs[row], info.input_length)))
            assert (seen, woods.state_of(row)) == (sights[cell] + held, cell)
            write, move = divmod(action := rng.integers(info.actions), 8)
            after = grid.successors[cell, move]
            if memory == "plain_register" or sights[after] != sights[cell]:
                held = (
                    f"1{move:03b}{sights[cell]}{held[:20]}" if memory == "views" else f"{write:02b}"
                )
            assert deck.payoffs[row, action] == 1000 * (after == ENDED)
            row, cell = deck.successors[row, action], after
        assert row == ENDED


@pytest.mark.parametrize(("memory", "is_greedy"), [("register", True), ("plain_register", False)])
def test_only_xcsmh_writes_greedily_while_it_explores(memory, is_greedy):
    run = Run(spec_of("textbook", map="woods101", memory=memory, memory_size=1))
    run.advance(200)
    best_writes, best_moves = [], []

    def note(event):
        if event.happening == Happening.ACTION:
            write, move = divmod(int(event.value), 8)
            predictions = event.predictions.reshape(-1, 8)
            best_writes.append(predictions[write].max() == predictions.max())
            best_moves.append(predictions[write, move] == predictions.max())

    run.observe(note)
    run.advance(10)
    assert all(best_writes) == is_greedy
    assert not all(best_moves)


@pytest.mark.parametrize(
    ("task", "share"),
    [
        ({"map": "woods101"}, 0.05),
        ({"map": "woods102"}, 0.05),
        ({"map": "maze10"}, 0.1),
        ({"rows": FIRST_MAP.split()}, 0.1),
        ({"rows": L_CORRIDOR.split()}, 0.1),
        ({"map": "woods101", "memory": "register"}, 0.05),
    ],
    ids=["woods101", "woods102", "maze10", "first map", "corridor", "register"],
)
def test_default_settings_come_near_the_optimum(task, share):
    """A quick part of benchmarks/mazes.py. Tuning used other seeds."""
    assert near_optimum({"kind": "woods", **task}, share) == 3


class Signpost(MultiStepEnvironment):
    """A sign tells which way to turn at the end of a corridor, where it is out of sight."""

    is_listed: ClassVar[bool] = False
    kind: Literal["signpost"] = "signpost"
    unit: float | int = 1

    def actions(self):
        return ["left", "right"]

    def starts(self):
        return [("left", 0), ("right", 0)]

    def observe(self, state):
        sign, place = state
        seen = {"sign": place == 0 and sign == "left", "lit": place == 0, "end": place == 3}
        return {name: self.unit * bit for name, bit in seen.items()}

    def step(self, state, action):
        sign, place = state
        return ((sign, place + 1), 0) if place < 3 else (None, 100 * (action == sign))


@pytest.mark.parametrize("unit", [1, 1.0], ids=["bits", "reals"])
def test_a_users_task_can_have_memory(unit):
    assert not RunSpec(environment=Signpost(unit=unit)).environment.has_memory
    assert near_optimum(Signpost(unit=unit, memory="views"), 0, seeds=[1]) == 1
    assert Signpost(unit=unit, memory="register", memory_size=2).info().action_names[:3] == [
        "left/00",
        "right/00",
        "left/01",
    ]


@pytest.mark.parametrize("preset", ["recommended", "textbook"])
def test_a_map_that_is_given_again_without_a_memory_takes_the_saved_runs(preset):
    """So does the map in a pickled run from before there was memory."""
    run = Run(spec_of(preset, map="woods101"))
    opened = Run.from_bytes(run.to_bytes(), environment=Woods(map="woods101"))
    assert opened.spec == run.spec
    with pytest.raises(StateError, match="other settings"):
        Run.from_bytes(run.to_bytes(), environment=Woods(map="woods101", memory="register"))
