"""Where memory lies in a task's inputs and actions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from xcs_engine.environments.info import EnvironmentInfo, InputGroup

MemoryKind = Literal["none", "views", "register", "plain_register"]


class RememberedView(NamedTuple):
    """The parts of a condition or an input that concern one remembered view."""

    is_seen: str
    move: str
    """The action that left the view, in binary."""
    pattern: str


def move_bits(moves: int) -> int:
    return (moves - 1).bit_length()


@dataclass(frozen=True)
class Layout:
    """An input is the present view, then the remembered ones from the latest, or the register."""

    bare: EnvironmentInfo
    """The task without memory."""
    depth: int
    register_bits: int

    @property
    def view_length(self) -> int:
        return 1 + move_bits(self.bare.actions) + self.bare.input_length

    @property
    def input_length(self) -> int:
        return self.bare.input_length + self.depth * self.view_length + self.register_bits

    @property
    def actions(self) -> int:
        return self.bare.actions << self.register_bits

    def info(self) -> EnvironmentInfo:
        bare, start = self.bare, self.bare.input_length
        groups = [
            InputGroup(name=name, start=start + age * self.view_length, length=self.view_length)
            for age in range(self.depth)
            for name in [f"view {age + 1} ago" if age else "last view"]
        ]
        if self.register_bits:
            groups.append(InputGroup(name="register", start=start, length=self.register_bits))
        names = bare.action_names or []
        wider = {
            "input_length": self.input_length,
            "actions": self.actions,
            "input_groups": bare.input_groups + groups,
            "action_names": [
                names[move] + (write and f"/{write}")
                for move, write in map(self.split_action, range(self.actions))
            ],
        }
        return bare.model_copy(update=wider)

    def split_action(self, action: int) -> tuple[int, str]:
        """Its move, and the bits that it writes to the register."""
        write, move = divmod(action, self.bare.actions)
        return move, f"{write:0{self.register_bits}b}" if self.register_bits else ""

    def present(self, symbols: str) -> str:
        return symbols[: self.bare.input_length]

    def views(self, symbols: str) -> list[RememberedView]:
        length, head = self.view_length, self.view_length - self.bare.input_length
        starts = (self.bare.input_length + age * length for age in range(self.depth))
        parts = (symbols[start : start + length] for start in starts)
        return [RememberedView(part[0], part[1:head], part[head:]) for part in parts]

    def register(self, symbols: str) -> str:
        return symbols[self.input_length - self.register_bits :]
