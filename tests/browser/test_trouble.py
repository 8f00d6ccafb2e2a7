"""What the page says while the engine compiles, and when a run fails."""

from playwright.sync_api import expect

from tests.browser.pages import button, expect_status, wait_for_curve

# Each hindrance lasts for as long as its file exists.
HINDRANCES = """
import pathlib, time
import xcs_engine

here = pathlib.Path(__file__).parent
warm_up, advance_for = xcs_engine.warm_up, xcs_engine.Run.advance_for

def slow_warm_up(**options):
    while (here / "compiling").exists():
        time.sleep(0.05)
    warm_up(**options)

def failing_advance_for(*arguments, **options):
    if (here / "failing").exists():
        raise RuntimeError("a fault in the engine")
    return advance_for(*arguments, **options)

xcs_engine.warm_up, xcs_engine.Run.advance_for = slow_warm_up, failing_advance_for
"""


def test_a_run_waits_for_the_engine_fails_with_its_cause_and_is_tried_again(
    page, start_server, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(HINDRANCES)
    (tmp_path / "compiling").touch()
    (tmp_path / "failing").touch()
    server = start_server("--workers", 1, env={"PYTHONPATH": str(tmp_path)})
    page.goto(server.url)
    page.get_by_role("button", name="Start the 11-multiplexer").click()
    expect_status(page, "queued")
    expect(page.get_by_text("Preparing the engine")).to_be_visible()

    (tmp_path / "compiling").unlink()
    expect_status(page, "failed")
    expect(page.get_by_role("alert").first).to_contain_text("a fault in the engine")
    expect(page.get_by_text("Preparing the engine")).to_be_hidden()

    (tmp_path / "failing").unlink()
    button(page, "Try again").click()
    wait_for_curve(page, "x.length > 0")
    page.close()
