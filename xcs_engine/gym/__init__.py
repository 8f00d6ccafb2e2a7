"""Gymnasium environments as XCS tasks. Playing one needs the `gym` extra."""

from xcs_engine.gym.registered import Gymnasium
from xcs_engine.gym.wrapped import GymEnvironment, from_gymnasium

__all__ = ["GymEnvironment", "Gymnasium", "from_gymnasium"]
