"""The animat and the map editor, by touch on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.reference import WOODS

WIDTH = 320


@pytest.fixture
def phone(browser, server):
    viewport = {"width": WIDTH, "height": 640}
    with browser.new_context(base_url=server.url, viewport=viewport, has_touch=True) as context:
        yield context.new_page()


def test_a_tap_drops_the_animat_and_a_finger_paints_a_straight_line(phone, server):
    phone.goto("/#/maps?rows=F..-...-...")
    expect(phone.locator(".map-optimum")).to_be_visible()
    spec = WOODS | {"environment": {"kind": "woods", "map": "woods1", "memory": "register"}}
    phone.goto(f"/#/runs/{server.finish(spec | {'problems': 10})['id']}")
    expect(phone.locator("tr [data-name=register]").first).to_be_visible()
    phone.goto(f"/#/runs/{server.create(WOODS, paused=True)['id']}")
    expect(phone.locator(".woods-score")).to_contain_text("of 288 cells")
    phone.get_by_label("Arrow keys and Enter drop the animat").tap(position={"x": 4, "y": 4})
    expect(button(phone, "Start anywhere")).to_be_visible()
    assert "cell=0" in phone.url
    assert phone.locator(".woods").evaluate("card => card.scrollWidth <= card.clientWidth")

    phone.goto("/#/maps?rows=.....-..F..-.....")
    expect(phone.get_by_text("averaged over 14 blank cells")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == WIDTH
    board = phone.get_by_role("application")
    board.scroll_into_view_if_needed()
    box, finger = board.bounding_box(), phone.context.new_cdp_session(phone)

    def touch(kind, *shares):
        y = box["y"] + box["height"] / 2
        points = [{"x": box["x"] + share * box["width"], "y": y} for share in shares]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 0.1)
    touch("touchMove", 0.5)
    expect(phone.get_by_role("alert")).to_contain_text("no food")
    touch("touchMove", 0.9)
    touch("touchEnd")
    expect(phone.get_by_label("As text")).to_have_value(".....\nOOOOO\n.....")
    button(phone, "Undo").tap()
    expect(phone.get_by_label("As text")).to_have_value(".....\n..F..\n.....")
