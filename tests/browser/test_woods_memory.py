"""Memory on the page: in the map editor, beside the animat, and in the rules."""

from playwright.sync_api import expect

from tests.browser.pages import button, choose, field, open_run_id

L_CORRIDOR = "OOOOOOOOO\nO......FO\nO.OOOOOOO\nO.OOOOOOO\nOOOOOOOOO"


def test_the_editor_promises_the_memory_that_the_run_then_shows(page, server, axe):
    page.goto("/#/maps")
    notice, rings = page.locator(".map-editor .notice"), page.locator("[data-layer=aliases] circle")
    expect(notice).to_contain_text("will remember its last view")
    page.get_by_label("As text").fill(L_CORRIDOR)
    expect(notice).to_contain_text("It will use no memory")
    expect(rings).to_have_count(3)
    page.get_by_label("Start from").select_option(label="Maze10")
    expect(notice).to_contain_text("its last 2 different views")
    expect(page.locator(".map-optimum")).to_have_text("5.06")
    expect(rings).to_have_count(13)

    button(page, "Run on this map").click()
    run_id = open_run_id(page)
    task = server.wait(run_id)["spec"]["environment"]
    assert (task["memory"], task["memory_size"]) == ("views", 2)
    seen = server.get(f"/api/runs/{run_id}/woods")["inputs"][0]
    page.goto(f"/#/runs/{run_id}?cell=0&q=matches:{seen}")
    expect(page.locator("[data-layer=later]")).not_to_have_attribute("d", "")
    expect(page.locator("tbody .condition")).to_have_count(8)
    # From the corner it walks again and again, so this state comes back.
    expect(
        page.locator(".remembered").get_by_label("row 2, column 2, left by moving E")
    ).to_be_visible()
    axe()
    page.locator("tbody .condition").first.click()
    expect(page.locator(".rule-card")).to_contain_text("it is in a north-west corner")

    page.get_by_role("button", name="More").first.click()
    page.get_by_role("menuitem", name="New run with these settings").click()
    memory = page.get_by_role("combobox", name="Memory")
    expect(memory).to_have_value("views")
    page.get_by_role("combobox", name="Map").select_option("maze5")
    expect(memory).to_have_value("none")
    expect(field(page, "Problems")).to_have_value("")
    expect(field(page, "Memory size")).to_have_count(0)

    page.goto(f"/#/runs/{run_id}")
    choose(page, "More for", "Repeat over seeds")
    expect(page.get_by_text("The GA is off, so")).to_be_visible()
    expect(field(page, "Step limit")).to_have_value("")
    expect(page.get_by_label("Vary a setting")).not_to_contain_text("Selection")
    page.get_by_role("combobox", name="Map").select_option(label="MazeF4")
    expect(field(page, "Memory size")).to_have_attribute("placeholder", "1")
    page.locator("summary", has_text="more settings").click()
    expect(field(page, "GA period")).to_have_attribute("placeholder", "Never")
    field(page, "GA period").fill("never")
    page.wait_for_url("**/*theta_ga%22%3A1000000000000000000*")
