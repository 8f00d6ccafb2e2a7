"""A table's rules on the page: many classes, long conditions, and a rule picked in the picture."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.pages import field
from tests.reference import upload_table

LONG = "noise with a name so long that a few such fill several lines"
CUT_OFF = """grid => [...grid.querySelectorAll(".worded")]
    .filter(text => text.scrollHeight > text.clientHeight + 1).length"""


def test_twelve_classes_and_their_rules_can_be_read(page, server, axe):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({f"{LONG} {n}": rng.integers(3, size=600) for n in range(3)})
    frame = frame.assign(across=rng.integers(4, size=600), up=rng.integers(3, size=600))
    frame["cell"] = "c" + (3 * frame["across"] + frame["up"]).astype(str)
    frame.iloc[::9, 0] = np.nan
    file = frame.to_csv(index=False).encode()
    table = server.http.post("/api/tables", params={"class_column": "cell"}, content=file).json()
    spec = {"environment": table["environment"], "problems": 30_000, "seed": 1}
    run = server.finish(spec | {"params": {"supervised": False}})
    page.goto(f"/#/runs/{run['id']}?view=regions")

    expect(field(page, "Across")).to_have_value("3")
    expect(field(page, "Up")).to_have_value("4")
    others, last = (
        field(page, "Give another class a colour"),
        run["environment"]["action_names"][-1],
    )
    expect(others).to_contain_text("5 other classes")
    others.select_option(last)
    expect(page.locator(".region-key").first).to_have_text(last)
    keys = page.locator(".region-key i")
    assert len(set(keys.evaluate_all("keys => keys.map(key => key.style.background)"))) == 8

    grid = page.get_by_role("grid", name="Rules")
    expect(grid).to_contain_text("† or missing")
    expect(grid).to_contain_text("against c")
    assert grid.evaluate(CUT_OFF) == 0
    axe()

    path = f"/api/runs/{run['id']}/population"
    picture = page.get_by_role("img", name="The population's conditions")
    page.get_by_role("button", name="Numerosity").click()  # The most numerous rules go last.
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    picture.click()
    page.locator(".rule-scroller").evaluate("list => list.scrollIntoView()")
    expect(grid.locator("[data-picked=true]")).to_be_in_viewport()
    assert page.locator(".rule-scroller").evaluate("list => list.scrollTop") > 0

    first = server.get(path, fold=True, limit=1)
    page.goto(f"/#/runs/{run['id']}")
    grid.get_by_role("button", name=f"+{first['alike'][0]} alike").first.click()
    expect(page.locator(".rule-count")).to_contain_text(f"{first['alike'][0] + 1} of")


def test_the_inspector_names_the_class_of_a_contrast_rule(page, server):
    spec = upload_table(server)[0] | {"params": {"p_contrast": 1}}
    run_id = server.create(spec, paused=True)["id"]
    stages = server.get(f"/api/runs/{run_id}/trace")["stages"]
    place = [stage["title"] for stage in stages].index("Contrast rule")
    page.goto(f"/#/runs/{run_id}/step?stage={place}")
    expect(page.locator(".stage tbody tr")).to_contain_text(re.compile("cider|juice|table"))
