"""A table's run leads with its list, which follows the run, its size and the history."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.pages import button, choose, upload
from tests.orchard import orchard


def start(server, frame, **spec):
    asked = {"params": {"class_column": "use"}, "content": frame.to_csv(index=False)}
    environment = server.http.post("/api/tables", **asked).json()["environment"]
    return server.create({"environment": environment, "seed": 1} | spec, paused=True)["id"]


def test_the_list_is_read_resized_saved_and_asked(page, server, axe):
    run_id = start(server, orchard().replace("cider", "<b>cider</b>"))
    page.goto(f"/#/runs/{run_id}?view=predict&by=list")
    rules = page.get_by_role("table", name="The list's rules").locator("tbody tr")
    expect(rules).to_have_count(1)
    new = orchard(60, seed=1).assign(tag=lambda frame: frame.index + 100).replace("red", "blue")
    upload(page, "new.csv", new.to_csv(index=False), within=".environment")
    verdicts = page.get_by_role("list", name="Predictions")
    expect(verdicts).to_contain_text("tag 100")
    expect(verdicts).to_contain_text("colour is blue (never seen")

    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id)
    expect(page.get_by_role("region", name="Rule list")).to_contain_text(
        f"after {server.run(run_id)['problems_done']:,} problems"
    )
    expect(rules).to_have_count(3)
    expect(rules.filter(has_text="<b>cider</b>")).to_contain_text("100%")
    expect(page.get_by_role("region", name="Columns that matter", exact=True)).to_contain_text(
        "colour"
    )
    axe()

    with page.expect_download() as saved:
        button(page, "Save 60 predictions").click()
    assert set(pd.read_csv(saved.value.path())["problems_done"]) == {0}
    button(page, "Use the latest rules").click()
    expect(verdicts).to_contain_text("by rule 2 of the list")

    page.get_by_role("button", name="1 rule:").click()
    expect(rules).to_have_count(2)
    expect(page.get_by_text("By the list of 1 rule")).to_be_visible()
    with page.expect_download() as saved:
        choose(page, "Save list", "As text")
    assert saved.value.path().read_text("utf-8").count(". If ") == 1

    page.get_by_role("slider", name="History").press("Home")
    expect(rules).to_have_count(1)


def test_many_classes_each_say_what_they_are_mistaken_for(page, server):
    frame = pd.DataFrame({"x": range(480)}).assign(use=lambda rows: "c" + (rows.x // 8).astype(str))
    page.goto(f"/#/runs/{start(server, frame)}")
    rows = page.get_by_role("region", name="Confusion matrix").locator("tbody tr")
    expect(rows).to_have_count(60)
    expect(rows.last.get_by_role("cell")).to_have_text(["2", "0%", "–", "c0 (2)"])
