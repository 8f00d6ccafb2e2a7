"""The live curves show the server's points, whatever happens to the page or the connection."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import button, choose, drawn, expect_status, wait_for_curve
from tests.reference import MUX, WOODS

LONG = MUX | {"problems": 60_000, "record_every": 1, "window": 5}


def drag_across(page, start, end):
    box = page.locator("[data-metric=performance] .nsewdrag").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + start * box["width"], y)
    page.mouse.down()
    page.mouse.move(box["x"] + end * box["width"], y, steps=4)
    page.mouse.up()
    expect(button(page, "Reset zoom")).to_be_visible()


def x_ranges(page):
    plots = page.locator("[data-metric] .js-plotly-plot")
    return plots.evaluate_all("plots => plots.map(plot => plot.layout.xaxis.range)")


def test_no_gap_or_repeat_after_a_reload_and_a_killed_server(page, start_server, console_errors):
    server = start_server("--workers", 1)
    run_id = server.create(MUX | {"problems": 50_000}, pace=300)["id"]
    page.goto(f"{server.url}/#/runs/{run_id}")
    wait_for_curve(page, "x.length >= 2")
    page.reload()
    wait_for_curve(page, "x.length >= 4")

    server.kill()
    expect_status(page, "reconnecting")
    server.start()
    expect_status(page, "running")
    page.get_by_role("slider", name="Speed").press("End")
    expect_status(page, "finished")

    metrics = server.metrics(run_id)
    for name in ("performance", "error", "macroclassifiers"):
        wait_for_curve(page, "x.at(-1) === 50000", name)
        assert drawn(page, name) == (metrics["problems"], metrics[name])
    page.close()
    assert all("ERR_" in error or "WebSocket" in error for error in console_errors)
    console_errors.clear()


def test_zoom_is_shared_and_survives_updates_and_a_reload(page, server):
    run_id = server.create(MUX | {"problems": 10**6}, pace=500)["id"]
    page.goto(f"/#/runs/{run_id}")
    wait_for_curve(page, "x.length >= 12")
    drag_across(page, 0.3, 0.7)
    zoom = [int(end) for end in page.url.split("zoom=")[1].split("-")]

    seen = page.get_by_role("progressbar").evaluate("bar => bar.value")
    page.wait_for_function(
        "seen => document.querySelector('progress').value > seen + 500", arg=seen
    )
    assert x_ranges(page) == [zoom] * 3
    page.reload()
    wait_for_curve(page, "x.length > 0", "macroclassifiers")
    assert x_ranges(page) == [zoom] * 3

    button(page, "Reset zoom").click()
    wait_for_curve(page, f"x[0] === 50 && x.at(-1) > {seen + 400}")
    server.post(f"/api/runs/{run_id}/stop")


def test_zoom_on_a_logarithmic_axis(page, server):
    page.goto(f"/#/runs/{server.finish(MUX)['id']}?scale=log")
    wait_for_curve(page, "x.length === 60")
    drag_across(page, 0.5, 0.9)
    # The axis runs from 50 to 3,000, so the drag runs from about 390 to about 1,990.
    wait_for_curve(page, "300 <= x[0] && x[0] <= 400 && 1900 <= x.at(-1) && x.at(-1) <= 2100")


def test_a_long_curve_keeps_its_spikes_and_gains_detail_on_zoom(page, server):
    run_id = server.finish(LONG)["id"]
    errors = server.metrics(run_id, columns="error")["error"]
    page.goto(f"/#/runs/{run_id}")
    wait_for_curve(page, "x.at(-1) === 60000", "error")
    problems, values = drawn(page, "error")
    assert len(problems) <= 2000
    assert (min(values), max(values)) == (min(errors), max(errors))

    drag_across(page, 0.02, 0.045)
    wait_for_curve(page, "x.length > 1000 && x.at(-1) - x[0] === x.length - 1", "error")
    problems, values = drawn(page, "error")
    assert values == errors[problems[0] - 1 : problems[-1]]


def test_more_metrics_the_baseline_and_a_saved_figure(page, server):
    run_id = server.finish(WOODS)["id"]
    page.goto(f"/#/runs/{run_id}")
    expect(page.get_by_text("Optimum 1.69")).to_be_visible()
    choose(page, "Choose curves", "Generality")
    page.keyboard.press("Escape")
    wait_for_curve(page, "x.length > 0", "generality")
    assert drawn(page, "generality")[1] == server.metrics(run_id)["generality"]

    button(page, "Q-learning").click()
    expect(page.get_by_text("Q-table 560")).to_be_visible()
    with page.expect_download() as saved:
        choose(page, "Save a curve", "Generality as SVG")
    figure = Path(saved.value.path()).read_text(encoding="utf-8")
    assert "Mean generality" in figure
    with page.expect_download() as saved:
        choose(page, "Save a curve", "Steps to food as SVG")
    assert "Q-learning" in Path(saved.value.path()).read_text(encoding="utf-8")
