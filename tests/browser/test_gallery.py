from playwright.sync_api import expect

from tests.browser.pages import button


def test_a_figure_runs_in_one_click_and_its_copy_can_be_edited(page, server, axe):
    page.goto("/#/gallery")
    expect(page.get_by_role("link", name="Count ones", exact=True)).to_be_visible()
    axe()
    button(page, "Run Population size in Woods2").click()
    claim = page.get_by_role("region", name="A Q-table for Woods2 needs 560 entries.")
    expect(claim.get_by_text("reproduced", exact=True)).to_be_visible()
    expect(claim).to_contain_text("Measured 560")
    expect(page.get_by_role("tab", name="Macroclassifiers", selected=True)).to_be_visible()
    axe()

    page.get_by_role("link", name="Edit a copy").click()
    expect(page.get_by_label("Variant name").first).to_have_value("GA in [M]")
    button(page, "Remove this variant").first.click()
    expect(page.get_by_label("Variant name").first).to_have_value("GA in [A]")
    page.get_by_label("Seeds", exact=True).fill("1")
    button(page, "Start experiment").click()
    expect(page.get_by_text("3 of 3 runs finished")).to_be_visible()
    assert server.get("/api/figures/wilson-4")["experiment"]["runs"] == 40


def test_a_scaling_figure_draws_the_fitted_law_beside_wilsons(page, server):
    server.post("/api/figures/wilson-scaling/run?seeds=2")
    page.goto("/#/gallery/wilson-scaling")
    law = page.get_by_role("region", name="The fitted law")
    expect(law).to_contain_text("Wilson: 3.22 × g^2.32")
    expect(law).to_contain_text("Fit: ")


def test_kharbats_lesson_starts_from_the_home_page(page, server):
    page.goto("/")
    page.get_by_role("button", name="Start Kharbat's lesson").click()
    expect(button(page, "Roulette, ν=20")).to_be_visible()
    expect(page.get_by_role("region", name="Tournament selection solves it.")).to_be_visible()
    experiment = server.get("/api/figures/kharbat-lesson")["experiment"]
    assert experiment["runs"] == 30
    server.http.post(f"/api/experiments/{experiment['id']}/stop")
