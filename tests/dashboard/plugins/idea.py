"""A user's plugin, written in several of the ways that users write. Tests load copies of it."""

import functools
import time
from typing import Literal

import gymnasium
import numba
import shares

from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.plugins import accuracy, selection, setting


@numba.njit
def per_copy(fitness, numerosity):
    return fitness / numerosity


@selection("fittest", rule_values={"mark": 1})
def fittest(niche, rng, luck=setting(0.1, "Luck", "The chance of any rule.", ge=0, le=1)):
    if rng.random() < luck:
        return rng.integers(0, len(niche))
    best, most = 0, 0.0
    for i in range(len(niche)):
        if per_copy(niche[i].fitness, niche[i].numerosity) > most:
            best, most = i, per_copy(niche[i].fitness, niche[i].numerosity)
    return best


@accuracy("chatty")
def chatty(rule, problems):
    if problems == 20:
        print("Twenty problems so far")
    return shares.of_error(rule.error)


@selection("broken", compile=False)
def broken(niche, rng):
    return niche[len(niche)].action


@selection("endless", compile=False)
def endless(niche, rng):
    print("Looping")
    while True:
        pass


@functools.cache
def doubled(number):
    return 2 * number


class Equality(BooleanEnvironment):
    kind: Literal["equality"] = "equality"
    half: int = setting(2, "Bits a half", "The length of each half.", ge=1, le=16)
    flaw: Literal["", "raises", "deals badly", "loops", "sleeps"] = ""

    @functools.cached_property
    def bits(self):
        return doubled(self.half)

    def title(self):
        return f"{self.bits}-bit equality"

    def parts(self):
        return {"left": self.half, "right": self.half}

    def answers(self, bits):
        if self.flaw == "raises":
            return {}["answers"]
        if self.flaw:
            print("The task", self.flaw)
        while self.flaw:
            time.sleep(3600 if self.flaw == "sleeps" else 0)
        return (bits[:, : self.half] == bits[:, self.half :]).all(axis=1)

    def dealer(self, data):
        if self.flaw == "deals badly":
            return 1 / 0
        return super().dealer(data)

    def recommended_problems(self):
        return 2000

    def optimal_conditions(self):
        return ["0" * self.bits]


class Coin(gymnasium.Env):
    observation_space, action_space = gymnasium.spaces.Discrete(2), gymnasium.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.side = int(self.np_random.integers(2))
        return self.side, {}

    def step(self, action):
        return self.side, float(action == self.side), True, False, {}


gymnasium.register("Coin-v0", entry_point="idea:Coin")
