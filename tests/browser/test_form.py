"""The form for a new run, which is made from the spec's schema."""

import re

from playwright.sync_api import expect

from tests.browser.pages import button, choose, expect_status, field, open_form, open_run_id
from tests.reference import MUX


def test_it_shows_what_is_recommended_and_starts_what_was_typed(page, server, axe):
    page.goto("/#/new")
    field(page, "Bits").fill("20")
    recommended = server.post(
        "/api/spec/resolve", {"environment": {"kind": "multiplexer", "bits": 20}}
    )
    size = recommended["spec"]["params"]["population_size"]
    expect(field(page, "Population size")).to_have_attribute("placeholder", str(size))

    field(page, "Learning rate").press_sequentially("0.05")
    field(page, "Problems").first.fill("500")
    page.get_by_text("more settings").click()
    expect(field(page, "Tournament size")).to_be_visible()
    field(page, "Selection").select_option("roulette")
    for without_effect in ("Tournament size", "Discount", "Covering spread"):
        expect(field(page, without_effect)).to_have_count(0)
    field(page, "Action set subsumption").select_option("true")
    axe()
    page.get_by_role("tab", name="Flat out").click()
    page.reload()
    expect(page.locator(".form-footer")).to_contain_text(re.compile(r"500 problems.*B.*flat out"))
    button(page, "Start run").click()
    expect_status(page, "finished")

    params = server.run(open_run_id(page))["spec"]["params"]
    typed = {"beta": 0.05, "selection": "roulette", "action_set_subsumption": True}
    assert params == recommended["spec"]["params"] | typed


def test_a_copy_of_a_run_keeps_its_changes_and_follows_another_preset(page, server):
    spec = MUX | {"params": {"beta": 0.1}, "record_every": 100, "window": 50}
    original = server.finish(spec)
    page.goto(f"/#/runs/{original['id']}")
    choose(page, "More for", "New run with these settings")
    field(page, "Preset").select_option("wilson_1995")
    page.get_by_role("tab", name="Flat out").click()
    button(page, "Start run").click()

    copy = server.run(open_run_id(page))["spec"]
    expected = server.post("/api/spec/resolve", spec | {"preset": "wilson_1995"})["spec"]
    assert copy | {"name": ""} == expected
    assert copy["params"] != original["spec"]["params"]


def test_bad_input_is_explained_at_its_field(page):
    page.goto("/#/new")
    for title, text, message in [
        ("Bits", "12", "6, 11, 20"),
        ("Learning rate", "0", "above 0 and at most 1"),
        ("Learning rate", "NaN", "above 0 and at most 1"),
        ("Mutation rate", "0,04", "should be a number"),
    ]:
        field(page, title).fill(text)
        expect(field(page, title)).to_have_accessible_description(re.compile(message))
        expect(button(page, "Start run")).to_be_disabled()
        field(page, title).fill("")
        expect(button(page, "Start run")).to_be_enabled()

    field(page, "Environment").select_option("woods")
    field(page, "Population size").fill("4")
    expect(page.get_by_role("alert")).to_contain_text("at least 8, to cover each action")


def test_a_fault_in_a_link_is_shown_even_if_folded_or_misspelt(page):
    page.goto('/#/new?spec={"environment":{"kind":"woods"},"params":{"betta":1,"chi":7}}')
    expect(page.get_by_text("Did you mean 'beta'?")).to_be_visible()
    expect(field(page, "Crossover rate")).to_have_attribute("aria-invalid", "true")


def test_every_offered_environment_can_start_as_it_is(page):
    page.goto("/#/new")
    environment, summary = field(page, "Environment"), page.locator(".form-footer strong")
    expect(summary).to_have_text("11-multiplexer")
    kinds = environment.locator("option").evaluate_all("all => all.map(option => option.value)")
    assert {"woods", "count_ones", "checkerboard"} <= set(kinds)
    for kind in kinds:
        if kind != environment.input_value():
            before = summary.inner_text()
            environment.select_option(kind)
            expect(summary).not_to_have_text(before)
            expect(button(page, "Start run")).to_be_enabled()


def test_defaults_follow_the_settings_that_decide_them_in_the_form_and_in_a_copy(page, server):
    task = {"environment": {"kind": "multiplexer", "bits": 37}}
    informed = server.post("/api/spec/resolve", task)["spec"]["params"]
    open_form(page, "/new", task)
    page.get_by_text("more settings").click()
    page.get_by_role("combobox", name="Mutation", exact=True).select_option("niche")
    field(page, "Record every").fill("100")
    ordinary = server.post("/api/spec/resolve", task | {"params": {"mutation": "niche"}})["spec"]
    size = ordinary["params"]["population_size"]
    assert size != informed["population_size"]
    for title, value in [
        ("Population size", size),
        ("Problems", ordinary["problems"]),
        ("Window", 100),
    ]:
        expect(field(page, title).first).to_have_attribute("placeholder", str(value))

    # This is the default only with informed mutation, so a copy has to keep it.
    field(page, "Population size").fill(str(informed["population_size"]))
    expect(button(page, f"Go back to {size}")).to_be_visible()
    field(page, "Problems").first.fill("100")
    runs = []
    for _ in range(2):
        page.get_by_role("tab", name="Flat out").click()
        button(page, "Start run").click()
        runs.append(server.run(open_run_id(page))["spec"] | {"name": ""})
        choose(page, "More for", "New run with these settings")
    assert runs[0] == runs[1]
    assert runs[0]["params"]["population_size"] == informed["population_size"]
