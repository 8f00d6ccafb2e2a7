"""An analyst predicts a price: upload, switch what is predicted, read the fit, and ask."""

import re

from playwright.sync_api import expect

from tests.browser.pages import button, field, finish_open_run, upload
from tests.houses import houses, in_dollars


def test_a_price_is_learned_and_predicted(page, server, axe):
    page.goto("/#/tables")
    upload(page, "houses.csv", in_dollars(houses()))
    page.get_by_label("Class column").select_option("price")
    expect(page.get_by_label("Read price as")).to_have_value("numeric")
    expect(page.get_by_label("Class weights")).to_have_count(0)
    page.get_by_label("Read price as").select_option("Class")
    expect(page.get_by_text("classes that repeat")).to_be_visible()
    page.get_by_label("Read price as").select_option("Number")
    button(page, "Change settings").click()
    page.get_by_text("more settings").click()
    expect(field(page, "Initial gain")).to_be_visible()
    expect(field(page, "Supervised")).to_have_count(0)
    expect(field(page, "Gradient update")).to_have_count(0)
    button(page, "Start run").click()
    run_id = finish_open_run(page, server)["id"]

    error = server.get(f"/api/runs/{run_id}/fit")["error_text"]
    assert error.startswith("$")
    expect(page.locator(".fit-scores")).to_contain_text(error)
    expect(page.locator("[data-metric=performance] strong")).to_have_text(error)
    expect(page.get_by_role("grid", name="Rules")).to_contain_text("price = ")
    axe()

    page.get_by_role("button", name="More for").click()
    page.get_by_role("menuitem", name="Settings", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("Initial gain")
    expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("Class|Data|object"))
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Predict").click()
    page.get_by_role("button", name="Predict this row").click()
    reasons = re.compile(r"^\$[\d,]+is the matching.*price = .*which gives \$")
    expect(page.get_by_role("list", name="Predictions")).to_contain_text(reasons)
    axe()
    upload(page, "houses.csv", in_dollars(houses(60, seed=1)), within=".environment")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save 60 predictions").click()
    assert saved.value.path().read_text("utf-8-sig").count(" → price = ") == 60
