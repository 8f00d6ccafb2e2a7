"""The greedy policy at play in a Gymnasium task."""

import os
from typing import Annotated

from fastapi import APIRouter, Query

from xcs_dashboard.schemas.runs import Count
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import StateDep
from xcs_engine.gym.filming import Episode, film

router = APIRouter(prefix="/runs/{run_id}", tags=["population"], route_class=CostlyRoute)

# Pygame would reach for the screen and the sound card, which on macOS ends a process whose main
# thread is not the one to ask.
_HEADLESS = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}


@router.get("/episode")
def get_episode(
    state: StateDep, seed: Annotated[Count, Query(description="Decides the task's chances.")] = 0
) -> Episode:
    """Up to 100 pictures of one episode under the current population, which is only read."""
    os.environ.update(_HEADLESS)
    return film(state, seed)
