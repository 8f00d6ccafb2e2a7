"""Pictures of one episode under a run's greedy policy."""

from __future__ import annotations

import base64
import io
import math
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel, Field

from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.evaluation import greedy_actions
from xcs_engine.errors import PluginError, refusal, word_error
from xcs_engine.gym import library
from xcs_engine.gym.playing import Episodes
from xcs_engine.gym.registered import Gymnasium

if TYPE_CHECKING:
    from xcs_engine import Run

MOST_FRAMES = 100
MOST_PIXELS = 480
"""On a picture's longer side."""
MAX_SECONDS = 3.0
"""Of play, after which an episode is cut off. Drawing does not count."""
_USUAL_RATE = 10

# Closing one environment shuts pygame down for all.
_drawing = threading.Lock()


class Frame(BaseModel):
    step: int = Field(description="How many steps have been taken.")
    action: int | None = Field(description="The last of them.")
    payoff: float = Field(description="The sum of their rewards.")
    image: str = Field(description="A JPEG, as a data URL.")


class Episode(BaseModel):
    problems_done: int
    seed: int
    ended: bool = Field(description="The last frame shows its end. Otherwise it was cut off.")
    frames: list[Frame] = Field(description="Of a long episode, evenly spaced steps and the last.")
    frame_seconds: float = Field(description="How long to show each, for the task's own pace.")


class _Moment(NamedTuple):
    step: int
    action: int | None
    payoff: float
    ended: bool


def film(run: Run, seed: int = 0) -> Episode:
    """Play an episode on a new Gymnasium object. The run is only read."""
    task = run.spec.environment
    if not (isinstance(task, Gymnasium) and "episode" in task.views()):
        raise refusal("environment", "Only a Gymnasium task that draws itself is shown", task.kind)
    try:
        with _drawing, closing(task.open(render_mode="rgb_array")) as env:
            return _film(run, task, env, seed)
    except PluginError:
        raise
    except (ImportError, library.load().error.DependencyNotInstalled) as error:
        raise PluginError(
            f"Drawing {task.id} needs a package that is missing: {error}. {library.INSTALL}, "
            "which brings pygame"
        ) from error
    except Exception as error:
        raise PluginError(f"{task.id} failed. {word_error(error)}") from error


def _film(run: Run, task: Gymnasium, env: library.Env, seed: int) -> Episode:
    # Drawing costs far more than playing, so a first pass finds which steps to draw.
    episodes = Episodes(task, env)
    deadline = time.monotonic() + MAX_SECONDS
    for moment in _play(run, episodes, seed, task.step_limit()):
        steps = moment.step
        if steps and time.monotonic() > deadline:
            break
    every = math.ceil(steps / (MOST_FRAMES - 1))
    frames = []
    for moment in _play(run, episodes, seed, steps):
        if moment.step % every == 0 or moment.step == steps:
            frames.append(Frame(**moment._asdict(), image=_as_url(env.render())))
    return Episode(
        problems_done=run.problems_done,
        seed=seed,
        ended=moment.ended,
        frames=frames,
        frame_seconds=every / (env.metadata.get("render_fps") or _USUAL_RATE),
    )


def _play(run: Run, episodes: Episodes, seed: int, steps: int) -> Iterator[_Moment]:
    payoff = 0.0
    episodes.reset(seed)
    yield _Moment(0, None, payoff, ended=False)
    for step in range(1, steps + 1):
        action = int(greedy_actions(run.predict_packed(episodes.inputs))[0])
        outcome = episodes.step(action)
        payoff += episodes.payoffs[0, action]
        yield _Moment(step, action, payoff, outcome == ENDED)
        if outcome:
            return


def _as_url(pixels: Any) -> str:
    from PIL import Image

    image, file = Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    image.thumbnail((MOST_PIXELS, MOST_PIXELS), Image.Resampling.BOX)
    image.save(file, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
