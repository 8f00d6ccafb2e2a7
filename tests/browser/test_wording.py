"""The pages say what is so, in their own words, on any screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, choose, field, open_form, wait_for_curve
from tests.reference import SHORT
from xcs_engine import RunSpec


def open_run(page, run):
    page.goto(f"/#/runs/{run['id']}")
    expect(page.get_by_role("heading", name=run["name"], exact=True)).to_be_visible()


def test_a_number_may_be_typed_as_the_pages_write_it(page):
    open_form(page, "/new", SHORT)
    field(page, "Problems").fill("2,000")
    expect(page.locator(".form-footer")).to_contain_text("2,000 problems")
    field(page, "Problems").fill("0,200")
    expect(page.locator(".form-footer")).to_contain_text("1 setting to correct")


def test_an_error_names_its_field_by_its_title(page):
    variants = [{}, {"params": {"beta": 7}}]
    title = RunSpec.model_json_schema()["$defs"]["Params"]["properties"]["beta"]["title"]
    open_form(page, "/experiments/new", {"base": SHORT, "variants": variants})
    expect(page.locator(".form-footer")).to_contain_text(f"Variant 2, {title}: ")
    expect(page.locator(".form-footer")).not_to_contain_text("params.")


def test_settings_name_the_task_and_the_preset_and_give_the_focus_back(page, server):
    open_run(page, server.finish(SHORT | {"name": "Mine", "preset": "butz_wilson_2001"}))
    for close in (lambda: page.keyboard.press("Escape"), button(page, "Close").click):
        choose(page, "More for", "Settings")
        expect(page.get_by_role("dialog")).to_contain_text("Task6-multiplexer")
        expect(page.get_by_role("dialog")).to_contain_text("Wilson")
        close()
        expect(button(page, "More for Mine")).to_be_focused()
    button(page, "Run longer").click()
    button(page, "Cancel").click()
    expect(button(page, "Run longer")).to_be_focused()


def test_a_run_says_that_it_reached_its_target(page, server):
    open_run(page, server.finish(SHORT | {"problems": 50_000, "target_performance": 0.9}))
    expect(page.get_by_text("reaching its target")).to_contain_text("90")


@pytest.mark.parametrize("name", ["", "Mine"])
def test_a_copy_keeps_only_a_name_that_the_user_gave(page, server, name):
    open_run(page, server.finish(SHORT | {"name": name}))
    choose(page, "More for", "New run with these settings")
    expect(field(page, "Name")).to_have_value(name)


def test_long_notes_keep_their_lines_and_leave_the_curves_in_view(page, server, axe):
    run = server.finish(SHORT)
    notes = "\n".join(f"Line {n}" + " of words" * 8 for n in range(80))
    assert server.http.patch(f"/api/runs/{run['id']}", json={"notes": notes}).is_success
    open_run(page, run)
    assert page.get_by_text("Line 0").inner_text() == notes
    expect(page.locator("[data-metric=performance]")).to_be_in_viewport(ratio=1)
    expect(page.locator("[aria-busy=false] .swatch").first).to_be_visible()  # No longer faded.
    axe()


def test_curves_with_no_point_say_why(page, server):
    spec = SHORT | {"record_every": 1000}
    open_form(page, "/new", spec)
    expect(page.get_by_text("The curves stay empty")).to_be_visible()
    expect(page.get_by_role("button", name="Start run")).to_be_disabled()
    open_run(page, server.finish(spec))
    expect(page.get_by_text("The curves stay empty")).to_be_visible()


def test_a_run_says_that_it_began_with_given_rules(page, server):
    rules = server.http.get(f"/api/runs/{server.finish(SHORT)['id']}/population/export?format=json")
    open_run(page, server.http.post("/api/runs/from-population", content=rules.content).json())
    expect(page.get_by_text("started from given rules")).to_be_visible()


def test_deleting_warns_of_forks_which_then_link_to_nothing(page, server, console_errors):
    parent = server.finish(SHORT | {"name": "Trunk"})
    fork = server.post(f"/api/runs/{parent['id']}/fork", {"at": 100})
    open_run(page, fork)
    page.get_by_role("link", name="forked at 100").click()
    expect(page.get_by_role("heading", name="Trunk", exact=True)).to_be_visible()
    choose(page, "More for", "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("It has 1 fork: “Trunk, fork at 100”")
    expect(page.get_by_role("dialog")).to_contain_text("loses only its link")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        button(page, "Delete").click()
    open_run(page, fork)
    expect(page.get_by_text("from a run that is not on this server")).to_be_visible()
    expect(page.get_by_role("link", name="forked at")).to_have_count(0)
    console_errors.clear()


@pytest.mark.parametrize("environment", [SHORT["environment"], {"kind": "woods", "map": "woods2"}])
def test_a_small_phone_fits_the_run_page_and_is_not_told_to_drag(browser, server, environment):
    run = server.finish({"environment": environment, "problems": 3010})
    with browser.new_context(viewport={"width": 320, "height": 640}, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"{server.url}/#/runs/{run['id']}?at=2999")
        wait_for_curve(page, "x.length > 0")
        expect(page.locator("tr[data-rule]").first).to_be_visible()
        expect(page.locator(".curves-axis")).to_have_text("Problems explored", use_inner_text=True)
        assert page.evaluate("document.body.scrollWidth - document.body.clientWidth") == 0
        assert page.locator(".top-bar nav").evaluate("nav => nav.scrollWidth <= nav.clientWidth")


def test_on_a_phone_the_servers_notice_leaves_the_start_button_in_view(page):
    def compiling(route):
        route.fulfill(json=route.fetch().json() | {"engine": "compiling"})

    page.route("**/api/server", compiling)
    page.set_viewport_size({"width": 390, "height": 800})
    open_form(page, "/new", SHORT)
    expect(page.locator(".form-footer")).to_contain_text("300 problems")
    notice = page.get_by_text("Preparing the engine").bounding_box()
    assert notice["y"] + notice["height"] < page.locator(".form-footer").bounding_box()["y"]
    page.unroute_all(behavior="ignoreErrors")
