"""Methods by tasks, from the editor to panels, tests and LaTeX."""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.pages import button, choose
from tests.experiments import METHODS_BY_TASKS, STUDY

OVERFLOW = "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"


def test_two_methods_on_three_tasks_go_from_the_editor_to_panels_and_latex(page, server, axe):
    page.goto(f"/#/experiments/new?spec={quote(json.dumps(METHODS_BY_TASKS))}")
    button(page, "Start experiment").click()
    expect(page.get_by_role("region", name="Mean ranks over 3 tasks")).to_contain_text("Friedman")
    titles = page.locator(".mean-plot figcaption")
    expect(titles).to_have_text(["6-multiplexer", "11-multiplexer", "Woods1"])
    page.get_by_role("tab", name="All three").click()
    expect(titles).to_have_count(9)
    axe()

    results = page.get_by_role("region", name="Results")
    page.get_by_label("Test against").select_option("tournament")
    expect(results).to_contain_text("against tournament, Woods1")
    for width in (820, 390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert results.locator(".scroll-x").evaluate_all(OVERFLOW) == [0]

    threshold = page.get_by_label("Threshold")
    threshold.fill("1e20")
    expect(results.get_by_role("alert")).to_have_text("Should be at most 100")
    threshold.fill("95")
    expect(results).to_contain_text("95% correct")
    expect(results).to_contain_text("1.86 steps")

    other = server.finish(STUDY["base"] | {"name": "From elsewhere", "problems": 100})
    button(page, "Overlay runs").click()
    page.get_by_role("checkbox", name=f"From elsewhere #{other['number']}").check()
    button(page, "Show 1").click()
    expect(button(page, "From elsewhere")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Test against")).to_have_value("tournament")

    with page.expect_download() as download:
        choose(page, "Export", "Results table as LaTeX")
    latex = download.value.path().read_text("utf-8")
    assert (latex.count("against tournament"), r"95\% correct" in latex) == (3, True)

    page.goto(re.sub(r"threshold=[\d.]+", "threshold=95", page.url))
    expect(results).to_contain_text("99% correct")
