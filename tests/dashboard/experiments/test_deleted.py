"""Comparisons of runs and experiments that are deleted meanwhile."""

import pytest

SHORT = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 200}


@pytest.mark.parametrize(("view", "shown"), [("curves", "curves"), ("results", "rows")])
def test_an_overlay_shows_the_rest_and_names_the_runs_that_are_gone(server, view, shown):
    ids = [server.finish(SHORT | {"name": name})["id"] for name in "ABC"]
    assert server.get(f"/api/experiments/overlay/{view}", run=ids)["missing"] == []
    server.http.delete(f"/api/runs/{ids[1]}")

    rest = server.get(f"/api/experiments/overlay/{view}", run=ids)
    assert [each["name"] for each in rest[shown]] == ["A", "C"]
    assert rest["missing"] == [ids[1]]
    nothing = server.get(f"/api/experiments/overlay/{view}", run=ids[1])
    assert (nothing[shown], nothing["missing"]) == ([], [ids[1]])
