"""Each doubt about a file is settled on the page, and no choice is lost on the way."""

from playwright.sync_api import expect

from tests.browser.pages import finish_open_run, upload
from tests.orchard import orchard
from tests.samples.spreadsheets import FOLDER


def chosen(page, label):
    return page.get_by_label(label, exact=True).locator("option:checked")


def test_each_fault_of_a_file_is_cured_and_every_choice_is_kept(page, axe):
    frame = orchard().replace("green", "grün").astype({"weight": object})
    frame.loc[3, "weight"] = "heavy"
    frame.loc[5, "use"] = ""
    frame.insert(0, "picked", ["01/02/2024", "03/04/2024"] * 200)
    content = (frame.to_csv(index=False) + "1,2\n").encode("windows-1252")
    start, alert = page.get_by_role("button", name="Start run"), page.get_by_role("alert")
    page.goto("/#/tables")
    upload(page, "orchard.csv", content)

    cures = {"Encoding": "Windows, Western", "Ragged rows": "Skipped", "Date order": "Day first"}
    for label, cure in cures.items():
        expect(alert).to_contain_text(label)
        expect(alert).not_to_contain_text("`")
        page.get_by_label(label).select_option(cure)
    expect(alert).to_contain_text("Line 5 has 'heavy'")
    expect(start).to_be_disabled()
    axe()
    page.get_by_label("Read weight as").select_option("Numbers")
    expect(page.get_by_text("Rows without a class are left out: 1")).to_be_visible()

    choices = {
        "Class column": "colour",
        "Held out": "10%",
        "Read organic as": "Left out",
        "Row weights": "size (cm)",
        "Class weights": "Each class alike",
        "Decimal mark": "Point: 2.5",
    }
    for label, choice in choices.items():
        page.get_by_label(label).select_option(choice)
    page.get_by_role("button", name="Change settings").click()
    expect(page.get_by_role("heading", name="New run")).to_be_visible()
    page.go_back()
    for label, choice in (cures | choices).items():
        expect(chosen(page, label)).to_have_text(choice)

    with page.expect_response("**/api/runs") as started:
        start.click()
    table = started.value.json()["spec"]["environment"]
    assert [each["name"] for each in table["columns"]] == ["picked", "weight", "use"]
    assert (table["has_row_weights"], table["class_weight"]) == (True, "balanced")
    assert (table["source"]["class_column"], table["source"]["test_share"]) == ("colour", 0.1)


def test_a_workbook_shows_its_types_and_predicts_in_them(page, server, axe):
    content = (FOLDER / "orders-us.xlsx").read_bytes()
    page.goto("/#/tables")
    upload(page, "orders.xlsx", content)
    types = {"Order no": "ID", "Ordered": "Dates", "Discount": "Percentages", "Price": "Money"}
    for name, kind in types.items():
        expect(chosen(page, f"Read {name} as")).to_have_text(kind)
    page.get_by_label("Sheet").select_option("New")
    expect(page.get_by_text("3 rows · 9 columns")).to_be_visible()
    page.get_by_label("Sheet").select_option("Orders")
    expect(page.get_by_text("30 rows · 9 columns")).to_be_visible()
    axe()
    page.get_by_role("button", name="Start run").click()
    finish_open_run(page, server)

    page.get_by_role("tab", name="Predict").click()
    page.get_by_label("Ordered", exact=True).fill("2024-07-02")
    page.get_by_label("Discount", exact=True).fill("0.5")
    page.get_by_role("button", name="Predict this row").click()
    predictions = page.get_by_role("list", name="Predictions")
    expect(predictions).to_contain_text("Ordered ≥ 2024-0")
    upload(page, "orders.xlsx", content, within=".environment")
    page.get_by_label("Sheet").select_option("New")
    expect(page.get_by_role("button", name="Save 3 predictions")).to_be_visible()
    expect(predictions).to_contain_text("Order no 1003")
