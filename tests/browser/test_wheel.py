"""The wheel, built from the source archive alone, serves a working dashboard by itself."""

import subprocess
import sys
import zipfile
from pathlib import Path

from playwright.sync_api import expect

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_serves_the_dashboard_with_no_network(page, start_server, tmp_path, monkeypatch):
    # With no other option, `build` makes the source archive and then the wheel from that.
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT]
    subprocess.run(build, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    folders = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert folders == {"xcs_dashboard", "xcs_engine"}
    # A mark that the checkout's own pages do not have.
    (installed / "xcs_dashboard/static/mark.txt").write_text("from the wheel")

    monkeypatch.chdir(tmp_path)
    server = start_server(env={"PYTHONPATH": str(installed)})
    assert server.http.get("/mark.txt").text == "from the wheel"
    assert server.get("/api/figures")

    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(server.url)
    page.get_by_role("button", name="Start Woods2").click()
    expect(page.get_by_role("grid", name="Rules").locator("tr[data-rule]").first).to_be_visible()
    page.goto(f"{server.url}/docs")
    expect(page.get_by_text("/api/health")).to_be_visible()
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []
