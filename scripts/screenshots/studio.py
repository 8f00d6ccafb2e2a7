"""What the scenes share: a real server, a page on it, and ways to set that page up."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Locator, Page, expect

from tests.browser.pages import button
from tests.live import LiveServer

ROOT = Path(__file__).parents[2]
WIDTH, HEIGHT = 1320, 800
PATIENCE_MS = 60_000
# Charts are drawn a moment after their data has come.
SETTLE_MS = 1500
WOODS2 = {"environment": {"kind": "woods", "map": "woods2"}, "record_every": 2, "seed": 1}

# A scene sets a page up, and yields each picture's name with its frames. A still has one.
Shots = Iterator[tuple[str, list[bytes]]]


@dataclass
class Studio:
    server: LiveServer
    page: Page

    def resize(self, height: int) -> None:
        self.page.set_viewport_size({"width": WIDTH, "height": height})

    def visit(self, path: str, **view: Any) -> None:
        self.page.goto(f"{self.server.url}/#{path}?{urlencode(view)}")

    def show_run(self, spec: dict[str, Any], **view: Any) -> str:
        run = self.server.finish(spec | {"seed": 1})
        self.visit(f"/runs/{run['id']}", **view)
        return str(run["id"])

    def show_table(self, csv: str, name: str, class_column: str) -> None:
        options = {"file": name, "class_column": class_column}
        answer = self.server.http.post("/api/tables", params=options, content=csv)
        self.show_run({"environment": answer.raise_for_status().json()["environment"]})

    def card(self, title: str) -> Locator:
        return self.page.get_by_role("region", name=title, exact=True)

    def pick_rule(self) -> None:
        self.page.locator("tr[data-rule]").first.dispatch_event("click")

    def hold_animat(self, walks: int, once: str) -> None:
        """Hold it after that many walks, as soon as the selector `once` finds something."""
        self.page.locator(".walk-bars i").nth(walks - 1).wait_for()
        hold = button(self.page, "Hold the animat").element_handle()
        # Done in the page, since the moment may pass during a round trip.
        self.page.wait_for_function(
            "([once, hold]) => document.querySelector(once) && !hold.click()", arg=[once, hold]
        )

    def still(self, subject: Locator | None = None) -> list[bytes]:
        """A picture of the subject, or of the window, once it is drawn."""
        self.page.locator(".page").wait_for()
        self.page.mouse.move(0, 0)
        expect(self.page.locator("[aria-busy=true], .spin")).to_have_count(0, timeout=PATIENCE_MS)
        self.page.wait_for_timeout(SETTLE_MS)
        return [(subject or self.page).screenshot()]
