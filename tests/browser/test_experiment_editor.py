"""What the editor of experiments shows is what runs, and ends as panels, tests and LaTeX."""

import re

from playwright.sync_api import expect

from tests.browser.pages import button, choose, open_form
from tests.experiments import STUDY
from tests.orchard import orchard

OVERFLOW = "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"


def cells(page, setting):
    table = page.get_by_role("region", name="What will run")
    heading = page.get_by_role("rowheader", name=re.compile(f"^{setting}"))
    return table.get_by_role("row").filter(has=heading).get_by_role("cell")


def specs_run(page, server):
    runs = server.get("/api/runs", group=page.url.rpartition("/")[2])["runs"]
    return [run["spec"] for run in reversed(runs)]


def test_two_schemes_on_three_tasks_run_as_shown_gain_seeds_and_end_as_latex(page, server, axe):
    page.goto("/#/experiments/new")
    page.get_by_label("Bits", exact=True).fill("6")
    for number, kind in [(2, "carry"), (3, "woods")]:
        button(page, "Add a task").click()
        task = page.get_by_role("group", name=f"Task {number}")
        task.get_by_label("Environment").select_option(kind)
    page.get_by_label("Seeds", exact=True).fill("1")
    problems = page.get_by_label("Problems", exact=True)
    expect(problems).to_have_attribute("placeholder", "Varies")
    problems.fill("100")
    problems.press("Enter")
    expect(cells(page, "Problems")).to_have_count(0)
    sizes = cells(page, "Population size")
    expect(sizes).to_have_count(6)
    expect(sizes.last.get_by_role("img", name="Not asked for")).to_be_visible()
    expect(cells(page, "Selection").get_by_role("img")).to_have_count(0)
    axe()
    shown = [int(text) for text in sizes.all_inner_texts()]

    button(page, "Start experiment").click()
    expect(page.get_by_text("6 of 6 runs finished")).to_be_visible()
    assert [spec["params"]["population_size"] for spec in specs_run(page, server)] == shown
    expect(page.get_by_label("Settings of the base")).to_contain_text("6-multiplexer")

    button(page, "More for this experiment").click()
    page.get_by_role("menuitem", name="Add seeds or variants").click()
    problems.fill("200")
    expect(page.locator(".form-footer")).to_contain_text("problems was 100 and is now 200")
    problems.fill("100")
    page.get_by_label("Seeds", exact=True).fill("2")
    expect(page.locator(".form-footer")).to_contain_text("6 new runs · 6 runs kept")
    button(page, "Start the new runs").click()
    expect(page.get_by_text("12 of 12 runs finished")).to_be_visible()

    expect(page.get_by_role("region", name="Mean ranks over 3 tasks")).to_contain_text("Friedman")
    titles = page.locator(".mean-plot figcaption")
    expect(titles).to_have_text(["6-multiplexer", "4-bit carry", "Woods2"])
    axe()

    results = page.get_by_role("region", name="Results")
    page.get_by_label("Test against").select_option("tournament")
    expect(results).to_contain_text("against tournament, Woods2")
    for width in (820, 390, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert results.locator(".scroll-x").evaluate_all(OVERFLOW) == [0]

    threshold = page.get_by_label("Threshold")
    threshold.fill("1e20")
    expect(results.get_by_role("alert")).to_have_text("Should be at most 100")
    threshold.fill("95")
    expect(results).to_contain_text("95% correct")
    expect(results).to_contain_text("1.86 steps")

    other = server.finish(STUDY["base"] | {"name": "From elsewhere", "problems": 100})
    button(page, "Overlay runs").click()
    page.get_by_role("checkbox", name=f"From elsewhere #{other['number']}").check()
    button(page, "Show 1").click()
    expect(button(page, "From elsewhere")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Test against")).to_have_value("tournament")

    with page.expect_download() as download:
        choose(page, "Export", "Results table as LaTeX")
    latex = download.value.path().read_text("utf-8")
    assert (latex.count("against tournament"), r"95\% correct" in latex) == (3, True)

    page.goto(re.sub(r"threshold=[\d.]+", "threshold=95", page.url))
    expect(results).to_contain_text("99% correct")
    page.get_by_role("tab", name="All three").click()
    expect(titles).to_have_count(9)


def test_a_variants_field_shows_its_own_value_and_faults_are_explained(page, server):
    spec = server.get("/api/figures/wilson-4")["figure"]["experiment"]
    open_form(page, "/experiments/new", spec)
    expect(cells(page, "GA subsumption").first).to_have_text("Off")
    variant = page.get_by_role("group", name="Variant 1")
    variant.get_by_label("Change a setting").select_option("params.ga_subsumption")
    expect(variant.get_by_role("combobox", name="GA subsumption")).to_have_value("off")

    page.get_by_label("Vary a setting").select_option("params.ga_subsumption")
    expect(page.locator(".form-footer")).to_contain_text("The variant 'GA in [M]' sets")
    expect(button(page, "Start experiment")).to_be_disabled()
    button(page, "Stop varying GA subsumption").click()

    page.get_by_label("Vary a setting").select_option("params.theta_ga")
    grid = page.get_by_role("region", name="Grid of values")
    grid.get_by_role("textbox").fill("0,100")
    expect(grid.get_by_role("alert")).to_contain_text("Put a space after each comma")

    spec = {"base": {"environment": {"kind": "multiplexer", "bits": 37}}}
    open_form(page, "/experiments/new", spec)
    expect(cells(page, "Task")).to_have_text("37-multiplexer")
    page.get_by_label("Vary a setting").select_option("params.mutation")
    expect(cells(page, "Mutation$")).to_have_text(["Niche", "Informed"])

    tasks = [{"kind": "woods", "map": "woods101"}, {"kind": "carry"}]
    spec = {"base": {}, "grid": {"environment": tasks}}
    open_form(page, "/experiments/new", spec)
    memory = page.get_by_role("group", name="Task 1").get_by_role("combobox", name="Memory")
    expect(memory).to_have_value("views")
    page.get_by_label("Preset", exact=True).select_option("textbook")
    expect(memory).to_have_value("none")


def test_a_table_is_cross_validated_from_its_page(page, server, tmp_path):
    orchard().to_csv(tmp_path / "orchard.csv", index=False)
    page.goto("/#/tables")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "orchard.csv")
    button(page, "Cross-validate").click()
    page.get_by_label("Folds").select_option("2")
    button(page, "Set up the experiment").click()
    expect(cells(page, "Task")).to_have_text("orchard.csv, cross-validated in 2 folds")
    page.get_by_label("Problems", exact=True).fill("500")
    assert page.url.count("training_rows") == 1
    page.reload()
    button(page, "Start experiment").click()
    expect(page.get_by_text("2 of 2 runs finished")).to_be_visible()
    base = page.get_by_role("list", name="Settings of the base").get_by_role("listitem")
    expect(base).to_contain_text(["Task", "Class weights", "Problems"])
    expect(base).to_have_count(3)
    expect(page.get_by_role("columnheader", name="Balanced accuracy")).to_be_visible()
    assert [spec["environment"]["source"]["fold"] for spec in specs_run(page, server)] == [1, 2]

    choose(page, "More for", "Add seeds or variants")
    expect(page.locator(".form-footer")).to_contain_text("2 runs kept")
    page.goto(re.sub(r"folds%22%3A\d{13}", "folds%22%3A1", page.url))
    expect(page.get_by_role("link", name="Choose its file again")).to_be_visible()
