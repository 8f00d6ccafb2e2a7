"""The step inspector, and the flipping of input bits."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.reference import WOODS, assert_undisturbed

MUX = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 5000, "seed": 1}


@pytest.fixture(scope="module")
def run_id(server):
    return server.finish(MUX)["id"]


def expect_stage(page, stage):
    expect(page.locator(".stage-text")).to_have_text(stage["text"])
    expect(page.locator(".stage tbody tr")).to_have_count(len(stage["rules"]))


def test_the_arrow_keys_step_through_a_problem_and_a_ga_event(page, server, run_id, axe):
    path = f"/api/runs/{run_id}/trace"
    page.goto(f"/#/runs/{run_id}/step?at=0")
    page.wait_for_url("**/*problem=1*")
    for stage in server.get(path, problem=1)["stages"]:
        expect_stage(page, stage)
        if stage["kind"] == "update":
            expect(page.locator(".stage tbody")).to_contain_text("10.0 → ")
        page.keyboard.press("ArrowRight")
    expect(page.locator(".stage-text")).to_contain_text("test problem")

    button(page, "Next GA event").click()
    found = server.get(path, problem=1, seek="ga")
    stages = {stage["kind"]: stage for stage in found["stages"]}
    expect_stage(page, stages["trigger"])
    expect(page.get_by_label("Problem", exact=True)).to_have_value(str(found["problem"]))
    button(page, "GA: mutation").click()
    page.reload()
    expect_stage(page, stages["mutation"])
    expect(page.locator("[data-state=current]")).to_contain_text("Genetic algorithm")
    axe()
    assert_undisturbed(server, run_id)


def test_a_paused_animat_is_followed_from_step_to_step(page, server, axe):
    run_id = server.create(WOODS, paused=True)["id"]
    server.post(f"/api/runs/{run_id}/step", {"problems": 20})
    page.emulate_media(color_scheme="dark")
    page.goto(f"/#/runs/{run_id}")
    page.get_by_role("link", name="Step inspector").click()
    expect(page.get_by_label("Problem", exact=True)).to_have_value("21")
    last = len(server.get(f"/api/runs/{run_id}/trace")["steps"]) - 1
    page.locator(".timeline button").last.click()
    button(page.get_by_role("navigation", name="Stages"), "Update of [A]").click()
    last = min(last, 60)
    stages = server.get(f"/api/runs/{run_id}/trace", step=last)["stages"]
    expect_stage(page, next(stage for stage in stages if stage["title"] == "Update of [A]"))
    expect(page.locator(".prediction-bars dt")).to_have_count(8)
    axe()
    assert server.run(run_id)["problems_done"] == 20


def test_flipping_a_bit_changes_the_match_set_and_the_answer(page, server, run_id, axe):
    page.goto(f"/#/runs/{run_id}?input=010000&view=matches")
    answer = page.get_by_test_id("answer")
    expect(answer).to_have_text("XCS answers 0right")
    button(page, "data bit 0").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(answer).to_have_text("XCS answers 1right")
    probe = server.get(f"/api/runs/{run_id}/probe", input="010100")
    listed = page.get_by_role("region", name="fittest rules").get_by_role("img")
    expect(listed).to_have_text([rule["condition"] for rule in probe["rules"]])
    axe()
    page.get_by_role("button", name=f"Match set: {probe['total']} rules").click()
    expect(page.locator(".rule-count")).to_contain_text(f"{probe['total']} of ")


def test_interval_rules_show_in_the_table_and_the_inspector(page, server):
    run_id = server.finish(
        {"environment": {"kind": "real_multiplexer"}, "problems": 500, "seed": 1}
    )["id"]
    [rule] = server.get(f"/api/runs/{run_id}/population", q="x1", limit=1)["rules"]
    page.goto(f"/#/runs/{run_id}?q=x1")
    expect(page.locator("tr[data-rule]").first).to_contain_text(rule["condition"])
    page.goto(f"/#/runs/{run_id}/step?stage=1")
    matched = server.get(f"/api/runs/{run_id}/trace")["stages"][1]["rules"]
    listed = page.locator(".stage tbody .worded")
    expect(listed).to_have_text([rule["condition"] for rule in matched])
