"""The curve of a run's population by kind, which the server counts by playing the run again."""

from tests.live import eventually
from tests.reference import MUX, assert_undisturbed
from xcs_dashboard.client import Client
from xcs_engine import Run, analysis
from xcs_engine.analysis.classifying.counting import KindCurve


def assert_curve_follows(server, run_id, expected):
    def whole():
        curve = server.get(f"/api/runs/{run_id}/kinds/curve")
        return curve["problems_done"] == server.run(run_id)["problems_done"] and curve

    points = []
    for at in server.get(f"/api/runs/{run_id}/history")["points"]:
        expected.advance(at - expected.problems_done)
        points.append(analysis.count_kinds(expected))
    assert eventually(whole) == KindCurve.through(points).model_dump()


def test_the_curve_follows_a_run_its_extension_and_a_fork(server):
    run_id = server.create(MUX, paused=True)["id"]
    server.post(f"/api/runs/{run_id}/step", {"problems": 730})
    server.wait(run_id, "paused", 730)
    assert_curve_follows(server, run_id, Run(MUX))

    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id)
    assert_undisturbed(server, run_id)
    server.post(f"/api/runs/{run_id}/extend", {"problems": 500})
    server.wait(run_id, problems=3500)
    assert_curve_follows(server, run_id, Run(MUX))

    changes, original = {"params": {"mu": 0}}, Run(MUX)
    original.advance(3000)
    counts = server.get(f"/api/runs/{run_id}/kinds", at=3000)
    assert counts == analysis.count_kinds(original).model_dump()
    assert Client(server.url).run(run_id).kinds().loc[3000].to_dict() == counts["rules"]
    fork = server.post(f"/api/runs/{run_id}/fork", {"at": 3000, "changes": changes})
    assert_curve_follows(server, server.wait(fork["id"])["id"], original.fork(changes))


def test_a_task_without_kinds_says_so(server):
    run_id = server.create({"environment": {"kind": "checkerboard"}}, paused=True)["id"]
    assert server.get(f"/api/runs/{run_id}/legend")["kinds"] == {}
    refused = server.http.get(f"/api/runs/{run_id}/kinds/curve")
    assert refused.status_code == 422
    assert "true payoffs" in refused.text
