"""The scene for the README's animation, in which the animat learns Woods2."""

import numpy as np

from .studio import WOODS2, Shots, Studio

LEARNED = 1500
# The problems done at each frame. Most of the learning comes early, and the end shows its result.
PROBLEMS = [*np.geomspace(4, LEARNED, 130).round().astype(int).tolist(), *[LEARNED] * 60]
# The page's time that passes in a frame, which is one hurried step of the animat.
FRAME_MS = 130
# Redrawn curves take most of the film's bytes, so the run moves on only now and then.
FRAMES_A_STEP = 5
# A first walk that ends sooner has found food by luck, and would not look lost.
LOST_FRAMES = 30


def film(studio: Studio) -> Shots:
    studio.page.clock.install()
    while not (frames := _take(studio)):
        studio.page.clock.resume()
        studio.page.goto("about:blank")
    yield "learning", frames


def _take(studio: Studio) -> list[bytes]:
    """The page's clock moves frame by frame, so the film is smooth however busy the machine is."""
    page, server = studio.page, studio.server
    run_id = server.create(WOODS2, paused=True)["id"]
    studio.visit(f"/runs/{run_id}")
    page.get_by_text("at the start").wait_for()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    panels = page.locator(".run-views").bounding_box()
    frames, done = [], 0
    for frame, due in enumerate(PROBLEMS):
        if frame % FRAMES_A_STEP == 0 and due > done:
            server.post(f"/api/runs/{run_id}/step", {"problems": due - done})
            done = due
        page.clock.run_for(FRAME_MS)
        if frame < LOST_FRAMES and page.locator(".walk-bars i").count():
            return []
        frames.append(page.screenshot(clip=panels))
    return frames
