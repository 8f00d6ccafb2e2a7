"""A Gymnasium task, from the form to its greedy policy at play."""

from playwright.sync_api import expect

from tests.browser.pages import button, expect_status, field, open_run_id


def test_an_episode_plays_and_follows_history(page, server, axe):
    page.goto("/#/new")
    field(page, "Environment").select_option("gymnasium")
    field(page, "Task").select_option("CartPole-v1")
    field(page, "Problems").fill("100")
    page.get_by_text("Flat out", exact=True).click()
    button(page, "Start run").click()
    run_id = open_run_id(page)
    expect_status(page, "finished")

    moment, score = page.get_by_test_id("episode-moment"), page.get_by_test_id("episode-score")
    expect(moment).to_have_text("At problem 100")
    expect(score).to_contain_text("here.")
    axe()

    with page.expect_response(
        lambda answer: "/episode?" in answer.url and "at=50" in answer.url
    ) as asked:
        page.goto(f"/#/runs/{run_id}?at=50")
    expect(moment).to_have_text("At problem 50")
    button(page, "Hold the episode").click()
    last = asked.value.json()["frames"][-1]
    page.locator(".episode").get_by_role("slider").press("End")
    expect(page.locator(".episode img")).to_have_attribute("src", last["image"])
    expect(score).to_contain_text(f"Reward so far {last['payoff']:g}")
