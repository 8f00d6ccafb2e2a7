"""The defaults for control tasks, and which tasks get them."""

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import TransformReward

from xcs_engine import Run, RunSpec
from xcs_engine.gym import Gymnasium, from_gymnasium


def params_for(task):
    return RunSpec(environment=task).params


def wrapped(task_id="CartPole-v1", **options):
    return from_gymnasium(gymnasium.make(task_id), **({"payoff_range": 15} | options))


@pytest.mark.parametrize(
    ("task_id", "problems", "least"),
    [("CartPole-v1", 100, 150), ("Acrobot-v1", 100, -300)],
)
def test_the_defaults_beat_random_play_by_far(task_id, problems, least):
    """Random play returns about 22 and -500."""
    run = Run({"environment": {"kind": "gymnasium", "id": task_id}, "seed": 1})
    run.advance(problems)
    assert run.metrics()["performance"][-1] > least


def test_an_object_gets_the_bounds_and_parameters_of_its_id():
    named = Gymnasium(id="CartPole-v1")
    own = wrapped(payoff_range=named.found.payoff_range)
    assert params_for(own) == params_for(named)
    assert own.scales()[1::2] == named.scales()[1::2]


def test_parameters_follow_the_size_and_sign_of_the_rewards():
    def paying(factor):
        env = TransformReward(gymnasium.make("CartPole-v1"), lambda reward: factor * reward)
        return params_for(from_gymnasium(env, payoff_range=15))

    assert paying(100).initial_prediction == pytest.approx(100 * paying(1).initial_prediction)
    assert paying(-1).initial_prediction == 0
    assert paying(-1).gamma > paying(1).gamma
    assert paying(0).prediction == "constant"


def test_discrete_and_short_tasks_are_not_control():
    for task in (Gymnasium(id="FrozenLake-v1"), Gymnasium(id="Taxi-v4"), wrapped(max_steps=20)):
        params = params_for(task)
        assert (params.prediction, params.gamma, params.theta_ga) == ("constant", 0.8, 100)


def test_a_spec_from_before_control_keeps_its_constants():
    found = Gymnasium(id="CartPole-v1").found.model_dump(exclude={"control_reward"})
    assert params_for(Gymnasium(id="CartPole-v1", found=found)).prediction == "constant"


def test_an_object_that_is_given_again_is_taken_as_it_was_saved():
    for task in (wrapped(), wrapped().model_copy(update={"step_reward": 0})):
        run = Run({"environment": task, "seed": 1})
        run.advance(3)
        opened = Run.from_bytes(run.to_bytes(), environment=wrapped())
        for each in (run, opened):
            each.advance(3)
        assert opened.to_bytes() == run.to_bytes()


def test_terms_are_in_the_units_of_the_observation():
    task, seen = Gymnasium(id="MountainCar-v0"), [-0.5, 0.03]
    places = task.inputs(seen)
    values = [np.interp(places[term.input], term.places, term.values) for term in task.terms()]
    assert values == pytest.approx(seen, rel=0.05)


def test_a_short_run_has_a_curve_that_reaches_its_end():
    run = Run({"environment": {"kind": "gymnasium", "id": "CartPole-v1"}, "problems": 60})
    run.finish()
    assert run.metrics()["problems"].tolist() == [10, 20, 30, 40, 50, 60]
