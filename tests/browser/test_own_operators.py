"""Users' operators, metrics and tasks in the forms and on a run's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    button,
    choose,
    drawn,
    expect_status,
    field,
    open_run_id,
    wait_for_curve,
)
from tests.live import LiveServer
from tests.own_metric import ADAPTIVE, plugin_options


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own-operators")
    with LiveServer(folder, *plugin_options(folder)) as live:
        yield live


def mutation(page):
    return page.get_by_role("combobox", name="Mutation", exact=True)


def setting(page, title):
    return page.locator(".settings > div", has=page.get_by_text(title, exact=True)).locator("dd")


def test_an_operator_is_chosen_with_its_parameter_and_metric_and_then_seen(page, server, axe):
    page.goto("/#/new")
    field(page, "Problems").first.fill("1000")
    page.get_by_text("more settings").click()
    expect(field(page, "Rate step")).to_have_count(0)
    mutation(page).select_option("adaptive")
    beside = page.locator(".field", has=mutation(page)).locator("+ .field").get_by_role("textbox")
    expect(beside).to_have_accessible_name("Rate step")
    expect(beside).to_have_attribute("placeholder", "0.5")
    beside.fill("3")
    expect(page.get_by_role("alert")).to_contain_text("at most 2")
    beside.fill("0.8")
    page.get_by_role("checkbox", name="Mean rate").check()
    expect(page.get_by_text("setting to correct")).to_have_count(0)
    axe()
    page.get_by_role("tab", name="Flat out").click()
    button(page, "Start run").click()
    expect_status(page, "finished")

    run_id = open_run_id(page)
    assert server.run(run_id)["spec"]["params"]["rate_step"] == 0.8
    wait_for_curve(page, "x.at(-1) === 1000", "mean_rate")
    assert drawn(page, "mean_rate")[1] == server.metrics(run_id)["mean_rate"]

    page.get_by_role("searchbox").fill("rate>0.05")
    button(page, "Rate").click()
    found = server.get(f"/api/runs/{run_id}/population", q="rate>0.05", sort="-rate")
    expect(page.locator(".rule-count")).to_contain_text(f"{found['total']} of")
    first = page.locator("[data-rule]").first
    expect(first).to_have_attribute("data-rule", str(found["rules"][0]["id"]))
    shown = float(first.locator("[data-column=rate]").inner_text())
    assert shown == pytest.approx(found["rules"][0]["extras"]["rate"], rel=1e-3)

    page.goto(f"/#/runs/{run_id}/step")
    page.get_by_role("navigation").get_by_role("button", name="Update of [A]").click()
    expect(page.get_by_role("columnheader", name="Rate", exact=True)).to_be_visible()
    page.goto(f"/#/runs/{run_id}")

    choose(page, "More for", "Fork")
    page.get_by_text("more settings").click()
    expect(field(page, "Rate step")).to_have_attribute("placeholder", "0.8")
    page.get_by_role("checkbox", name="Mean rate").uncheck()
    expect(page.get_by_role("dialog")).to_contain_text("curves begin at problem 1,000")
    button(page, "Start fork").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("fork at 1,000")
    expect(page.locator("[data-metric]")).to_have_count(3)


@pytest.mark.parametrize("item", ["New run with these settings", "Repeat over seeds"])
def test_a_copy_names_its_operators_and_no_digest(page, server, item):
    page.goto(f"/#/runs/{server.create(ADAPTIVE, paused=True)['id']}")
    choose(page, "More for", item)
    page.wait_for_url(re.compile("spec="))
    assert ("mean_rate" in page.url, "plugins" in page.url) == (True, False)


def test_an_experiment_is_offered_a_parameter_once_its_operator_is_chosen(page, axe):
    base = '{"environment":{"kind":"multiplexer","bits":6},"problems":1000}'
    page.goto(f'/#/experiments/new?spec={{"base":{base},"seeds":2}}')
    picker = page.get_by_label("Vary a setting")
    expect(picker).to_contain_text("Mutation")
    expect(picker).not_to_contain_text("Rate step")
    picker.select_option("params.mutation")
    button(page, "Free").click()
    button(page, "Adaptive").click()
    picker.select_option("params.rate_step")
    values = page.get_by_role("region", name="Grid of values").get_by_role("textbox")
    expect(values).to_have_value("0.5")
    values.fill("0.5, 1")
    expect(page.locator(".form-footer")).to_contain_text("3 variants")

    button(page, "Start experiment").click()
    expect(page.get_by_text("6 of 6 runs finished")).to_be_visible()
    results = page.get_by_role("region", name="Results")
    steps = results.locator(".results-setting").filter(has_text="Rate step")
    expect(steps).to_have_text(["Rate step: 0.5", "Rate step: 1"])
    expect(results.locator("footer")).to_have_attribute("aria-busy", "false")
    expect(results.locator("footer")).to_have_css("opacity", "1")
    axe()


def test_the_pages_follow_a_restart_without_the_plugins(start_server, page, server, console_errors):
    task = {"kind": "copying.FirstBit", "bits": 5}
    params = ADAPTIVE["params"] | {"rate_step": 0.3, "after_update": "specify"}
    run = server.create({"environment": task, "params": params}, paused=True)
    page.goto("/#/new")
    page.get_by_text("more settings").click()
    expect(field(page, "Environment").locator("option", has_text="First bit")).to_have_count(1)
    expect(field(page, "After each update")).to_be_visible()

    server.stop()
    start_server("--port", server.port, "--workers", 1, folder=server.data_dir.parent)
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")  # Sooner than the next poll.
    expect(mutation(page).locator("option")).to_have_text(["Niche", "Free", "Informed"])
    for title in (
        "Choice of action",
        "After each update",
        "Covered rule",
        "Own metrics",
        "Plugins",
    ):
        expect(page.get_by_text(title)).to_have_count(0)
    assert all("ERR_" in error for error in console_errors)
    console_errors.clear()

    page.goto(f"/#/runs/{run['id']}")
    choose(page, "More for", "Settings")
    shown = {
        "Bits": "5",
        "Mutation": "Adaptive",
        "After each update": "Specify",
        "Own metrics": "Mean rate",
        "Rate step": "0.3",
    }
    for title, text in shown.items():
        expect(setting(page, title)).to_have_text(text)
