"""The dialogs that fork a run and make it longer."""

from playwright.sync_api import expect

from tests.browser.pages import button, choose, field, open_run_id


def test_an_empty_length_forks_to_the_number_that_it_shows(page, server):
    run = server.finish({"environment": {"kind": "multiplexer", "bits": 6}, "problems": 400})
    page.goto(f"/#/runs/{run['id']}")
    choose(page, "More for", "Fork")
    problems = field(page.get_by_role("dialog"), "Problems")
    problems.fill("")
    shown = problems.get_attribute("placeholder")
    button(page, "Start fork").click()
    expect(page.get_by_role("link", name="forked at 400")).to_be_visible()
    assert server.run(open_run_id(page))["problems"] == int(shown) == 800


def test_run_longer_takes_a_number_as_the_pages_write_it_and_keeps_the_spacing(page, server):
    run = server.finish({"environment": {"kind": "multiplexer", "bits": 6}, "problems": 400})
    page.goto(f"/#/runs/{run['id']}")
    choose(page, "More for", "Run longer")
    expect(page.get_by_role("dialog")).to_contain_text("keep their spacing of 50 problems")
    field(page, "More problems").fill("2,5")
    button(page, "Extend").click()
    expect(page.get_by_role("dialog")).to_contain_text("whole number")
    field(page, "More problems").fill("2,000")
    button(page, "Extend").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert server.run(run["id"])["problems"] == 2400
