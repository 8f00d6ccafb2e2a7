"""Make the pictures in docs/images from a real run: `python -m scripts.screenshots`."""

import re
import tempfile
from pathlib import Path

from tests.browser.chromium import LAPTOP, running_chromium
from tests.browser.pages import button, wait_for_curve
from tests.live import LiveServer

IMAGES = Path(__file__).parents[1] / "docs" / "images"
WOODS2 = {"environment": {"kind": "woods", "map": "woods2"}, "record_every": 2, "seed": 1}
PROBLEMS_BEFORE_THE_PICTURE = 1500
# Long enough for the animat to have a few walks behind it.
SETTLE_MS = 9000
# Long enough for a held animat to finish its move, and to be seen whole on a cell.
HOLD_MS = 2500


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(folder) as server,
        running_chromium() as browser,
    ):
        for theme in ("light", "dark"):
            run_id = server.create(WOODS2, paused=True, pace=20)["id"]
            server.post(f"/api/runs/{run_id}/step", {"problems": PROBLEMS_BEFORE_THE_PICTURE})
            server.post(f"/api/runs/{run_id}/resume")
            viewport = LAPTOP | {"height": 1120}
            with browser.new_page(viewport=viewport, color_scheme=theme) as page:
                page.goto(f"{server.url}/#/runs/{run_id}?baseline=on")
                wait_for_curve(page, "x.length > 0")
                page.wait_for_timeout(SETTLE_MS)
                two_steps_from_food = page.locator("tr[data-rule]", has_text=re.compile(r"710\.\d"))
                two_steps_from_food.first.dispatch_event("click")
                page.locator("[data-layer=matched]").wait_for()
                button(page, "Hold the animat").dispatch_event("click")
                page.wait_for_timeout(HOLD_MS)
                page.screenshot(path=IMAGES / f"run-{theme}.png")


if __name__ == "__main__":
    main()
