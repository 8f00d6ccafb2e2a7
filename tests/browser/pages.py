"""What several browser tests do on the run page."""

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
