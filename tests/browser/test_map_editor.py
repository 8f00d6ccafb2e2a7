"""The map editor loses no work."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, open_run_id
from tests.reference import WOODS

DRAWN = "O.......F\n.Q.......\n..O....G.\n........O"


@pytest.fixture
def text(page):
    """The text box of an editor that holds a drawing."""
    page.goto("/#/maps")
    box = page.get_by_label("As text")
    box.fill(DRAWN)
    expect(page.get_by_text("averaged over 30 blank cells")).to_be_visible()
    return box


def middle_of(page, row, column):
    return page.get_by_role("application").evaluate(
        """(board, [x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
            return [point.x, point.y];
        }""",
        [column + 0.5, row + 0.5],
    )


def drag(page, first, *others):
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point)
    page.mouse.up()


def test_shrinking_and_growing_brings_the_cells_back(page, text):
    page.get_by_label("Columns").fill("4")
    page.get_by_label("Rows").fill("3")
    expect(text).to_have_value("O...\n.Q..\n..O.")
    page.mouse.click(*middle_of(page, 0, 1))
    page.reload()
    page.get_by_label("Columns").fill("9")
    page.get_by_label("Rows").fill("4")
    expect(text).to_have_value("OO" + DRAWN[2:])


def test_a_fast_stroke_has_no_holes_and_each_drag_is_one_step(page, text):
    drag(page, middle_of(page, 3, 0), middle_of(page, 3, 4), middle_of(page, 3, 7))
    walled = DRAWN[:-9] + "O" * 9
    expect(text).to_have_value(walled)
    drag(page, middle_of(page, 2, 4), middle_of(page, -1, 4))
    crossed = "O...O...F\n.Q..O....\n..O.O..G.\nOOOOOOOOO"
    expect(text).to_have_value(crossed)
    box = page.get_by_label("Columns").bounding_box()
    drag(page, *[(box["x"] + box["width"] * share, box["y"] + 8) for share in (0.3, 0.6, 1)])
    expect(page.get_by_label("Columns")).to_have_value("40")

    for earlier in (crossed, walled):
        page.keyboard.press("Control+z")
        expect(text).to_have_value(earlier)
    button(page, "Undo").click()
    expect(text).to_have_value(DRAWN)
    button(page, "Redo").click()
    expect(text).to_have_value(walled)
    page.keyboard.press("Control+Shift+z")
    expect(text).to_have_value(crossed)


def test_typing_over_everything_can_be_undone(page, text):
    text.press("Control+End")
    text.press_sequentially("\n.........")
    text.press("Control+a")
    text.press("F")
    for earlier in (DRAWN + "\n.........", DRAWN):
        text.press("Control+z")
        expect(text).to_have_value(earlier)


def test_own_map_comes_back_after_published_ones(page, server, text):
    for name in ("woods1", "woods2"):
        page.get_by_label("Start from").select_option(name)
        expect(text).to_have_value("\n".join(server.get("/api/maps")[name]))
    page.get_by_label("Start from").select_option(label="Own map")
    expect(text).to_have_value(DRAWN)


def test_the_draft_outlasts_leaving_and_a_copy_of_another_map(page, server, text):
    page.get_by_role("link", name="Runs", exact=True).click()
    expect(text).to_have_count(0)
    page.get_by_role("link", name="Maps", exact=True).click()
    expect(text).to_have_value(DRAWN)

    page.goto(f"/#/runs/{server.create(WOODS, paused=True)['id']}")
    button(page, "Edit a copy of this map").click()
    expect(page.get_by_label("Start from")).to_have_value("woods2")
    expect(page.get_by_text("Undo brings that back")).to_be_visible()
    page.reload()
    button(page, "Undo").click()
    expect(text).to_have_value(DRAWN)


def test_a_double_click_starts_one_run(page, server, text):
    posts = []
    page.on("request", lambda request: posts.append((request.method, request.url)))
    button(page, "Run on this map").evaluate("button => { button.click(); button.click(); }")
    server.http.post(f"/api/runs/{open_run_id(page)}/stop")
    assert posts.count(("POST", f"{server.url}/api/runs")) == 1
