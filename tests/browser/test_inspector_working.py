"""The step inspector's formulas, the ways back from it, and its views while they wait."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button

MUX = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 1000, "seed": 1}
WOODS = {"environment": {"kind": "woods", "max_steps": 3}, "problems": 100, "seed": 1}


@pytest.fixture(scope="module")
def run_id(server):
    return server.finish(MUX | {"params": {"population_size": 100}})["id"]


def open_stage(page, title):
    button(page.get_by_role("navigation", name="Stages"), title).click()
    expect(page.get_by_role("region", name=title, exact=True)).to_be_visible()


def shown_result(page, name):
    return page.locator(f".working [data-name={name}] .result")


def test_a_clicked_rule_is_worked_through_from_stage_to_stage(page, server, run_id, axe):
    stages = server.get(f"/api/runs/{run_id}/trace", problem=300)["stages"]
    [update] = [stage for stage in stages if stage["kind"] == "update"]
    page.goto(f"/#/runs/{run_id}/step?problem=300")
    open_stage(page, "Update of [A]")
    expect(page.locator(".working [data-name=prediction]")).to_contain_text("p ← p + η · (P − p)")
    expect(page.locator(".working [data-name=rate] .fraction").first).to_have_text("1/exp")
    for row in (0, update["total"] - 1):
        rule = update["rules"][row]
        if row:
            page.locator(".stage tbody tr").nth(row).get_by_role("cell").last.click()
        expect(shown_result(page, "set_size")).to_have_text(f"= {rule['set_size']:.4g}")
        expect(page.locator(".worked-for")).to_contain_text(rule["condition"])
    axe()

    open_stage(page, "Prediction array")
    page.reload()
    expect(page.locator(".stage tr[data-picked=true]")).to_contain_text(rule["condition"])
    page.locator(".stage .rule-list").scroll_into_view_if_needed()
    expect(page.locator(".stage tr[data-picked=true]")).to_be_in_viewport()
    expect(page.locator(".worked-for")).to_contain_text(rule["condition"])


def test_the_age_stands_beside_the_period_when_the_ga_is_not_due(page, run_id):
    page.goto(f"/#/runs/{run_id}/step?problem=1")
    open_stage(page, "GA: not due")
    expect(page.locator("[data-box=ga]")).to_contain_text("Not dueage = 0, θGA = 25")


def test_back_undoes_next_across_problems(page, server):
    run_id = server.finish(WOODS)["id"]
    last = len(server.get(f"/api/runs/{run_id}/trace", problem=1)["steps"]) - 1
    stages = server.get(f"/api/runs/{run_id}/trace", problem=1, step=last)["stages"]
    page.goto(f"/#/runs/{run_id}/step?problem=1&step={last}&stage={len(stages) - 1}")
    expect(page.locator(".stage-text")).to_have_text(stages[-1]["text"])
    button(page, "Next").click()
    expect(page.get_by_label("Problem", exact=True)).to_have_value("2")
    button(page, "Back").click()
    page.wait_for_url(re.compile(f"problem=1&step={last}&"))
    expect(page.locator(".stage-text")).to_have_text(stages[-1]["text"])


def test_the_way_back_keeps_the_moment_and_the_search(page, run_id):
    page.goto(f"/#/runs/{run_id}?at=200&q=numerosity%3E1")
    address = page.url
    page.get_by_role("link", name="Step inspector").click()
    expect(page.get_by_label("Problem", exact=True)).to_have_value("201")
    open_stage(page, "Match set")
    page.locator(".stage tbody tr").last.click()
    page.get_by_role("link", name="Back to the run").click()
    expect(page).to_have_url(address)


def test_the_probe_says_nothing_of_the_population_until_it_has_an_answer(page, run_id):
    held = []
    page.route("**/probe?*", lambda route: held.append(route))
    with page.expect_request("**/probe?*"):
        page.goto(f"/#/runs/{run_id}")
    panel = page.get_by_role("region", name="Ask the population")
    expect(panel).to_contain_text("Asking the population")
    assert not re.search("No answer|Match set: 0", panel.inner_text())
    page.unroute("**/probe?*")
    expect(page.get_by_test_id("answer")).to_contain_text("XCS answers")


def test_a_step_that_fails_to_load_shows_no_other_and_comes_by_itself(page, run_id, console_errors):
    page.goto(f"/#/runs/{run_id}/step?problem=5")
    problem = page.get_by_label("Problem", exact=True)
    expect(problem).to_have_value("5")
    page.route("**/trace?*", lambda route: route.abort())
    problem.fill("9")
    problem.press("Enter")
    expect(page.get_by_role("alert").first).to_be_visible()
    expect(page.locator(".cycle")).to_be_hidden()
    page.unroute("**/trace?*")
    expect(page.locator(".cycle")).to_be_visible()
    expect(problem).to_have_value("9")
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()


@pytest.mark.parametrize("spec", [MUX, WOODS], ids=["multiplexer", "woods"])
def test_every_stage_fits_a_small_phone(page, server, spec):
    run_id = server.finish(spec | {"name": "Unbroken" * 12})["id"]
    found = server.get(f"/api/runs/{run_id}/trace", problem=100, seek="ga")
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"/#/runs/{run_id}/step?problem={found['problem']}&step={found['step']}")
    for stage in found["stages"]:
        expect(page.locator(".stage-text")).to_have_text(stage["text"])
        assert page.evaluate("document.documentElement.scrollWidth") == 320, stage["title"]
        button(page, "Later stage").click()
