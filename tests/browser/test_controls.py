"""Steering a run, and going back, on or sideways from it."""

from playwright.sync_api import expect

from tests.browser.pages import (
    button,
    choose,
    expect_status,
    field,
    open_run_id,
    wait_for_curve,
)
from tests.live import eventually
from tests.reference import MUX, assert_undisturbed


def test_pause_step_speed_stop_and_run_longer(page, server):
    run_id = server.create(MUX | {"problems": 10**6}, pace=20)["id"]
    page.goto(f"/#/runs/{run_id}")
    expect(page.get_by_role("region", name="Controls")).to_contain_text("h left")
    button(page, "Pause").click()
    expect_status(page, "paused")
    done = server.run(run_id)["problems_done"]
    button(page, "Step").click()
    expect(page.get_by_test_id("problems-done")).to_have_text(f"{done + 1:,}")

    page.get_by_role("slider", name="Speed").press("ArrowRight")
    eventually(lambda: server.run(run_id)["pace"] == 50)
    button(page, "Resume").click()
    expect_status(page, "running")
    button(page, "Stop").click()
    expect_status(page, "stopped")

    done = server.run(run_id)["problems_done"]
    button(page, "Run longer").click()
    page.get_by_label("More problems").fill("60")
    button(page, "Extend").click()
    expect_status(page, "finished")
    assert server.run(run_id)["problems_done"] == done + 60
    assert_undisturbed(server, run_id)


def test_history_goes_back_and_a_fork_condenses_from_there(page, server, axe):
    run_id = server.finish(MUX)["id"]
    at = server.get(f"/api/runs/{run_id}/history")["points"][-2]
    page.goto(f"/#/runs/{run_id}")
    history = page.get_by_role("slider", name="History")
    expect(history).to_be_enabled()
    history.press("ArrowLeft")
    page.reload()
    expect(history).to_have_attribute("aria-valuetext", f"Problem {at:,}")

    choose(page, "More for", "Fork")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Condense", exact=True).click()
    field(dialog, "Learning rate").fill("2")
    button(page, "Start fork").click()
    expect(field(dialog, "Learning rate")).to_have_accessible_description(
        "Input should be a number above 0 and at most 1"
    )
    axe()
    field(dialog, "Learning rate").fill("")
    button(page, "Start fork").click()
    expect(page.get_by_role("link", name=f"forked at {at:,}")).to_be_visible()

    fork = server.run(open_run_id(page))
    assert fork["parent"] == {"id": run_id, "problems": at}
    assert (fork["spec"]["params"]["chi"], fork["spec"]["params"]["mu"]) == (0, 0)
    wait_for_curve(page, "x[0] === 50 && x.at(-1) === 3000")


def test_a_run_deleted_elsewhere_says_so(page, server, console_errors):
    run_id = server.finish(MUX)["id"]
    page.goto(f"/#/runs/{run_id}")
    wait_for_curve(page, "x.length > 0")
    server.http.delete(f"/api/runs/{run_id}")
    expect(page.get_by_text("There is no such run")).to_be_visible()
    page.reload()
    expect(page.get_by_text("There is no such run")).to_be_visible()
    page.close()
    assert all("404" in error for error in console_errors)
    console_errors.clear()
