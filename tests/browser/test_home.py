"""The list of runs, files, and the link that lets a class watch."""

from playwright.sync_api import expect

from tests.browser.pages import button, choose, expect_status, field, open_run_id, wait_for_curve
from tests.proxy import running_proxy
from tests.reference import MUX

MARKUP = '<img src=x onerror="console.error(1)"> & <b>%{y}</b>'


def test_rename_export_delete_and_import(page, server, axe, tmp_path):
    run_id = server.finish(MUX | {"name": "To be renamed"})["id"]
    metrics = server.metrics(run_id)
    page.goto("/")
    choose(page, "More for To be renamed", "Rename")
    field(page, "Name").fill(MARKUP)
    page.keyboard.press("Enter")
    link = page.get_by_role("link", name=MARKUP, exact=True)
    expect(link).to_be_visible()
    axe()

    with page.expect_download() as saved:
        choose(page, f"More for {MARKUP}", "Export to a file")
    saved.value.save_as(tmp_path / "run.zip")
    choose(page, f"More for {MARKUP}", "Delete")
    button(page, "Delete").click()
    expect(link).to_have_count(0)
    assert server.http.get(f"/api/runs/{run_id}").status_code == 404

    (tmp_path / "cut.zip").write_bytes((tmp_path / "run.zip").read_bytes()[:500])
    for name in ("cut.zip", "run.zip"):
        with page.expect_file_chooser() as chooser:
            button(page, "Import").click()
        chooser.value.set_files(tmp_path / name)
        expect(page.locator(".toast")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    assert server.metrics(open_run_id(page)) == metrics


def test_the_theme_follows_the_system_until_it_is_switched(page, axe):
    page.emulate_media(color_scheme="dark")
    page.goto("/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.get_by_role("button", name="Start Woods2")).to_be_visible()
    axe()
    button(page, "Switch to the light theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_the_link_for_a_class_has_the_address_that_they_can_reach(page, start_server):
    server = start_server("--public-url", "https://lab.example.org/", "--workers", 1)
    page.goto(f"{server.url}/?token={server.token}#/experiments")
    button(page, "Share a read-only link").click()
    link = f"https://lab.example.org/?token={server.view_token}#/experiments"
    expect(field(page, "Read-only link")).to_have_value(link)
    assert link.partition("#")[0] in server.output


def test_a_class_watches_through_a_proxy_and_has_no_controls(page, start_server):
    with running_proxy() as proxy:
        server = start_server("--public-url", proxy.url, "--workers", 1)
        proxy.port, proxy.strips_path, proxy.passes_host = server.port, True, True
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{proxy.url}?token={server.token}")
        page.get_by_role("button", name="Start the 11-multiplexer").click()
        button(page, "Pause").click()
        expect_status(page, "paused")
        run_id = open_run_id(page)
        button(page, "Share a read-only link").click()
        link = field(page, "Read-only link").input_value()
        assert server.token not in link

        page.context.clear_cookies()
        page.goto(link)
        expect(page.get_by_text("Read-only", exact=True)).to_be_visible()
        expect_status(page, "paused")
        expect(button(page, "Resume")).to_have_count(0)
        server.post(f"/api/runs/{run_id}/resume")
        wait_for_curve(page, "x.length >= 3")

        page.get_by_role("link", name="Runs", exact=True).click()
        page.get_by_role("button", name="More for").click()
        expect(page.get_by_role("menuitem")).to_have_text(["Settings", "Export to a file"])
        expect(page.get_by_role("button", name="Start")).to_have_count(0)
        assert all(url.startswith(proxy.url) for url in requested)
        page.close()
