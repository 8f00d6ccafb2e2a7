"""The stacked curve of the population by kind, and the rules behind each band."""

from playwright.sync_api import expect

from tests.browser.pages import button
from tests.reference import MUX


def test_the_bands_follow_a_run_and_a_click_lists_their_rules(page, server, axe):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    run_id = server.create(MUX, paused=True)["id"]
    page.goto(f"/#/runs/{run_id}")
    expect(page.get_by_text("No rules yet")).to_be_visible()
    assert not [url for url in asked if url.endswith("/kinds/curve")]

    button(page, "Kinds").click()
    expect(button(page, "Overgeneral 0")).to_be_visible()
    server.post(f"/api/runs/{run_id}/resume")
    last = server.get(f"/api/runs/{server.wait(run_id)['id']}/kinds")
    button(page, f"Overgeneral {last['rules']['overgeneral']}").click()
    expect(page.locator(".rule-count")).to_contain_text(f"{last['rules']['overgeneral']} of")

    counts = server.get(f"/api/runs/{run_id}/kinds", at=1500)["rules"]
    middle = counts["optimal"] + counts["overlapping"] + counts["overspecific"] / 2
    plot = page.locator(".kinds .js-plotly-plot")
    page.wait_for_function("plot => plot.data[0].x.at(-1) === 3000", arg=plot.element_handle())
    top, area = plot.evaluate("plot => plot.layout.yaxis.range[1]"), plot.locator(".nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * (1 - middle / top))
    expect(page.get_by_role("searchbox")).to_have_value("kind=overspecific")
    expect(page.locator(".rule-count")).to_contain_text(f"{counts['overspecific']} of")
    assert "at=1500" in page.url
    axe()
