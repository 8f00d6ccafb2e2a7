"""What the tasks that users write share: a title, and errors that point into their file."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import ValidationError

from xcs_engine.environments.base import Environment
from xcs_engine.errors import PluginError, describe, last_place, word_error

PAYOFF = 1000.0


def right_or_wrong(answers: NDArray[np.int32], actions: int = 2) -> NDArray[np.float64]:
    """[row, action]: the full payoff for each row's answer, and none for any other."""
    return (PAYOFF * np.eye(actions)).take(answers, axis=0)


def fault(task: Environment, method: str, what: str) -> PluginError:
    return PluginError(f"{type(task).__name__}.{method} {what}")


@contextmanager
def blaming(task: Environment) -> Iterator[None]:
    """Turn an exception in the task's own code into one that names the line."""
    try:
        yield
    except PluginError:
        raise
    except ValidationError as error:
        field, message = describe(error)[0]
        raise PluginError(f"{type(task).__name__} has a bad {field}: {message}") from error
    except Exception as error:
        modules = {kind.__module__ for kind in type(task).__mro__ if issubclass(kind, Environment)}
        own = {module for module in modules if not module.startswith("xcs_engine.")}
        place = last_place(error, lambda frame: frame.f_globals.get("__name__") in own)
        failed = f"{type(task).__name__} failed {place or ''}".rstrip()
        raise PluginError(f"{failed}. {word_error(error)}") from error


def one_number_a_row(task: Environment, method: str, inputs: NDArray[Any]) -> NDArray[Any]:
    """Call the task's method of this name. A column will do in place of a flat array."""
    with blaming(task):
        numbers = np.asarray(getattr(task, method)(inputs))
    if numbers.shape not in ((len(inputs),), (len(inputs), 1)) or numbers.dtype.kind not in "biuf":
        raise fault(
            task,
            method,
            f"should return one number for each row. For an array of shape {inputs.shape}, "
            f"it returned {numbers.dtype} of shape {numbers.shape}",
        )
    return numbers.ravel()


class WrittenEnvironment(Environment):
    def title(self) -> str:
        """By default, the name of the class in words."""
        return re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", type(self).__name__).capitalize()


class SingleStepEnvironment(WrittenEnvironment):
    """Each input has one right answer."""

    @abstractmethod
    def answers(self, inputs: Any, /) -> ArrayLike:
        """The right action for each row of inputs."""

    def action_names(self) -> list[str] | None:
        """One for each answer. Without names, the answers are 0 and 1."""
        return None

    def _count_actions(self) -> int:
        return len(self.action_names() or "01")

    def _checked_answers(self, inputs: NDArray[Any]) -> NDArray[np.int32]:
        answers = one_number_a_row(self, "answers", inputs)
        actions = self._count_actions()
        are_whole = answers.dtype.kind != "f" or (answers == answers.round()).all()
        if not (are_whole and 0 <= answers.min() <= answers.max() < actions):
            wrong = np.setdiff1d(answers, range(actions))[0]
            raise fault(
                self,
                "answers",
                f"should return whole numbers from 0 to {actions - 1}, not {wrong}. "
                "For more answers, list them in action_names",
            )
        return answers.astype(np.int32)
