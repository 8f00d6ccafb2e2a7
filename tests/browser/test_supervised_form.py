"""A table's run is scored and learned in the way that its pages show."""

from playwright.sync_api import expect

from tests.browser.pages import button, field, upload
from tests.orchard import orchard


def test_the_form_shows_the_way_of_learning_that_runs_and_every_row_is_scored(page):
    page.goto("/#/tables")
    upload(page, "orchard.csv", orchard(2400).to_csv(index=False))
    button(page, "Change settings").click()
    page.get_by_text("more settings").click()
    supervised, nu = field(page, "Supervised"), field(page, "Accuracy exponent")
    prediction = page.get_by_role("combobox", name="Prediction", exact=True)

    prediction.select_option("Linear")
    expect(supervised).to_have_value("false")
    expect(nu).to_have_attribute("placeholder", "2")
    prediction.select_option("Constant")
    expect(supervised).to_have_value("true")

    supervised.select_option("Off")
    field(page, "Exploration").fill("0.3")
    button(page, "Go back to On").click()
    expect(nu).to_have_attribute("placeholder", "8")
    with page.expect_response("**/api/runs") as started:
        button(page, "Start run").click()
    spec = started.value.json()["spec"]
    assert (spec["params"]["supervised"], spec["params"]["nu"]) == (True, 8)
    assert spec["window"] == spec["environment"]["held_out_rows"] > 500
