"""A Gymnasium task that a spec names by its id."""

import base64
import io
import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import gymnasium
import pytest
from PIL import Image
from pydantic import ValidationError

from tests.engine.tasks import Corridor, Pole
from xcs_engine import Run, RunSpec, analysis
from xcs_engine.environments.evaluation import greedy_actions
from xcs_engine.gym import Gymnasium, filming
from xcs_engine.plugins import PluginError


@pytest.fixture
def register(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def register(entry_point, **options):
        entry = gymnasium.envs.registration.EnvSpec("Mine-v0", entry_point, **options)
        monkeypatch.setitem(gymnasium.registry, entry.id, entry)
        return entry.id

    return register


def started(task_id, problems=0, **fields):
    run = Run({"environment": {"kind": "gymnasium", "id": task_id, **fields}, "seed": 1})
    run.advance(problems)
    return run


def offered_ids():
    return Gymnasium.model_json_schema()["properties"]["id"]["enum"]


def test_the_ids_that_can_work_are_offered():
    assert {"Blackjack-v1", "CartPole-v1", "FrozenLake-v1"} <= set(offered_ids())
    assert "Pendulum-v1" not in offered_ids()


@pytest.mark.parametrize("task_id", ["Blackjack-v1", "CartPole-v1", "FrozenLake-v1"])
def test_a_run_repeats_however_it_is_cut(task_id):
    whole, part = started(task_id, 30), started(task_id, 7)
    analysis.trace(part)
    part = Run.from_bytes(part.to_bytes())
    part.advance(23)
    assert part.to_bytes() == whole.to_bytes()


def test_an_id_is_enough_to_learn_from(register):
    run = started(register(Corridor), 300)
    moves = run.predict([run.spec.environment.inputs(place) for place in range(4)])
    assert moves.argmax(axis=1).tolist() == [1, 1, 1, 1]
    assert run.spec.environment.views() == []


def test_what_is_found_does_not_depend_on_the_name(register):
    named = Gymnasium(id="CartPole-v1").found
    entry = gymnasium.spec("CartPole-v1")
    found = Gymnasium(id=register(entry.entry_point, max_episode_steps=500)).found
    assert found == named.model_copy(update={"id": "Mine-v0"})
    lows, highs = found.bounds
    assert (lows[0], highs[0]) == (-4.8, 4.8)
    assert -10 < lows[1] < -1 < 1 < highs[1] < 10
    # A reward of 1 a step, discounted by 0.93.
    assert found.payoff_range == 15


def test_a_spec_overrides_what_is_found():
    bounds = ["-1,-2,-3,-4", [1, 2, 3, 4]]
    run = started("CartPole-v1", payoff_range=50, bounds=bounds)
    assert run.spec.params.epsilon_0 == 1
    assert [column.quantiles[0] for column in run.spec.environment.scales()] == [-1, -2, -3, -4]
    longer = started("MountainCar-v0", max_steps=250)
    assert analysis.trace(longer).steps[249].number == 250


def test_another_id_is_surveyed_anew():
    spec = started("FrozenLake-v1").spec.changed({"environment": {"id": "Blackjack-v1"}})
    assert [group.length for group in spec.environment.info().input_groups] == [5, 4, 1]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"id": "cartpole-v1"}, "Did you mean 'CartPole-v1'"),
        ({"id": "this:CartPole-v1"}, "No Gymnasium task is registered as 'this:CartPole-v1'"),
        ({"id": "Pendulum-v1"}, "action space should be Discrete"),
        ({"id": "FrozenLake-v1", "bounds": [[0], [1]]}, "no real values"),
        ({"id": "CartPole-v1", "bounds": [[0], [1]]}, "Give 4 lows"),
        ({"id": "CartPole-v1", "bounds": [[1] * 4, [0] * 4]}, "no lower"),
    ],
)
def test_a_bad_spec_is_explained(fields, message):
    with pytest.raises(ValidationError, match=message):
        RunSpec(environment={"kind": "gymnasium"} | fields)
    assert "this" not in sys.modules


def test_what_a_spec_says_was_found_opens_no_way_to_a_module():
    found = Gymnasium(id="FrozenLake-v1").found.model_dump()
    with pytest.raises(PluginError, match="No Gymnasium task is registered"):
        started("this:FrozenLake-v1", 1, found=found | {"id": "this:FrozenLake-v1"})
    assert "this" not in sys.modules
    with pytest.raises(PluginError, match="other spaces"):
        started("FrozenLake-v1", 1, found=found | {"actions": 9})


class Unseeded(Pole):
    def reset(self, *, seed=None, options=None):
        return super().reset(seed=random.randrange(100))


class Broken(Pole):
    def step(self, action):
        return {}["reward"]


SHARED = Pole()


@pytest.mark.parametrize(
    ("entry_point", "message"),
    [
        ("no_such_package:Task", "cannot be made. ModuleNotFoundError: .* 'no_such_package'"),
        (Unseeded, "plays differently from the same seed"),
        (Broken, "Mine-v0 failed. KeyError"),
        (lambda: SHARED, "a new object each time"),
    ],
)
def test_a_task_that_cannot_work_is_explained(register, entry_point, message):
    with pytest.raises(ValidationError, match=message):
        Gymnasium(id=register(entry_point))


def test_without_gymnasium_a_run_opens_and_says_what_to_install(monkeypatch):
    run = started("CartPole-v1", 5)
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    opened = Run.from_bytes(run.to_bytes())
    assert opened.rules() == run.rules()
    assert "enum" not in Gymnasium.model_json_schema()["properties"]["id"]
    for attempt in (opened.spec.check_plugins, lambda: opened.advance(1), Gymnasium):
        with pytest.raises(ValueError, match="Install the project's gym extra"):
            attempt()


def test_another_process_finds_the_same_and_imports_gymnasium_only_then():
    script = (
        "import sys, xcs_engine.gym; assert 'gymnasium' not in sys.modules;"
        "print(xcs_engine.gym.Gymnasium(id='CartPole-v1').model_dump_json())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script])
    assert json.loads(printed) == Gymnasium(id="CartPole-v1").model_dump(mode="json")


def test_the_middle_of_a_symmetric_range_is_an_edge_at_zero():
    assert Gymnasium(id="CartPole-v1").scales()[2].quantiles[50] == 0


@pytest.mark.usefixtures("register")
def test_a_film_shows_the_greedy_policy_and_changes_nothing():
    run = started("CartPole-v1", 20)
    before, task = run.to_bytes(), run.spec.environment
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(filming.film, [run] * 3, [4] * 3)
    assert others == [first, first]
    assert run.to_bytes() == before

    env = gymnasium.make("CartPole-v1")
    observation, _ = env.reset(seed=4)
    for frame in first.frames[1:]:
        predictions = run.predict([task.inputs(observation)])
        assert frame.action == greedy_actions(predictions)[0]
        observation, _, terminated, *_ = env.step(frame.action)
    assert (first.ended, terminated, frame.payoff) == (True, True, frame.step)
    picture = Image.open(io.BytesIO(base64.b64decode(frame.image.partition(",")[2])))
    assert picture.size == (480, 320)


@pytest.mark.usefixtures("register")
def test_a_long_episode_is_thinned_and_not_cut_by_slow_drawing(monkeypatch):
    pictures = []
    monkeypatch.setattr(filming, "_as_url", lambda pixels: pictures.append(pixels.shape) or "")
    monkeypatch.setattr(filming, "time", SimpleNamespace(monotonic=lambda: len(pictures)))
    episode = filming.film(started("MountainCar-v0", max_steps=1001))
    assert len(episode.frames) <= filming.MOST_FRAMES
    assert (episode.frames[-1].step, episode.frames[-1].payoff) == (1001, -1001)
    assert not episode.ended


def test_a_missing_renderer_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    with pytest.raises(PluginError, match=r"gym extra.*which brings pygame"):
        filming.film(started("CartPole-v1"))
