"""An experiment on a user's operator, from the editor to its table."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.live import LiveServer
from tests.own_metric import plugin_options


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin-experiments")
    with LiveServer(folder, *plugin_options(folder)) as live:
        yield live


def test_a_parameter_is_offered_once_its_operator_is_chosen_and_is_in_the_results(page, axe):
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
