"""A multi-step task: fetch the key from one end of a corridor, then open the door at the other.

xcs-dashboard serve --plugin examples/key_and_door.py    # then set Environment to Key and door
"""

from typing import Literal

from xcs_engine.environments.multi_step import MultiStepEnvironment
from xcs_engine.plugins import setting


class KeyAndDoor(MultiStepEnvironment):
    """The door at the right end pays 100, but only with the key. Each other step costs 1."""

    kind: Literal["key_and_door"] = "key_and_door"
    cells: int = setting(5, "Cells", "The length of the corridor.", primary=True, ge=2, le=8)

    def actions(self):
        return ["left", "right", "use"]

    def starts(self):
        return [(cell, False) for cell in range(self.cells)]

    def observe(self, state):
        cell, has_key = state
        return {"cell": f"{cell:03b}", "key": has_key}

    def step(self, state, action):
        cell, has_key = state
        if action == "use" and has_key and cell == self.cells - 1:
            return None, 100
        if action == "use":
            return (cell, has_key or cell == 0), -1
        cell += 1 if action == "right" else -1
        return (min(max(cell, 0), self.cells - 1), has_key), -1
