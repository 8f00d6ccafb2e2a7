"""The animat's card opens with the animat lost, and always shows one moment."""

import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, finish_open_run
from tests.reference import WOODS

# Notes what the card says in every frame in which the animat is there.
WATCH = """() => {
    window.seen = [];
    const text = selector => document.querySelector(selector)?.textContent;
    requestAnimationFrame(function note() {
        if (document.querySelector(".animat")) seen.push({
            moment: text(".woods-moment"),
            known: +text(".woods-score strong"),
            step: +/^Step (\\d+)/.exec(text(".walk-log strong"))?.[1] || 0,
        });
        requestAnimationFrame(note);
    });
}"""


@pytest.fixture(scope="module")
def run_id(server):
    return server.finish(WOODS)["id"]


def test_a_start_shows_the_animat_lost_however_late_its_card_opens(page, server):
    held = []
    page.route("**/woods", lambda route: held.append(route))
    page.goto("/")
    page.evaluate(WATCH)
    with page.expect_request("**/woods"):
        page.get_by_role("button", name="Start Woods2").click()
    run_id = finish_open_run(page, server)["id"]
    expect(button(page, "Run longer")).to_be_visible()
    for route in held:
        route.continue_()
    page.unroute("**/woods")
    page.wait_for_function("seen.at(-1)?.moment === 'after 4,000 problems'")

    seen = page.evaluate("seen")
    shown = [key for key, _ in groupby((frame["moment"], frame["known"]) for frame in seen)]
    moments = {
        0: "Replay: at the start",
        10: "Replay: after 10 problems",
        50: "Replay: after 50 problems",
        4000: "after 4,000 problems",
    }
    assert shown == [
        (words, sum(server.get(f"/api/runs/{run_id}/woods/policy", at=at)["optimal"]))
        for at, words in moments.items()
    ]
    assert max(frame["step"] for frame in seen if frame["known"] == 0) >= 9
    expect(page.locator(".walk-log")).to_contain_text("Walks at problems 0–")

    page.reload()
    expect(page.locator(".woods-moment")).not_to_be_empty()
    assert page.locator(".woods-moment").text_content() == moments[4000]


def test_a_lucky_walk_is_shown_and_followed_by_another(page, server):
    spec = WOODS | {"environment": {"kind": "woods", "rows": ["FFF", "F.F", "FFF"]}}
    run_id = server.create(spec, paused=True)["id"]
    page.goto(f"/#/runs/{run_id}")
    expect(page.locator(".walk-log")).to_be_visible()
    server.post(f"/api/runs/{run_id}/resume")
    expect(page.locator(".woods-moment")).to_contain_text("after")
    assert page.locator('.walk-bars [title^="At problem 0: food after 1 step"]').count() >= 7


def test_the_replay_is_skipped_and_a_held_animat_names_its_moment(page, server):
    run_id = server.create(WOODS, paused=True)["id"]
    page.goto(f"/#/runs/{run_id}")
    button(page, "Hold the animat").click()
    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id)
    button(page, "Skip the replay").click()
    expect(page.locator(".woods-moment")).to_have_text("after 600 problems")

    expect(page.locator(".animat")).to_be_visible()
    server.post(f"/api/runs/{run_id}/extend", {"problems": 100})
    expect(page.locator(".woods-moment")).to_have_text("after 700 problems")
    expect(page.locator(".woods figcaption")).to_have_text("At problem 600")


def test_nothing_of_the_latest_moment_stays_after_a_rewind(page, server, run_id, console_errors):
    rule = server.get(f"/api/runs/{run_id}/population")["rules"][0]["id"]
    page.goto(f"/#/runs/{run_id}?rule={rule}")
    expect(page.locator(".walk-bars i").first).to_be_visible()
    for layer in ("matched", "value"):
        expect(page.locator(f"[data-layer={layer}]")).to_be_visible()

    held, earlier = [], re.compile(r"/woods/policy\?at=0")
    page.route(earlier, lambda route: held.append(route))
    with page.expect_request(earlier):
        page.get_by_role("slider", name="History").press("Home")
    assert page.locator(".walk-bars i, .animat, .senses, [data-layer=matched]").count() == 0
    expect(page.locator(".woods-moment")).to_have_text("after 600 problems")
    expect(page.locator(".policy")).to_have_css("opacity", "0.3")

    held.pop().abort()
    expect(page.locator(".woods").get_by_role("alert")).to_contain_text("cannot be reached")
    assert page.locator(".policy, [data-layer=value], .woods-score, .animat").count() == 0

    page.unroute(earlier)
    expect(page.locator(".woods-score")).to_contain_text("in 0 of 288 cells")
    expect(page.locator(".woods-moment")).to_have_text("at the start")
    expect(page.locator(".walk-log")).to_contain_text(re.compile("guesses|by luck"))
    assert all("Failed to load resource" in error for error in console_errors)
    console_errors.clear()


def test_dropping_the_animat_keeps_a_typed_search(page, server, run_id):
    inputs = server.get(f"/api/runs/{run_id}/woods")["inputs"]
    page.goto(f"/#/runs/{run_id}?q=numerosity>1")
    board, search = page.get_by_role("application"), page.get_by_role("searchbox")
    for cell in (0, 1):
        board.press("Enter")
        expect(search).to_have_value(f"numerosity>1 matches:{inputs[cell]}")
        board.press("ArrowRight")
    button(page, "Start anywhere").click()
    expect(search).to_have_value("numerosity>1")
