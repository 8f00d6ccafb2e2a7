"""A double click on a button that makes something makes one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, choose, expect_status, open_form
from tests.reference import SHORT


def posts_after_two_clicks(page, target):
    """Both clicks come before the page can draw again. Nothing reaches the server."""
    posts = []

    def starts(request):
        return request.method == "POST" and not request.url.endswith(("/resolve", "/plan"))

    def hold(route):
        posts.append(route.request.url) if starts(route.request) else route.continue_()

    expect(target).to_be_enabled()
    page.route("**/api/**", hold)
    with page.expect_request(starts):
        target.evaluate("button => { button.click(); button.click(); }")
    expect(target).to_be_disabled()
    page.wait_for_timeout(300)  # for a second one
    return posts


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/", "Start Woods2"),
        ("/", "Start Kharbat's lesson"),
        ("/new", "Start run"),
        ("/experiments/new", "Start experiment"),
        ("/gallery", "Run all|Run the other"),
    ],
)
def test_two_clicks_send_one_request(page, path, name):
    page.goto(f"/#{path}")
    assert len(posts_after_two_clicks(page, page.get_by_role("button", name=re.compile(name)))) == 1


def test_two_clicks_start_one_fork(page, server):
    page.goto(f"/#/runs/{server.finish(SHORT)['id']}")
    choose(page, "More for", "Fork")
    assert len(posts_after_two_clicks(page, button(page, "Start fork"))) == 1


def test_a_late_second_click_presses_nothing_on_the_next_page(page):
    open_form(page, "/new", SHORT | {"problems": 10**6})
    button(page, "Start run").click()
    expect_status(page, "running")
    button(page, "Stop").dispatch_event("click", {"detail": 2})
    button(page, "Pause").click()
    expect_status(page, "paused")
    posts = []
    page.on("request", lambda request: posts.append(request.url.rpartition("/")[2]))
    button(page, "Stop").dblclick()
    expect_status(page, "stopped")
    assert posts.count("stop") == 1
