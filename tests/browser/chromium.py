"""The browser that tests, benchmarks and screenshots use."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

LAPTOP = {"width": 1440, "height": 900}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def running_chromium():
    """The one that $CHROMIUM names, else the one on PATH, else Playwright's own."""
    on_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    executable = os.environ.get("CHROMIUM") or on_path
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=_OFFLINE) as browser,
    ):
        yield browser
