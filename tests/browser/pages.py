"""What several browser tests do on the pages."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

_XCS_TRACE = """name => document.querySelector(`[data-metric=${name}] .js-plotly-plot`)
    ?.data?.find(trace => trace.name === "XCS")"""


def drawn(page, metric="performance"):
    """The points of a curve that are on the page, as (problems, values)."""
    trace = page.evaluate(_XCS_TRACE, metric)
    return trace["x"], trace["y"]


def wait_for_curve(page, condition, metric="performance"):
    """Wait until a JavaScript condition on `x`, the curve's problem counts, holds."""
    page.wait_for_function(
        f"name => {{ const x = ({_XCS_TRACE})(name)?.x; return x && ({condition}); }}", arg=metric
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, title):
    """A text box or a drop-down, whose label may end in a symbol."""
    return page.get_by_role("textbox", name=title).or_(page.get_by_role("combobox", name=title))


def choose(page, menu, item):
    page.get_by_role("button", name=menu).click()
    page.get_by_role("menu").get_by_text(item, exact=True).click()


def expect_status(page, status):
    expect(page.locator(".page > header .badge").first).to_have_text(status)


def open_run_id(page):
    page.wait_for_url("**/#/runs/*")
    return page.url.split("#/runs/")[1].split("?")[0]


def finish_open_run(page, server):
    """Let the run that the page has started go flat out, and return it once it has finished."""
    run_id = open_run_id(page)
    server.http.put(f"/api/runs/{run_id}/pace", json={"pace": None})
    return server.wait(run_id)


def open_form(page, path, spec):
    page.goto(f"/#{path}?{urlencode({'spec': json.dumps(spec)})}")


def upload(page, name, content, within="main"):
    buffer = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
    page.locator(within).locator("input[type=file]").set_input_files(file)
