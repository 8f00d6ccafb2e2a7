"""A plugin with a Boolean and a real-valued task, each as short as it can be."""

from typing import Literal

from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.environments.real import RealEnvironment


class CountTwo(BooleanEnvironment):
    kind: Literal["count_two"] = "count_two"

    def parts(self):
        return {"counted": 2, "ignored": 3}

    def action_names(self):
        return ["none", "one", "both"]

    def answers(self, bits):
        return bits[:, :2].sum(axis=1)


class WarmAndDry(RealEnvironment):
    kind: Literal["warm_and_dry"] = "warm_and_dry"

    def input_names(self):
        return ["heat", "rain"]

    def answers(self, inputs):
        return (inputs[:, 0] > 0.6) & (inputs[:, 1] < 0.3)
