"""What a run's page says of its plugin."""

from playwright.sync_api import expect

from tests.dashboard.plugins.specs import CHATTY, copy_idea


def test_a_run_says_as_it_starts_that_its_operator_is_plain_python(page, start_server, tmp_path):
    server = start_server("--workers", 1, "--plugin", copy_idea(tmp_path))
    run = server.create(CHATTY, paused=True)
    page.goto(f"{server.url}/#/runs/{run['id']}")
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_text("The accuracy 'chatty' runs as plain Python")).to_have_count(1)
