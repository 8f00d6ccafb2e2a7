"""Tasks that no spec alone can name: a table, and Gymnasium environments of bits and of reals."""

import gymnasium
import numpy as np

from tests.orchard import orchard
from xcs_engine.gym import from_gymnasium
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets.options import TableOptions


def orchard_table():
    content = orchard().to_csv(index=False).encode()
    return prepare_table(content, TableOptions(file="orchard.csv", class_column="use"))


class Corridor(gymnasium.Env):
    """Each step costs 1, and the right end pays 10. An episode is truncated after eight steps."""

    observation_space, action_space = gymnasium.spaces.Discrete(5), gymnasium.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.place, self.steps = seed % 4, 0
        return self.place, {}

    def step(self, action):
        self.place, self.steps = max(0, self.place + 2 * action - 1), self.steps + 1
        arrived = self.place == 4
        return self.place, 10.0 if arrived else -1.0, arrived, self.steps == 8, {}


class Pole(gymnasium.Env):
    """A pole that falls unless it is pushed back. Its physics do not change with Gymnasium's."""

    observation_space = gymnasium.spaces.Box(-1, 1, (2,), np.float64)
    action_space = gymnasium.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.angle, self.speed = seed % 101 / 500 - 0.1, 0.0
        return np.array([self.angle, self.speed]), {}

    def step(self, action):
        self.speed += self.angle / 4 + (action - 0.5) / 8
        self.angle += self.speed
        return np.array([self.angle, self.speed]), 1.0, abs(self.angle) >= 1, False, {}


def corridor():
    return from_gymnasium(Corridor(), payoff_range=10)


def pole():
    return from_gymnasium(Pole(), payoff_range=5, max_steps=12)
