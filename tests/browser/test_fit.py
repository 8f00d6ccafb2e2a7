"""A function's run: its form, the fit, its formulas and the inspector."""

from playwright.sync_api import expect

from tests.browser.pages import button, field, open_form


def function(name, problems=3000):
    return {"environment": {"kind": "function", "function": name}, "problems": problems, "seed": 1}


def test_lines_follow_a_run_and_a_picked_one_reads_as_a_formula(page, server, axe):
    run_id = server.create(function("sine"), paused=True)["id"]
    page.goto(f"/#/runs/{run_id}")
    expect(page.locator(".fit-scores")).to_contain_text("No rule matches 10,000 of them")
    server.post(f"/api/runs/{run_id}/resume")
    fit = server.get(f"/api/runs/{server.wait(run_id)['id']}/fit")
    expect(page.locator(".fit-scores")).to_contain_text(f"R²{fit['r2']:.4f}")
    graph = server.get(f"/api/runs/{run_id}/graph")
    lines = page.get_by_role("img", name="The rules' lines").locator(".fit-line")
    expect(lines).to_have_count(len(graph["rules"]))
    lines.last.dispatch_event("click")
    expect(page.locator(".rule-sentence")).to_have_text(graph["rules"][-1]["sentence"])
    headers = page.get_by_role("grid").get_by_role("columnheader")
    expect(headers).to_contain_text(["Condition", "Formula", "Error"])
    for senseless in ("Action", "Compact", "Kinds"):
        expect(button(page, senseless)).to_have_count(0)
    axe()

    page.get_by_role("tab", name="Predicted against actual").click()
    expect(page.locator(".fit-dot:not(.picked-dots)")).to_have_count(1000)
    page.goto(f"/#/runs/{run_id}/step")
    button(page, "Update of [A]").click()
    expect(page.get_by_text("Gain matrix", exact=True)).to_be_visible()


def test_a_surface_is_drawn_and_the_form_offers_lines_only_for_real_inputs(page, server, axe):
    page.goto(f"/#/runs/{server.finish(function('crossed_ridge'))['id']}")
    expect(page.locator(".fit-surfaces image")).to_have_count(3)
    page.locator(".fit-surfaces rect").last.dispatch_event("click")
    expect(page.locator(".fit-surfaces .picked")).to_have_count(4)
    axe()

    open_form(page, "/new", {"environment": {"kind": "function"}})
    expect(field(page, "Error threshold")).to_be_visible()
    expect(page.locator("option", has_text="Linear").first).to_be_attached()
    page.get_by_label("Environment", exact=True).select_option("multiplexer")
    expect(page.locator("option", has_text="Linear")).to_have_count(0)
    expect(page.get_by_text("Initial gain")).to_have_count(0)

    for kind, count in (("function", 1), ("multiplexer", 0)):
        open_form(page, "/experiments/new", {"base": {"environment": {"kind": kind}}})
        settings = page.get_by_label("Vary a setting").locator("option")
        expect(settings.filter(has_text="Learning rate")).to_have_count(1)
        expect(settings.filter(has_text="Initial gain")).to_have_count(count)


def test_an_experiment_labels_errors_below_one_on_its_logarithmic_axis(page, server):
    spec = {"base": {"environment": {"kind": "function"}, "problems": 2000}, "seeds": 1}
    page.goto(f"/#/experiments/{server.post('/api/experiments', spec)['id']}")
    expect(page.get_by_text("1 of 1 run")).to_be_visible()
    expect(page.locator(".ytick").first).to_contain_text("0.")
