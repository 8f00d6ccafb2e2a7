import math
from typing import get_args

import pytest
from pydantic import ValidationError

from xcs_engine import Params, Run, RunSpec
from xcs_engine.errors import describe
from xcs_engine.runtime.cost import estimate
from xcs_engine.spec.presets import Preset

WOODS = {"environment": {"kind": "woods"}}


def multiplexer(**fields):
    return {"environment": {"kind": "multiplexer", **fields}}


def test_what_is_left_out_is_filled_in_and_kept():
    spec = RunSpec.model_validate(WOODS | {"params": {"beta": 0.1}})
    assert (spec.environment.map, spec.environment.max_steps) == ("woods2", 50)
    assert (spec.params.beta, spec.params.mu, spec.params.update_on_exploit) == (0.1, 0.01, True)
    assert (spec.problems, spec.window) == (4000, 50)
    assert RunSpec.model_validate_json(spec.model_dump_json()) == spec
    assert len({RunSpec.model_validate(WOODS).seed for _ in range(5)}) > 1


def test_a_params_object_overrides_only_what_it_was_given():
    assert RunSpec(**WOODS, params=Params(beta=0.1)).params.mu == 0.01


def test_changing_the_preset_changes_the_parameters():
    spec = RunSpec.model_validate(WOODS).changed({"preset": "q_learning", "params": {"beta": 0.5}})
    assert (spec.params.p_hash, spec.params.beta) == (0, 0.5)


def test_another_map_or_kind_replaces_the_old_one():
    spec = RunSpec.model_validate(WOODS)
    assert spec.changed({"environment": {"rows": [".F"]}}).environment.map is None
    assert spec.changed({"environment": {"kind": "carry"}}).environment.operand_bits == 4
    assert spec.changed({"environment": {"max_steps": 9}}).environment.map == "woods2"


def test_long_runs_record_less_often_and_average_over_the_gap():
    spec = RunSpec.model_validate(multiplexer() | {"problems": 10**8})
    assert spec.window == spec.record_every == 5000


@pytest.mark.parametrize(
    ("spec", "field", "message"),
    [
        ({}, "environment", "required"),
        ({"environment": "woods"}, "environment", "should be an object"),
        ({"environment": {"kind": "wods"}}, "environment.kind", "Did you mean 'woods'?"),
        (multiplexer(bits=12), "environment.bits", "6, 11, 20, 37"),
        (multiplexer(bit=6), "environment.bit", "Did you mean 'bits'?"),
        (multiplexer(noise_sd=-1), "environment.noise_sd", "at least 0"),
        (WOODS | {"params": {"N": 400}}, "params.N", "Did you mean 'population_size'?"),
        (WOODS | {"beta": 0.1}, "beta", "'beta' under params"),
        (multiplexer(seed=1), "environment.seed", "'seed' at the top level"),
        (WOODS | {"target_performance": 0.99}, "target_performance", "number of steps"),
        (
            {"environment": {"kind": "function"}, "target_performance": -1},
            "target_performance",
            "a number at least 0",
        ),
        (WOODS | {"sed": 1}, "sed", "Did you mean 'seed'?"),
        (WOODS | {"seed": 2**53}, "seed", "at most 9,007,199,254,740,991"),
        (WOODS | {"problems": 0}, "problems", "at least 1"),
        (WOODS | {"problems": 10**9, "record_every": 1}, "record_every", "at least 500"),
        (WOODS | {"params": {"beta": 0}}, "params.beta", "above 0 and at most 1"),
        (WOODS | {"params": {"beta": math.nan}}, "params.beta", "above 0 and at most 1"),
        (WOODS | {"params": {"beta": True}}, "params.beta", "number"),
        (WOODS | {"params": {"theta_GA": 5}}, "params.theta_GA", "Did you mean 'theta_ga'?"),
        (WOODS | {"params": {"selection": "best"}}, "params.selection", "'roulette' or"),
        (WOODS | {"params": {"population_size": 7}}, "params.population_size", "at least 8"),
        (WOODS | {"params": {"accuracy": "exponential", "alpha": 1}}, "params.alpha", "below 1"),
        (multiplexer() | {"target_performance": 99}, "target_performance", "at most 1"),
        (
            multiplexer(bits=4108) | {"params": {"population_size": 10**6}},
            "params.population_size",
            "With 4,108 inputs",
        ),
        ({"environment": {"kind": "count_ones", "bits": 5}}, "environment.relevant", "at most"),
    ],
)
def test_bad_input_names_the_field_and_what_is_allowed(spec, field, message):
    with pytest.raises(ValidationError) as caught:
        Run(spec)
    ((named, text),) = describe(caught.value)
    assert named == field
    assert message in text


@pytest.mark.parametrize("preset", get_args(Preset))
def test_every_preset_learns_woods2(preset):
    run = Run(WOODS | {"preset": preset, "seed": 1})
    run.finish()
    assert run.evaluate().performance <= 1.05 * run.info.optimum


def test_the_forecast_grows_with_the_job():
    small, large = (estimate(RunSpec.model_validate(multiplexer(bits=bits))) for bits in (6, 135))
    assert small.seconds < 1 < large.seconds
    assert small.memory_bytes + 10**6 < large.memory_bytes


def test_a_spec_can_be_a_key():
    specs = {RunSpec.model_validate(WOODS | {"seed": seed}) for seed in (1, 1, 2)}
    assert sorted(spec.seed for spec in specs) == [1, 2]


def test_the_built_in_choice_of_action_has_a_label_in_words():
    field = Params.model_json_schema()["properties"]["action_choice"]
    assert field["labels"][field["default"]] == "Random or best"


@pytest.mark.parametrize(("problems", "spacing"), [(1, 1), (30, 15), (99, 49), (100, 50)])
def test_a_short_run_has_two_points_for_a_curve(problems, spacing):
    assert RunSpec(environment={"kind": "multiplexer"}, problems=problems).record_every == spacing
