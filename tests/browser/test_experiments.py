import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.experiments import ENDLESS_STUDY, STUDY, copy_with_failed_run, finish_experiment

MEANS = """[...document.querySelectorAll(".mean-plot .js-plotly-plot")]
    .flatMap(plot => plot.data ?? []).filter(trace => trace.customdata)"""


@pytest.fixture(scope="module")
def study(server):
    return finish_experiment(server, STUDY)["id"]


def wait_for_means(page, condition):
    page.wait_for_function(f"(means => {condition})({MEANS})")


def row(page, name):
    rows = page.get_by_role("region", name="Results").get_by_role("row")
    return rows.filter(has=page.get_by_role("checkbox", name=name))


def test_an_experiment_is_made_in_the_form_and_gives_a_table(page, server, axe):
    page.goto("/#/experiments")
    page.get_by_role("link", name="New experiment").click()
    page.get_by_label("Bits", exact=True).fill("6")
    page.get_by_label("Problems", exact=True).fill("500")
    page.get_by_label("Seeds", exact=True).fill("9999")
    footer = page.locator(".form-footer")
    expect(footer).to_contain_text("19,998 runs")
    expect(button(page, "Start experiment")).to_be_disabled()

    page.get_by_label("Seeds", exact=True).fill("3")
    page.get_by_label("Vary a setting").select_option("params.beta")
    rates = page.get_by_role("region", name="Grid of values").get_by_role("textbox")
    rates.fill("0,1")
    expect(rates).to_have_attribute("aria-invalid", "true")
    rates.fill("0.1, 0.2")
    button(page, "Add a variant").click()
    page.get_by_label("Variant name").fill("Roomy")
    page.get_by_label("Change a setting").select_option("params.population_size")
    page.get_by_role("group", name="Variant 1").get_by_role("textbox").last.fill("500")
    expect(footer).to_contain_text("12 runs")
    axe()

    button(page, "Start experiment").click()
    expect(page.get_by_text("12 of 12 runs finished")).to_be_visible()
    expect(row(page, "Roomy, tournament, β=0.1")).to_contain_text("p ")
    wait_for_means(page, "means.length === 4")
    path = f"/api/experiments/{page.url.rpartition('/')[2]}"
    spec = server.get(path)["spec"]
    assert spec["variants"] == [{"name": "Roomy", "params": {"population_size": 500}}]

    # New names need no new run, so another window changes them with no change of status.
    server.http.put(
        f"{path}/spec", json=spec | {"variants": [spec["variants"][0] | {"name": "Big"}]}
    )
    expect(row(page, "Big, tournament, β=0.1")).to_be_visible()


def test_curves_grow_live_and_the_experiment_is_controlled_as_one(page, server):
    experiment_id = server.post("/api/experiments", ENDLESS_STUDY)["id"]
    page.goto(f"/#/experiments/{experiment_id}")
    wait_for_means(page, "means[0]?.x.length > 0")
    reach = page.evaluate(f"{MEANS}[0].x.at(-1)")
    wait_for_means(page, f"means[0].x.at(-1) > {reach}")

    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    assert server.get(f"/api/experiments/{experiment_id}")["counts"]["paused"] == 12
    button(page, "Stop").click()
    button(page, "Stop the runs").click()
    expect(page.get_by_text("stopped", exact=True)).to_be_visible()
    button(page, "Resume").click()
    button(page, "Pause").click()
    expect(page.get_by_text("paused", exact=True)).to_be_visible()

    button(page, "More for this experiment").click()
    page.get_by_role("menuitem", name="Delete").click()
    button(page, "Delete").click()
    expect(page.get_by_role("link", name="New experiment")).to_be_visible()
    expect(page.locator(f"a[href$='{experiment_id}']")).to_have_count(0)


def test_the_view_survives_a_reload_and_is_what_gets_exported(page, study):
    page.goto(f"/#/experiments/{study}")
    expect(row(page, "Cannot")).to_contain_text("> 8,000")
    wait_for_means(page, "means.length === 2")
    page.get_by_role("tab", name="Macroclassifiers").click()
    button(page, "Single seeds").click()
    button(page, "Learns").click()
    only_cannot = "means.length === 1 && Math.max(...means[0].y) > 1 && means[0].y.at(-1) <= 4"
    wait_for_means(page, only_cannot)
    box = page.locator(".mean-plot").bounding_box()
    page.mouse.move(box["x"] + 300, box["y"] + 150)
    page.mouse.down()
    page.mouse.move(box["x"] + 600, box["y"] + 150, steps=5)
    page.mouse.up()
    expect(page).to_have_url(re.compile("zoom="))

    page.reload()
    wait_for_means(page, f"{only_cannot} && means[0].x[0] > 1000")
    button(page, "Export").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Figure as SVG").click()
    svg = download.value.path().read_text()
    assert ("Macroclassifiers" in svg, "Cannot" in svg, "Learns" in svg) == (True, True, False)


def test_a_failed_run_is_shown_with_its_cause_and_each_seed_can_be_opened(page, server, study, axe):
    page.goto(f"/#/experiments/{copy_with_failed_run(server, study, 'Out of memory')}")
    expect(row(page, "Learns")).to_contain_text("1 failed")
    expect(page.get_by_role("alert")).to_contain_text("Learns, seed 1: Out of memory")
    axe()

    page.get_by_label("Threshold").fill("10")
    row(page, "Cannot").get_by_role("button", name="6 of 6").click()
    page.get_by_role("link", name="Seed 3").click()
    expect(page.get_by_role("heading", name="Cannot, seed 3")).to_be_visible()


def test_runs_are_overlaid_and_their_names_stay_text(page, server):
    names = ["<a href='x'>One</a> %{y}", "The other"]
    for name, beta in zip(names, (0.1, 0.3), strict=True):
        server.finish(STUDY["base"] | {"name": name, "params": {"beta": beta}})
    page.goto("/#/compare")
    button(page, "Overlay runs").click()
    for name in names:
        page.get_by_role("checkbox", name=name).check()
    button(page, "Show 2").click()
    wait_for_means(page, "means.length === 2")
    expect(row(page, names[1])).to_contain_text("0.3")
    page.locator(".mean-plot").hover()
    expect(page.locator(".hoverlayer")).to_contain_text(names[0])
