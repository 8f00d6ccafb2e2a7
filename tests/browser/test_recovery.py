"""Pages go on after the server was away, and follow what another window changes."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.pages import button, choose, expect_status, field, wait_for_curve
from tests.experiments import STUDY, finish_experiment
from tests.reference import SHORT

BRIEF_STUDY = STUDY | {"base": SHORT, "seeds": 1}


def go(page, path):
    """As a link would, without loading the page again."""
    page.evaluate("path => { location.hash = path }", path)


def test_pages_opened_while_the_server_is_away_come_when_it_is_back(
    page, start_server, console_errors
):
    server = start_server("--workers", 1)
    run = server.finish(SHORT)
    page.goto(f"{server.url}/#/runs/{run['id']}")
    wait_for_curve(page, "x.length > 0")
    server.stop()
    choose(page, "More for", "Export to a file")
    expect(page.get_by_text("The file was not saved. The server cannot be")).to_be_visible()

    # Away for long enough that the page forgets the run.
    go(page, "/runs/none")
    page.wait_for_timeout(2500)
    go(page, f"/runs/{run['id']}")
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("cannot be reached")
    server.start()
    wait_for_curve(page, "x.length > 0")

    server.stop()
    go(page, "/new")  # Its code has not been fetched yet.
    expect(page.get_by_text("It needs the server")).to_be_visible()
    expect(button(page, "Reload")).to_have_count(0)
    server.start()
    expect(button(page, "Start run")).to_be_enabled()
    page.close()
    console_errors.clear()


def test_a_refused_download_says_why(page, server):
    run = server.finish(SHORT)
    page.goto(f"/#/runs/{run['id']}?at=999")
    choose(page, "Export", "All rules as CSV")
    expect(page.locator(".toast")).to_have_text(
        "The file was not saved. This run's populations go from 0 to 300 problems."
    )


def test_renaming_keeps_notes_that_were_changed_meanwhile(page, server):
    run, experiment = server.finish(SHORT), finish_experiment(server, BRIEF_STUDY)
    for path in (f"/runs/{run['id']}", f"/experiments/{experiment['id']}"):
        page.goto(f"/#{path}")
        expect_status(page, "finished")
        choose(page, "More for", "Rename")
        server.http.patch(f"/api{path}", json={"notes": "From elsewhere"})
        field(page, "Name").fill("Renamed")
        button(page, "Save").click()
        expect(page.get_by_role("heading", name="Renamed")).to_be_visible()
        assert server.get(f"/api{path}")["notes"] == "From elsewhere"
        page.goto("about:blank")


def test_a_ticked_run_that_is_deleted_is_unticked(page, server, console_errors):
    runs = [server.finish(SHORT | {"name": f"Ticked {letter}"}) for letter in "ABC"]
    page.goto("/")
    for run in runs:
        page.get_by_role("checkbox", name=f"Compare {run['name']}").check()
    server.http.delete(f"/api/runs/{runs[0]['id']}")
    page.get_by_role("link", name="Compare 2").click()
    expect(page.locator(".results-name")).to_have_text(["Ticked B", "Ticked C"])
    console_errors.clear()


def test_an_overlay_shows_the_rest_when_runs_are_deleted_or_renamed(page, server):
    ids = [server.finish(SHORT | {"name": name})["id"] for name in ("One", "Two", "Three")]
    query = urlencode({"run": ids, "variant": ["One", "Two"], "reference": "Two"}, doseq=True)
    page.goto(f"/#/compare?{query}")
    expect(page.locator(".results-name")).to_have_count(3)
    server.http.delete(f"/api/runs/{ids[0]}")
    server.http.patch(f"/api/runs/{ids[1]}", json={"name": "Second"})
    expect(page.locator(".variant-legend [aria-pressed=true]")).to_have_text(["Second", "Three"])
    expect(page.get_by_role("alert")).to_have_count(0)
    button(page, "Untick").click()
    expect(page).not_to_have_url(re.compile(ids[0]))

    page.goto(f"/#/compare?run={ids[0]}")
    button(page, "Untick").click()
    expect(page.get_by_text("No runs chosen")).to_be_visible()


def test_every_page_of_an_experiment_follows_another_window(page, start_server, console_errors):
    server = start_server("--workers", 1)
    experiment = server.post("/api/figures/kharbat-lesson/run?seeds=30")
    path = f"/api/experiments/{experiment['id']}"
    server.post(f"{path}/pause")
    figure, gallery = page.context.new_page(), page.context.new_page()
    page.goto(f"{server.url}/#/experiments/{experiment['id']}")
    figure.goto(f"{server.url}/#/gallery/kharbat-lesson")
    gallery.goto(f"{server.url}/#/gallery")
    badges = [
        page.locator(".page > header .badge"),
        figure.locator(".page > header .badge"),
        gallery.locator(".figure-card .badge"),
    ]
    for badge in badges:
        expect(badge).to_have_text(re.compile("paused|incomplete"))

    server.post(f"{path}/resume")
    for badge in badges:
        expect(badge).to_have_text(re.compile("running|queued"))

    server.http.delete(path)
    expect(page.get_by_text("There is no such experiment")).to_be_visible()
    expect(button(figure, "Run ten seeds")).to_be_visible()
    expect(badges[2]).to_have_count(0)
    page.close()
    console_errors.clear()
