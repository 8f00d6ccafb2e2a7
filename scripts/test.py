"""Install what the tests need, a browser included, and run them. Options go to pytest."""

import os
import shutil
import subprocess
import sys

from environment import install_development_tools, python, require

DEBIANS_BROWSER = "chromium-headless-shell"
OPEN_PLAYWRIGHTS_BROWSER = """
import sys
from playwright.sync_api import Error, sync_playwright
with sync_playwright() as playwright:
    try:
        playwright.chromium.launch().close()
    except Error as error:
        sys.exit(error.message)
"""


def install_browser() -> None:
    """Make sure of a Chromium: the one on PATH, else Playwright's, else the system's package."""
    if os.environ.get("CHROMIUM") or shutil.which(DEBIANS_BROWSER) or shutil.which("chromium"):
        return
    if install_playwrights_browser() or install_debians_browser():
        return
    sys.exit("The browser tests need Chromium. Install it on PATH, or set CHROMIUM to it.")


def install_playwrights_browser() -> bool:
    if python("-m", "playwright", "install", "--only-shell", "chromium"):
        return False
    # The download leaves out the system libraries that the browser links to.
    return python("-c", OPEN_PLAYWRIGHTS_BROWSER) == 0


def install_debians_browser() -> bool:
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
    if not shutil.which(apt[0]):
        return False
    install = [*apt, "install", "-qq", "--no-install-recommends", DEBIANS_BROWSER]
    print(f"Playwright has no working browser. Trying: {' '.join(install)}", flush=True)
    subprocess.call([*apt, "update", "-qq"])
    return subprocess.call(install) == 0


if __name__ == "__main__":
    install_development_tools()
    install_browser()
    # Otherwise every test process and every worker of theirs would compile at the same time.
    print("Compiling the engine ...", flush=True)
    require(python("-c", "import xcs_engine; xcs_engine.warm_up()"))
    sys.exit(python("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:]))
