"""The kernel's events of one step, told as stages: a sentence, the rules and a worked example."""

from xcs_engine.analysis.stages.narrator import narrate
from xcs_engine.analysis.stages.stage import Stage

__all__ = ["Stage", "narrate"]
