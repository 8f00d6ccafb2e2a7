"""Replace a part of XCS with a function of your own, which is compiled like the rest.

>>> @selection("fittest")
... def fittest(niche, rng):
...     best = 0
...     for i in range(len(niche)):
...         if niche[i].fitness > niche[best].fitness:
...             best = i
...     return best

A spec then says `params.selection = "fittest"`. docs/plugins.md describes each decorator.
"""

from xcs_engine.errors import PluginError, PluginWarning
from xcs_engine.model import setting
from xcs_engine.plugins.decorators import decorator_for
from xcs_engine.spec.plugins.hooks import ANY, Hook

selection = decorator_for(Hook.SELECTION)
crossover = decorator_for(Hook.CROSSOVER)
mutation = decorator_for(Hook.MUTATION)
covering = decorator_for(Hook.COVERING_RULE)
accuracy = decorator_for(Hook.ACCURACY)
deletion_vote = decorator_for(Hook.DELETION_VOTE)
action_choice = decorator_for(Hook.ACTION_CHOICE)
after_update = decorator_for(Hook.AFTER_UPDATE)
metric = decorator_for(Hook.METRIC)

__all__ = [
    "ANY",
    "PluginError",
    "PluginWarning",
    "accuracy",
    "action_choice",
    "after_update",
    "covering",
    "crossover",
    "deletion_vote",
    "metric",
    "mutation",
    "selection",
    "setting",
]
