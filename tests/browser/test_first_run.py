"""A newcomer's first minute, from the home page to reading the rules."""

from playwright.sync_api import expect

from tests.browser.pages import button, drawn, expect_status, open_run_id, wait_for_curve

SHOWN_IDS = (
    "[...document.querySelectorAll('tr[data-rule]')].slice(0, 5).map(row => +row.dataset.rule)"
)


def expect_table_of(page, server, run_id, **query):
    """Wait until the table begins with the rules that the server gives for that query."""
    rules = server.get(f"/api/runs/{run_id}/population", limit=5, **query)["rules"]
    assert rules
    page.wait_for_function(
        f"ids => String({SHOWN_IDS}) === String(ids)", arg=[rule["id"] for rule in rules]
    )
    return rules


def test_woods2_from_the_home_page(page, server, axe):
    page.goto("/")
    page.get_by_role("button", name="Start Woods2").click()
    run_id = open_run_id(page)
    # At one problem a second, the run cannot end early however slow this machine is.
    server.http.put(f"/api/runs/{run_id}/pace", json={"pace": 1})

    for metric in ("performance", "error", "macroclassifiers"):
        wait_for_curve(page, "x.length > 0", metric)
    wait_for_curve(page, f"x.at(-1) > {drawn(page)[0][-1]}")
    for title in ("Learning curves", "Animat"):
        expect(page.get_by_role("region", name=title)).to_be_in_viewport(ratio=1)

    page.get_by_role("slider", name="Speed").press("End")
    expect_status(page, "finished")
    wait_for_curve(page, f"x.at(-1) === {server.run(run_id)['problems']}")
    steps = drawn(page)[1]
    assert steps[-1] < 2.2 < max(steps)

    animat = page.locator(".animat").first
    expect(animat).to_be_visible()
    page.wait_for_function(
        """([animat, start]) => {
            const {x, y} = animat.getBoundingClientRect();
            return Math.hypot(x - start.x, y - start.y) > 15;
        }""",
        arg=[animat.element_handle(), animat.bounding_box()],
    )

    expect_table_of(page, server, run_id)
    search = "action=3 prediction>600"
    page.get_by_role("searchbox", name="Search the rules").fill(search)
    found = expect_table_of(page, server, run_id, q=search)
    assert all(rule["action"] == 3 and rule["prediction"] > 600 for rule in found)
    page.get_by_role("searchbox", name="Search the rules").fill("")
    page.get_by_role("columnheader", name="Experience").get_by_role("button").click()
    expect_table_of(page, server, run_id, sort="-experience")
    axe()
    expect(button(page, "Run longer")).to_be_visible()
