"""The population table, the picked rule, the picture, compaction and population files."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, choose, expect_status, open_run_id
from tests.reference import ENDLESS

MUX = {"environment": {"kind": "multiplexer", "bits": 11}, "problems": 15_000, "seed": 1}


@pytest.fixture(scope="module")
def run_id(server):
    return server.finish(MUX)["id"]


def rules(server, run_id, **query):
    return server.get(f"/api/runs/{run_id}/population", limit=10_000, **query)["rules"]


def row(page, number):
    return page.locator(f'tr[aria-rowindex="{number + 2}"]')


def expect_rows(page, expected, numbers=(0, 1, 2)):
    for number in numbers:
        expect(row(page, number)).to_have_attribute("data-rule", str(expected[number]["id"]))


def scroll(page, top):
    page.locator(".rule-scroller").evaluate("(box, top) => box.scrollTo({ top })", top)


def test_search_sort_and_columns_survive_a_reload(page, server, run_id, axe):
    page.goto(f"/#/runs/{run_id}")
    expect_rows(page, rules(server, run_id))
    search = page.get_by_role("searchbox")
    search.fill("1 fitnes>0.1")
    expect(page.get_by_role("alert")).to_contain_text("In 'fitnes>0.1'")
    expect(row(page, 0)).to_be_hidden()
    search.fill("1 fitness>0.1")
    button(page, "In [O]").click()
    button(page, "Action").click()
    button(page, "Experience").click(modifiers=["Shift"])
    choose(page, "Columns", "Generality")
    page.keyboard.press("Escape")

    expected = rules(server, run_id, q="1 fitness>0.1 is:optimal", sort="action,-experience")
    for _ in range(2):
        expect(page.locator(".rule-count")).to_contain_text(f"{len(expected)} of ")
        expect_rows(page, expected, range(10))
        expect(row(page, 0).locator("[data-column=generality]")).to_have_text("64%")
        expect(search).to_have_value("1 fitness>0.1 is:optimal")
        page.reload()
    button(page, "About searching").click()
    expect(page.get_by_text("matches:010011")).to_be_visible()
    axe()


def test_all_rows_scroll_and_live_updates_keep_the_place_and_the_pick(page, server):
    spec = ENDLESS | {"params": {"population_size": 20_000, "p_hash": 0.2, "theta_ga": 1e9}}
    spec["environment"] = {"kind": "multiplexer", "bits": 37}
    run_id = server.create(spec, paused=True, pace=20)["id"]
    server.post(f"/api/runs/{run_id}/step", {"problems": 500})
    before = rules(server, run_id, sort="id")
    page.goto(f"/#/runs/{run_id}?sort=id")
    expect_rows(page, before)
    scroll(page, 10**7)
    expect_rows(page, before, [len(before) - 1])
    assert page.locator("tr[data-rule]").count() < 50 < len(before) / 20

    scroll(page, 36 * 700)
    expect_rows(page, before, [703])
    row(page, 703).click()
    server.post(f"/api/runs/{run_id}/resume")
    expect(page.locator(".rule-count")).not_to_have_text(f"{len(before):,} rules")
    server.post(f"/api/runs/{run_id}/stop")
    expect(row(page, 703)).to_have_attribute("aria-selected", "true")
    assert page.locator(".rule-scroller").evaluate("box => box.scrollTop") == 36 * 700


def test_a_rule_is_picked_by_keyboard_or_in_the_picture_and_explained(page, server, run_id, axe):
    listed = rules(server, run_id)
    page.emulate_media(color_scheme="dark")
    page.goto(f"/#/runs/{run_id}")
    expect_rows(page, listed)
    card = page.get_by_role("complementary", name="Picked rule")
    for number in range(2):
        page.get_by_role("grid", name="Rules").press("ArrowDown")
        expect(row(page, number)).to_have_attribute("aria-selected", "true")
    explanation = server.get(f"/api/runs/{run_id}/rules/{listed[1]['id']}")
    expect(card).to_contain_text(explanation["sentence"])
    expect(card).to_contain_text("128 of the 2,048 inputs")
    expect(page.locator(".picture-bands i")).to_be_visible()
    axe()

    page.get_by_role("img", name="one row a rule").click()
    expect(card.locator("header .num").first).not_to_have_text(f"id {listed[1]['id']}")

    explanations = (server.get(f"/api/runs/{run_id}/rules/{rule['id']}") for rule in listed)
    subsumed = next(
        found["subsumes"]["rules"] for found in explanations if found["subsumes"]["total"]
    )
    page.goto(f"/#/runs/{run_id}?rule={subsumed[0]['id']}")
    expect(card).to_contain_text(f"id {subsumed[0]['id']}")
    card.get_by_role("region", name="Subsumed by").get_by_role("img").first.click()
    card.get_by_role("region", name="Subsumes").get_by_role("button", name="List").click()
    expect(page.get_by_role("searchbox")).to_have_value(re.compile("subsumed_by:@"))
    expect(page.locator(f'tr[data-rule="{subsumed[0]["id"]}"]')).to_be_visible()


def test_a_135_bit_condition_fits_its_row_and_names_its_data_bit(page, server):
    condition = "0101101" + "#" * 45 + "1" + "#" * 82
    spec = {"environment": {"kind": "multiplexer", "bits": 135}, "params": {"population_size": 50}}
    created = server.http.post(
        "/api/runs/from-population",
        params={"spec": json.dumps(spec), "paused": True},
        content=f"condition,action\n{condition},1",
    )
    page.goto(f"/#/runs/{created.json()['id']}")
    expect(row(page, 0).get_by_role("img", name=condition)).to_have_text("010110145:1")
    assert page.locator(".rule-scroller").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_cover_and_a_search_result_are_saved_and_start_runs(page, server, run_id, axe, tmp_path):
    page.goto(f"/#/runs/{run_id}?q=action%3D1")
    with page.expect_download() as searched:
        choose(page, "Export", "Search result as JSON")
    assert len(json.loads(searched.value.path().read_text())["rules"]) == len(
        rules(server, run_id, q="action=1")
    )
    button(page, "Compact").click()
    report = page.get_by_role("table", name="Before and after")
    expect(report).to_contain_text(f"Rules{len(rules(server, run_id))}32Performance")
    axe()
    with page.expect_download() as cover:
        page.get_by_role("link", name="CSV").click()
    cover.value.save_as(tmp_path / "cover.csv")
    (tmp_path / "typed.csv").write_text("condition,action\n0001#######,1\n")

    for name, count in (("cover.csv", "32 rules"), ("typed.csv", "1 rule")):
        page.goto("/#/new")
        with page.expect_file_chooser() as chooser:
            button(page, "Start from rules").click()
        chooser.value.set_files(tmp_path / name)
        if name == "typed.csv":
            button(page.get_by_role("dialog", name="Which task"), "Start").click()
        assert open_run_id(page) != run_id
        expect_status(page, "paused")
        expect(page.locator(".rule-count")).to_have_text(count)
