"""Whatever stands under the history slider's label is of that moment, or is visibly not."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, upload

SPEC = {"environment": {"kind": "multiplexer", "bits": 11}, "problems": 3050, "record_every": 100}


@pytest.fixture(scope="module")
def run_id(server):
    return server.finish(SPEC | {"seed": 1})["id"]


def rewind_to_start(page):
    slider = page.get_by_role("slider", name="History")
    expect(slider).to_be_enabled()
    slider.press("Home")


@pytest.mark.parametrize(("at", "point"), [(150, "100"), (None, "3,000")])
def test_between_two_points_the_curve_and_the_table_count_the_same_rules(
    page, server, run_id, at, point
):
    rules = server.get(f"/api/runs/{run_id}/population", at=at or 3050)["macroclassifiers"]
    page.goto(f"/#/runs/{run_id}" + (f"?at={at}" if at else ""))
    expect(page.locator(".rule-count")).to_have_text(f"{rules} rules")
    expect(page.locator("[data-metric=macroclassifiers] strong")).to_have_text(str(rules))
    expect(page.locator("[data-metric=performance] figcaption")).to_contain_text(f"at {point}")


def test_rules_listed_for_a_rule_go_with_it_on_rewinding(page, server, run_id, console_errors):
    rule = server.get(f"/api/runs/{run_id}/population")["rules"][0]["id"]
    page.goto(f"/#/runs/{run_id}?q=-subsumes:@{rule}&rule={rule}")
    expect(page.locator("tr[data-rule]").first).to_be_visible()
    expect(page.locator(".rule-sentence")).to_be_visible()
    rewind_to_start(page)
    expect(page.get_by_text("not in the population at this point")).to_be_visible()
    expect(page.locator("tr[data-rule], .rule-sentence")).to_have_count(0)
    expect(page.locator(".rule-count")).to_be_empty()
    console_errors.clear()


def test_rules_fade_while_another_moment_loads_go_if_it_fails_and_come_later(
    page, run_id, console_errors
):
    page.goto(f"/#/runs/{run_id}")
    expect(page.locator("tr[data-rule]").first).to_be_visible()
    held = []
    page.route("**/population?*sort=*", lambda route: held.append(route))
    with page.expect_request("**/population?*sort=*"):
        rewind_to_start(page)
    expect(page.get_by_role("grid", name="Rules")).to_have_css("opacity", "0.3")

    held[-1].abort()
    expect(page.locator(".population").get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator("tr[data-rule]")).to_have_count(0)

    page.unroute_all()
    expect(page.locator(".rule-count")).to_have_text("0 rules")
    expect(page.get_by_role("alert")).to_have_count(0)
    console_errors.clear()


def test_predictions_follow_the_moment(page):
    page.goto("/#/tables")
    rows = "size,kind\n" + "".join(f"{n},{'big' if n > 49 else 'wee'}\n" for n in range(99))
    upload(page, "sizes.csv", rows)
    button(page, "Start run").click()
    expect(page.get_by_role("slider", name="History")).to_be_enabled()
    button(page, "Stop").click()
    page.get_by_role("tab", name="Predict").click()
    button(page, "Predict this row").click()
    predictions = page.get_by_role("list", name="Predictions")
    expect(predictions).to_be_visible()
    with page.expect_response("**/predictions?*at=0*"):
        rewind_to_start(page)
    expect(predictions).to_contain_text("No rule matches")
