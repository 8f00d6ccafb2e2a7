"""A run's problems, dealt in decks. Each deck depends only on the seed and its own number."""

import hashlib
from collections import deque

import numpy as np

from xcs_engine.environments.deck import ENDED, TIMED_OUT, Deck, LiveEnvironment
from xcs_engine.errors import StateError
from xcs_engine.kernel.io.world import RESET, World, new_world
from xcs_engine.runtime.bridge import PythonHook
from xcs_engine.runtime.plugins.chance import check_same_deal
from xcs_engine.spec.plugins.recorded import TASK
from xcs_engine.spec.run_spec import RunSpec

_MOST_PAIRS = 4096
_MOST_WORDS = 1 << 17
# The learner's generator is stream 0 of the seed.
_PROBLEM_STREAM = 1


def check_data(spec: RunSpec, data: bytes | None) -> None:
    wanted = spec.environment.data_hash()
    if wanted != (None if data is None else hashlib.sha256(data).hexdigest()):
        need = f"the data whose SHA-256 is {wanted}" if wanted else "no data"
        raise StateError(f"This run's environment takes {need}")


class Decks:
    def __init__(self, spec: RunSpec, data: bytes | None) -> None:
        self._spec, self._data = spec, data
        self._info = spec.environment.info()
        self.pairs = min(_MOST_PAIRS, _MOST_WORDS // self._info.input_words)
        """How many pairs of an explore and a test problem each deck holds."""
        self.hook: PythonHook | None = None
        self._number = -1
        self._outcomes: deque[int] = deque(maxlen=1)

    def world(self, number: int) -> World:
        if self._number < 0:
            self._dealer = self._spec.environment.dealer(self._data)
        if number != self._number:
            deck, task = self._deal(number), self._spec.environment
            if number == 0 and f"{TASK}:{task.kind}" in self._spec.plugins:
                check_same_deal(task, deck, self._deal(number))
            self.hook = _hook_for(deck.live, self._outcomes) if deck.live else None
            callback = self.hook.address if self.hook else 0
            self._world = new_world(deck, self._info, 2 * self.pairs, callback)
            self._number = number
        return self._world

    def _deal(self, number: int) -> Deck:
        seed = np.random.SeedSequence(self._spec.seed, spawn_key=(_PROBLEM_STREAM, number))
        return self._dealer(np.random.Generator(np.random.SFC64(seed)), 2 * self.pairs)

    def ends_problem(self, row: int, action: int) -> bool:
        if self.hook:
            return self._outcomes[-1] == ENDED
        successors = self._world.successors
        return not len(successors) or bool(successors[row, action] == ENDED)


def _hook_for(live: LiveEnvironment, outcomes: deque[int]) -> PythonHook:
    def call(request: int, argument: int) -> int:
        if request == RESET:
            live.reset(argument)
            return 0
        outcome = live.step(argument)
        if outcome not in (0, ENDED, TIMED_OUT):
            raise ValueError(f"A live step should return 0, ENDED or TIMED_OUT, not {outcome!r}")
        outcomes.append(outcome)
        return outcome

    return PythonHook(call)
