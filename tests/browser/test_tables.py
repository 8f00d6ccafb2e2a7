"""An analyst's path: upload a spreadsheet's file, read the rules, predict new rows."""

import re

from playwright.sync_api import expect

from tests.browser.pages import finish_open_run, upload
from tests.orchard import orchard

AS_EXCEL_SAVES = {"index": False, "sep": ";", "decimal": ",", "lineterminator": "\r\n"}


def test_a_table_is_uploaded_learned_and_asked(page, server, axe):
    frame = orchard().replace("cider", "<b>cider</b>")
    page.goto("/#/tables")
    upload(page, "orchard.csv", "\ufeffHarvest;;;;\r\n" + frame.to_csv(**AS_EXCEL_SAVES))

    expect(page.get_by_text("400 rows · 5 columns")).to_be_visible()
    expect(page.get_by_label("Class column")).to_have_value("use")
    page.get_by_label("Read organic as").select_option("Left out")
    axe()
    page.get_by_role("button", name="Start run").click()
    assert finish_open_run(page, server)["environment"]["input_length"] == 3

    expect(page.locator(".table-score")).to_contain_text(re.compile(r"^(9\d|100)\.\d%"))
    expect(page.get_by_role("rowheader", name="<b>cider</b>")).to_be_visible()
    expect(page.get_by_role("grid", name="Rules")).to_contain_text("size (cm)")
    axe()

    page.get_by_role("tab", name="Predict").click()
    page.get_by_label("colour", exact=True).select_option("green")
    page.get_by_role("button", name="Predict this row").click()
    predictions = page.get_by_role("list", name="Predictions")
    expect(predictions).to_contain_text("<b>cider</b>")
    axe()
    predictions.get_by_role("button").first.click()
    expect(page).to_have_url(re.compile(r"rule=\d+"))

    upload(page, "orchard.csv", orchard(60, seed=1).to_csv(index=False), within=".environment")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save 60 predictions").click()
    assert len(saved.value.path().read_text("utf-8-sig").splitlines()) == 61
    name = r"orchard-csv-run-\d+-at-\d+-predictions.csv"
    assert re.fullmatch(name, saved.value.suggested_filename)


def test_rectangles_follow_a_live_run_and_pick_a_rule(page, server, axe):
    run = server.create({"environment": {"kind": "checkerboard"}, "seed": 1}, paused=True)
    rectangles = page.locator(".region-plot rect")
    page.goto(f"/#/runs/{run['id']}")
    expect(page.locator(".region-plot circle").first).to_be_attached()
    expect(rectangles).to_have_count(0)

    server.post(f"/api/runs/{run['id']}/resume")
    server.wait(run["id"])

    expect(rectangles).to_have_count(150)
    page.reload()  # They may be of an earlier moment, whose rules are gone by now.
    expect(rectangles).to_have_count(150)
    page.locator(".region-plot svg").click(position={"x": 40, "y": 40})
    expect(page.locator(".region-plot .picked")).to_be_visible()
    expect(page).to_have_url(re.compile(r"rule=\d+"))
    axe()


def test_a_run_is_copied_as_a_script(page, server, axe):
    run = server.finish({"environment": {"kind": "multiplexer", "bits": 6}, "seed": 77})
    snippets = server.get(f"/api/runs/{run['id']}/snippets")
    page.goto(f"/#/runs/{run['id']}")
    page.get_by_role("button", name="Copy as").click()
    for tab, form in {"Python": "python", "curl": "curl", "Spec file": "spec_file"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_label("Snippet")).to_have_value(snippets[form]["text"])
    axe()
