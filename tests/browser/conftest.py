"""A real Chromium on the built frontend. Any error in its console fails the test."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, running_chromium

PATIENCE_MS = 60_000  # The first run on a machine waits for the engine to compile.
# Chromium logs every refused request, although the page shows these to the user as it should.
REFUSAL = re.compile(r"Failed to load resource: .* status of (409|413|422)")
# A stale answer is faded on purpose, and a live one may go stale in the middle of an audit.
NEVER_FADE = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('[aria-busy="true"] > * { opacity: 1 !important; }');
  document.adoptedStyleSheets = [sheet];
}"""

expect.set_options(timeout=PATIENCE_MS)


# Playwright's event loop occupies the thread, so it must be gone before other tests need asyncio.
@pytest.fixture(scope="module")
def browser():
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def console_errors():
    """The errors so far. A test that provokes some checks them and clears the list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, server, start_server, console_errors):
    """A laptop-sized page, on which `page.goto("/#/runs/...")` addresses the shared server.

    Taking `start_server` makes it close before a test's own server stops.
    """

    def note(message):
        if message.type == "error" and not REFUSAL.match(message.text):
            console_errors.append(message.text)

    context = browser.new_context(base_url=server.url, viewport=LAPTOP)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.on("console", note)
    page.on("pageerror", lambda error: console_errors.append(str(error)))
    yield page
    context.close()


@pytest.fixture
def axe(page):
    """Call it to assert that the page as it stands has no serious fault of accessibility."""

    def check():
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        page.evaluate(NEVER_FADE)
        faults = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in {"serious", "critical"}
        ]
        assert faults == []

    return check
