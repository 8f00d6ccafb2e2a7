from html import unescape

from tests.experiments import copy_with_failed_run, wait_for_experiment


def test_a_verdict_comes_only_from_a_complete_set_of_runs(start_server):
    server = start_server("--workers", 1)
    gallery = server.get("/api/figures")
    assert {each["judgement"]["verdict"] for each in gallery} == {"not run"}

    def judgement():
        return server.get("/api/figures/wilson-6")["judgement"]

    experiment = server.post("/api/figures/wilson-6/run")
    assert (experiment["figure"], experiment["runs"]) == ("wilson-6", 10)
    wait_for_experiment(server, experiment["id"])
    (row,) = server.get(f"/api/experiments/{experiment['id']}/results")["rows"]
    measured = judgement()["claims"][1]["measurements"][0]
    assert (measured["value"], measured["holds"]) == (row["macroclassifiers"]["value"], True)
    report = server.http.get(f"/api/experiments/{experiment['id']}/report.html").text
    assert all(claim["text"] in unescape(report) for claim in judgement()["claims"])
    assert ">reproduced<" in report

    copy = copy_with_failed_run(server, experiment["id"], "Out of memory")
    assert judgement()["verdict"] == "incomplete"
    server.http.delete(f"/api/experiments/{copy}")
    assert judgement()["verdict"] == "reproduced"

    started = server.post("/api/figures/run?seeds=1")
    assert len(started) == len(gallery) - 1


def test_the_fitted_law_can_be_downloaded_once_it_is_there(server):
    assert server.http.get("/api/figures/wilson-3/fit.svg").status_code == 409
    wait_for_experiment(server, server.post("/api/figures/wilson-scaling/run?seeds=1")["id"])
    assert "Wilson: 3.22" in server.http.get("/api/figures/wilson-scaling/fit.svg").text


def test_an_unknown_figure_gets_the_nearest_id(server):
    response = server.http.get("/api/figures/wilson3")
    assert response.status_code == 404
    assert "'wilson-3'" in response.text
