import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

from xcs_engine import Run
from xcs_engine.gym import from_gymnasium


def lake(slippery=False):
    return from_gymnasium(gymnasium.make("FrozenLake-v1", is_slippery=slippery), payoff_range=1)


class Guess(gymnasium.Env):
    """Pays 1 for saying, with action 5 or 6, whether `is_high` holds of the observation."""

    action_space = spaces.Discrete(2, start=5)

    def __init__(self, space, is_high=np.any, ending=(True, False), reward=1):
        self.observation_space, self.is_high = space, is_high
        self.ending, self.reward, self.seeds = ending, reward, []

    def reset(self, *, seed=None, options=None):
        self.seeds.append(seed)
        self.observation_space.seed(seed)
        self.shown = self.observation_space.sample()
        return self.shown, {}

    def step(self, action):
        assert action in self.action_space
        return self.shown, self.reward * (action - 5 == self.is_high(self.shown)), *self.ending, {}


def played(env, problems=2000, **params):
    run = Run({"environment": from_gymnasium(env, payoff_range=1), "params": params, "seed": 1})
    run.advance(problems)
    return run


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_default_settings_solve_frozen_lake(seed):
    run = Run({"environment": lake(), "seed": seed})
    run.finish()
    assert run.metrics()["performance"][-5:].mean() >= 0.99


@pytest.mark.parametrize(
    ("space", "is_high"),
    [
        (spaces.Discrete(6, start=-2), lambda number: number >= 1),
        (spaces.MultiDiscrete([3, 5], start=[0, -1]), lambda numbers: numbers[1] > 1),
        (spaces.Tuple([spaces.Discrete(3), spaces.Discrete(2)]), lambda pair: sum(pair) > 1),
        (spaces.MultiBinary((2, 2)), lambda bits: bits[1, 0]),
        (spaces.Box(-50, 10, (2,)), lambda values: values[1] > -20),
    ],
)
def test_each_kind_of_observation_is_learned(space, is_high):
    run = played(Guess(space, is_high), problems=4000)
    assert run.metrics()["performance"][-10:].mean() > 0.9


def test_a_boxs_rules_use_its_names_and_units():
    env = Guess(spaces.Box(-50, 10, (1,)), lambda values: values[0] > -20)
    run = Run({"environment": from_gymnasium(env, payoff_range=1, names=["heat"]), "seed": 1})
    run.finish()
    assert all("heat" in rule["condition"] for rule in run.rules() if rule["error"] < 0.01)
    cold, hot = run.predict([run.spec.environment.inputs([heat]) for heat in (-40, 0)])
    assert (cold.argmax(), hot.argmax()) == (0, 1)


def test_termination_ends_the_return_but_truncation_does_not():
    space = spaces.Discrete(2)
    ended = played(Guess(space, ending=(True, False)), 300)
    cut_off = played(Guess(space, ending=(False, True)), 300)
    assert ended.predict([[1]])[0, 1] == pytest.approx(1, abs=0.1)
    assert all(rule["experience"] == 0 for rule in cut_off.rules())


def test_episodes_are_seeded_from_the_run():
    def seeds(seed):
        env = Guess(spaces.Discrete(2))
        Run({"environment": from_gymnasium(env, payoff_range=1), "seed": seed}).advance(20)
        return env.seeds

    assert seeds(1) == seeds(1) != seeds(2)
    assert len(set(seeds(1))) == 40


def test_a_saved_run_goes_on_as_an_undisturbed_one():
    whole, half = (Run({"environment": lake(slippery=True), "seed": 1}) for _ in range(2))
    whole.advance(200)
    half.advance(77)
    resumed = Run.from_bytes(half.to_bytes(), environment=lake(slippery=True))
    resumed.advance(123)
    assert resumed.to_bytes() == whole.to_bytes()


@pytest.mark.parametrize(
    ("env", "message"),
    [
        (gymnasium.make("Pendulum-v1"), "action space should be Discrete, not Box"),
        (Guess(spaces.Tuple([spaces.Box(0, 1)])), "MultiBinary or Box, not Tuple"),
        (Guess(spaces.Box(0, 255, (84, 84))), "7,056 values"),
    ],
)
def test_an_unsupported_space_is_explained(env, message):
    with pytest.raises(ValueError, match=message):
        from_gymnasium(env, payoff_range=1)


def test_bounds_that_are_given_should_be_finite():
    with pytest.raises(ValueError, match=r"x0 runs from 0 to inf.*bounds="):
        from_gymnasium(gymnasium.make("CartPole-v1"), payoff_range=1, bounds=(0, np.inf))


def test_bounds_and_names_may_be_arrays():
    bounds, names = np.array([[-3] * 4, [3] * 4]), np.array(list("xvaw"))
    task = from_gymnasium(gymnasium.make("CartPole-v1"), payoff_range=5, bounds=bounds, names=names)
    assert [(column.name, column.quantiles[0]) for column in task.columns][1] == ("v", -3)


def test_a_run_can_be_copied_and_pickled():
    run = Run({"environment": lake(), "seed": 1})
    run.advance(20)
    runs = [copy.deepcopy(run), pickle.loads(pickle.dumps(run)), run]
    for each in runs:
        each.advance(20)
    assert len({each.to_bytes() for each in runs}) == 1


def test_a_bare_environment_is_pointed_to_the_wrapper():
    with pytest.raises(ValueError, match="from_gymnasium"):
        Run({"environment": gymnasium.make("FrozenLake-v1")})
    with pytest.raises(ValueError, match="from_gymnasium"):
        Run({"environment": lake()}).fork({"environment": {"max_steps": 5}})


def test_a_fault_in_the_environment_reaches_the_caller():
    with pytest.raises(ValueError, match="A reward should be"):
        played(Guess(spaces.Discrete(2), reward=np.nan))
    with pytest.raises(ZeroDivisionError):
        played(Guess(spaces.Discrete(2), lambda _: 1 / 0))
