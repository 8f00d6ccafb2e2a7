"""Comparisons of runs and experiments that are deleted meanwhile."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.experiments import finish_experiment
from tests.live import eventually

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


@pytest.mark.parametrize("file", ["export", "curves.csv", "report.html"])
def test_an_experiment_that_is_deleted_during_its_download_is_not_found(server, file):
    spec = {"base": SHORT | {"problems": 1000, "record_every": 1}, "seeds": 20}
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}"
    with ThreadPoolExecutor(1) as pool:

        def download_until_it_fails():
            while (response := server.http.get(f"{path}/{file}")).is_success:
                whole.append(len(response.content))
            return response

        whole = []
        refusal = pool.submit(download_until_it_fails)
        eventually(lambda: whole)
        server.http.delete(path)
    assert refusal.result().status_code == 404
    assert "no experiment" in refusal.result().text
    assert len(set(whole)) == 1
