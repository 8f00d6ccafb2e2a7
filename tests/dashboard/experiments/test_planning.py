"""What a spec would run, as the editor is told it."""

import pytest
from pydantic import ValidationError

from xcs_dashboard.experiments.planning import plan
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.settings import settings_of
from xcs_engine.errors import describe
from xcs_engine.limits import MAX_NAME_LENGTH

BASE = {"environment": {"kind": "multiplexer", "bits": 11}}
SELECTION = {"params.selection": ["roulette", "tournament"]}
CORRIDORS = ["O......FO", "OF......O"]
TASKS = [{"kind": "multiplexer", "bits": 6}, {"kind": "carry"}, {"kind": "woods"}]


def spec_of(**fields):
    return ExperimentSpec.model_validate({"base": BASE} | fields)


def unasked(**fields):
    found = plan(spec_of(**fields))
    return {
        (name, setting.path)
        for setting in found.settings
        for name, value in zip(found.variants, setting.values, strict=False)
        if value and value.source == "unasked"
    }


def test_the_plan_has_the_settings_of_the_runs():
    spec = spec_of(base={}, grid=SELECTION | {"environment": TASKS}, seeds=1)
    settings = plan(spec).settings
    for place, (_, run) in enumerate(spec.runs()):
        values = {each.path: each.values[place % len(each.values)] for each in settings}
        assert {path: each.value for path, each in values.items() if each} == settings_of(run)


def test_only_differences_that_nobody_asked_for_are_marked():
    assert unasked(grid=SELECTION) == set()
    assert unasked(variants=[{"params": {"nu": 20}}, {}]) == set()
    noise = {"environment.noise_sd": [0, 100]}
    assert unasked(grid=noise) >= {("σ=100", "params.beta"), ("σ=100", "problems")}
    assert ("σ=100", "params.beta") not in unasked(base=BASE | {"params": {"beta": 1}}, grid=noise)
    assert ("wilson_1995", "params.ga_site") in unasked(
        grid={"preset": ["textbook", "wilson_1995"]}
    )


def test_a_setting_of_the_base_that_another_task_drops_is_marked():
    noisy = {"environment": {"kind": "multiplexer", "noise_sd": 5}}
    variants = [{}, {"environment": {"kind": "carry"}}]
    assert ("Variant 2", "environment.noise_sd") in unasked(base=noisy, variants=variants)


def test_memory_that_only_one_preset_brings_is_marked():
    maze = {"kind": "woods", "map": "woods101"}
    found = unasked(grid={"preset": ["textbook", "recommended"], "environment": [maze]})
    assert ("recommended, Woods101", "environment.memory") in found


def test_variants_with_equal_settings_are_pointed_out():
    found = plan(spec_of(variants=[{"name": "a"}, {"name": "b", "preset": "recommended"}]))
    assert [each.repeats for each in found.details] == [None, "a"]
    assert found.warning == "“b” gives the same runs as “a”, since no setting differs."


def test_variants_that_differ_only_in_idle_settings_are_pointed_out():
    def twins(grid, **base):
        maze = {"environment": {"kind": "woods", "map": "woods101"}}
        found = plan(spec_of(base=maze | base, grid=grid))
        return [each.repeats for each in found.details]

    assert twins(SELECTION) == [None, "roulette"]
    assert twins({"params.theta_sub": [10, 20]})[1]
    assert sum(map(bool, twins(SELECTION | {"params.beta": [0.1, 0.2]}))) == 2
    assert not any(twins({"params.theta_ga": [25, 1e18]}))
    assert not any(twins(SELECTION, params={"theta_ga": 25}))
    assert not any(twins(SELECTION, preset="textbook"))
    assert twins({"params.tau": [0.2, 0.4]}, preset="textbook")[1]


@pytest.mark.parametrize(
    ("fields", "axis", "words"),
    [
        (
            {"variants": [{"name": "RW", "params": {"selection": "roulette"}}], "grid": SELECTION},
            "params.selection",
            "'RW' sets params.selection to roulette",
        ),
        (
            {"variants": [{"name": "Roulette"}, {"name": "Tournament"}], "grid": SELECTION},
            "params.selection",
            "'Roulette' is named after",
        ),
        (
            {"variants": [{"name": "Roulette wheel"}], "grid": SELECTION},
            "params.selection",
            "'Roulette wheel' is named after",
        ),
        ({"grid": {"environment": [{"bits": 7}]}}, "environment", "bits: "),
        ({"grid": {"environment": TASKS[2:], "environment.bits": [6]}}, "environment.bits", "key"),
        (
            {"variants": [{"environment": {"noise_sd": 5}}], "grid": {"environment": TASKS}},
            "environment",
            "'Variant 1' sets environment.noise_sd to 5",
        ),
        (
            {"grid": {"environment": TASKS[:1], "environment.bits": [11]}},
            "environment.bits",
            "grid's environment sets environment.bits to 6",
        ),
    ],
)
def test_a_clash_is_refused_by_name(fields, axis, words):
    with pytest.raises(ValidationError) as refusal:
        spec_of(**fields).resolve()
    assert words in dict(describe(refusal.value))[f"grid.{axis}"]


@pytest.mark.parametrize(
    ("grid", "name"),
    [
        ({"environment.noise_sd": [0, 100]}, "11-multiplexer by selection and payoff noise"),
        ({"environment.bits": [6, 11]}, "6-multiplexer and 11-multiplexer by selection"),
        ({"environment.bits": [6, 11, 20, 37]}, "4 tasks by selection"),
    ],
)
def test_a_made_up_name_says_the_tasks_and_what_varies(grid, name):
    assert plan(spec_of(grid=SELECTION | grid)).name == name


@pytest.mark.parametrize(
    ("grid", "names"),
    [
        (
            {"environment": TASKS[:1], "environment.noise_sd": [0, 100]},
            ["6-multiplexer, σ=0", "6-multiplexer, σ=100"],
        ),
        (
            {"environment": [{"kind": "woods"}, {"kind": "woods", "max_steps": 20}, {}]},
            ["Woods2, max_steps=50", "Woods2, max_steps=20", "11-multiplexer"],
        ),
        (
            {
                "environment": [
                    {"kind": "woods", "rows": ["O" * 9, row, "O" * 9]} for row in CORRIDORS
                ]
            },
            ["Own map #1", "Own map #2"],
        ),
    ],
)
def test_each_task_is_named_by_what_sets_it_apart(grid, names):
    assert list(spec_of(grid=grid).resolve()) == names


def test_the_same_task_twice_is_refused():
    with pytest.raises(ValidationError, match="2 are '11-multiplexer'"):
        spec_of(grid={"environment": [{}, {"bits": 11, "noise_sd": 0}]}).resolve()


def test_a_long_name_leaves_room_for_the_grids_values():
    names = spec_of(variants=[{"name": "x" * MAX_NAME_LENGTH}], grid=SELECTION).resolve()
    assert [name.lstrip("x") for name in names] == [", roulette", ", tournament"]
