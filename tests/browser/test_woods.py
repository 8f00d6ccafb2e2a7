"""The animat and the map editor."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, open_run_id
from tests.reference import WOODS

# Notes the place of each drawing of the creature in every frame, until a walk ends.
FOLLOW_ANIMAT = """async () => {
    const frames = [];
    const phase = () => document.querySelector(".walk-log")?.dataset.phase;
    while (phase() !== "appearing") await new Promise(requestAnimationFrame);
    while (phase() !== "food") await new Promise(requestAnimationFrame).then(() => {
        const toCells = document.querySelector(".board > svg").getScreenCTM().inverse();
        frames.push([...document.querySelectorAll(".animat .creature")].map(creature => {
            const { e, f } = toCells.multiply(creature.getScreenCTM());
            return [e, f];
        }));
    });
    return frames;
}"""


@pytest.fixture(scope="module")
def run_id(server):
    return server.finish(WOODS)["id"]


def click_cell(board, row, column, shape):
    box = board.bounding_box()
    side = min(box["height"] / shape[0], box["width"] / shape[1])
    x = box["width"] / 2 + (column + 0.5 - shape[1] / 2) * side
    board.click(position={"x": x, "y": box["height"] / 2 + (row + 0.5 - shape[0] / 2) * side})


def expect_shapes(page, layer, count, strokes_each=1):
    drawing = re.compile(f"^(M[^M]*){{{count * strokes_each}}}$")
    expect(page.locator(f'[data-layer="{layer}"]')).to_have_attribute("d", drawing)


def test_the_animat_wanders_at_first_and_then_takes_the_shortest_way(page, server):
    run_id = server.create(WOODS, paused=True)["id"]
    page.goto(f"/#/runs/{run_id}")
    expect(page.locator(".woods-score")).to_contain_text("in 0 of 288 cells")
    expect(page.locator(".walk-log")).to_contain_text(re.compile(r"Step ([4-9]|\d\d)"))
    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id)
    known = sum(server.get(f"/api/runs/{run_id}/woods/policy")["optimal"])
    expect(page.locator(".woods-score")).to_contain_text(f"in {known} of 288 cells")
    expect(page.locator('.walk-bars [data-walk="shortest"]').first).to_be_visible()


def test_layers_show_the_policy_and_the_picked_rule_at_any_moment(page, server, run_id, axe):
    base = f"/api/runs/{run_id}"
    rule = server.get(f"{base}/population", at=10)["rules"][0]["id"]
    page.goto(f"/#/runs/{run_id}?at=10&rule={rule}")
    policy = server.get(f"{base}/woods/policy", at=10)
    wrong = sum(action is not None for action in policy["actions"]) - sum(policy["optimal"])
    assert wrong > 0
    expect_shapes(page, "not optimal", wrong, strokes_each=2)
    expect_shapes(page, "matched", len(server.get(f"{base}/rules/{rule}", at=10)["cells"]))
    axe()
    button(page, "Picked rule").click()
    button(page, "Policy").click()
    page.reload()
    expect(page.locator("[data-layer=value]")).to_be_visible()
    expect(page.locator(".policy")).to_have_count(0)


def test_a_click_or_a_key_drops_the_animat_and_lists_the_match_set(page, server, run_id):
    survey = server.get(f"/api/runs/{run_id}/woods")
    page.goto(f"/#/runs/{run_id}")
    board = page.get_by_role("application")

    def expect_dropped(place):
        cell = survey["cells"].index(place)
        q = f"matches:{survey['inputs'][cell]}"
        expect(page.get_by_role("searchbox")).to_have_value(q)
        total = server.get(f"/api/runs/{run_id}/population", q=q)["total"]
        expect(page.locator(".rule-count")).to_contain_text(f"{total} of ")
        page.wait_for_function(f"() => document.querySelector('.walk-log').dataset.cell == {cell}")

    click_cell(board, 0, 3, (15, 30))
    expect_dropped([0, 3])
    expect(page.get_by_role("img", name=re.compile(r"payoffs: .* S (9\d\d|1000),"))).to_be_visible()
    board.press("ArrowUp")
    board.press("Enter")
    expect_dropped([14, 3])


def test_the_animat_leaves_by_one_edge_and_enters_by_the_other(page, server):
    spec = '{"environment": {"kind": "woods", "rows": ["OOOOO", ".FO..", "OOOOO"]}}'
    created = server.http.post(
        "/api/runs/from-population",
        params={"spec": spec, "paused": True},
        content=f"condition,action,prediction\n{'#' * 16},2,500",
    )
    page.goto(f"/#/runs/{created.json()['id']}?cell=1")
    frames = page.evaluate(FOLLOW_ANIMAT)
    assert {len(frame) for frame in frames} == {1}, "it is never drawn in two parts"
    on_map = [x for [(x, _)] in frames]
    assert all(0 <= x <= 5 for x in on_map)
    assert on_map[0] == pytest.approx(3.5, abs=0.01)
    assert on_map[-1] == pytest.approx(1.5, abs=0.01)
    # It never slides back across the map, where the food and a rock lie.
    assert not any(1.51 < x < 3.49 for x in on_map)


def test_a_map_is_pasted_mended_painted_and_run(page, server, axe):
    page.goto("/#/maps")
    text, board = page.get_by_label("As text"), page.get_by_role("application")
    marks = page.locator("[data-layer=fault]")
    for faulty, message, marked in [
        ("..F\n..", "Row 2 has 2 cells", [(1, 0), (1, 1), (1, 2)]),
        ("..F\n.-.", "'-' at row 2, column 2", [(1, 1)]),
        ("OOOOO\nO.OFO\nOOOOO", "reached from row 2, column 2", [(1, 1)]),
        ("OOOOOOOOO\nO.......O\nOOOOOOOOO", "no food", []),
    ]:
        text.fill(faulty)
        expect(page.get_by_role("alert")).to_contain_text(message)
        corners = re.findall(r"M([\d.]+)[ ,]([\d.]+)", marks.get_attribute("d"))
        assert [(int(float(y)), int(float(x))) for x, y in corners] == marked
        expect(button(page, "Run on this map")).to_be_disabled()

    button(page, "Food").click()
    click_cell(board, 1, 4, (3, 9))
    expect(page.locator(".map-optimum")).to_have_text("2.33")
    expect(page.locator("[data-layer=aliases] circle")).to_have_count(2)
    axe()
    button(page, "Rock").click()
    for key in ["ArrowLeft"] * 3 + ["Enter"]:
        board.press(key)
    expect(page.locator("[data-layer=aliases] circle")).to_have_count(0)
    page.wait_for_url("**/*rows=*OO..F*")
    page.reload()

    button(page, "Run on this map").click()
    run_id = open_run_id(page)
    rows = server.run(run_id)["spec"]["environment"]["rows"]
    assert rows == ["OOOOOOOOO", "OO..F...O", "OOOOOOOOO"]
    expect(page.locator(".woods-score")).to_contain_text("of 5 cells")
    server.http.post(f"/api/runs/{run_id}/stop")
