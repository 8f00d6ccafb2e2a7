"""The one way to Gymnasium itself, which is optional and slow to import."""

from __future__ import annotations

from difflib import get_close_matches
from importlib import import_module
from typing import TYPE_CHECKING, Any

from xcs_engine.errors import PluginError, word_error
from xcs_engine.spec.plugins.digest import digest_of
from xcs_engine.spec.plugins.origins import is_the_users

if TYPE_CHECKING:
    import gymnasium
    from gymnasium.envs.registration import EnvSpec

    Env = gymnasium.Env[Any, Any]
else:
    Env = Any

INSTALL = 'Install the project\'s gym extra: pip install ".[gym]"'


def load() -> Any:
    try:
        return import_module("gymnasium")
    except ImportError as error:
        raise PluginError(f"Gymnasium is not installed. {INSTALL}") from error


def entry_of(task_id: str) -> EnvSpec:
    """Only what is registered already, since Gymnasium would import the module of `module:Name`."""
    registry: dict[str, EnvSpec] = load().registry
    if task_id in registry:
        return registry[task_id]
    by_small_letters = {name.lower(): name for name in registry}
    near = get_close_matches(task_id.lower(), by_small_letters, n=1)
    hint = f"Did you mean {by_small_letters[near[0]]!r}? " if near else ""
    raise PluginError(
        f"No Gymnasium task is registered as {task_id!r}. {hint}"
        "To use another package's, import that package first or give it with --plugin"
    )


def users_maker(entry: EnvSpec) -> Any:
    """The class or function that makes the task, if it is a user's and no library's."""
    maker: Any = entry.entry_point
    module = maker.partition(":")[0] if isinstance(maker, str) else getattr(maker, "__module__", "")
    return _maker(entry) if is_the_users(module) else None


def digest_of_entry(entry: EnvSpec) -> str:
    return digest_of(_maker(entry), *sorted(entry.kwargs.items()))


def _maker(entry: EnvSpec) -> Any:
    maker = entry.entry_point
    return load().envs.registration.load_env_creator(maker) if isinstance(maker, str) else maker


def make(task_id: str, **options: Any) -> Env:
    """A new object, with no step limit of its own."""
    entry = entry_of(task_id)
    try:
        env: Env = load().make(entry, max_episode_steps=-1, disable_env_checker=True, **options)
    except Exception as error:
        raise PluginError(f"{task_id} cannot be made. {word_error(error)}") from error
    return env
