"""Whatever an earlier release stored or exported must still open and go on."""

import json
import shutil
from pathlib import Path

import pytest

from tests.samples import make

SAMPLES = [path.parent for path in sorted(Path(make.__file__).parent.glob("*/expected.json"))]
assert SAMPLES


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_the_store_the_exports_and_the_saved_run_open_and_go_on(start_server, tmp_path, sample):
    (tmp_path / "data").mkdir()
    shutil.copy(sample / "runs.sqlite", tmp_path / "data")
    server = start_server("--workers", 1, folder=tmp_path)
    for name in ("run.xcs.zip", "saved.xcs", "experiment.xcs.zip"):
        response = server.http.post("/api/import", content=(sample / name).read_bytes())
        assert response.status_code == 201, response.text

    expected = json.loads((sample / "expected.json").read_text())
    runs = server.get("/api/runs")["runs"]
    assert [(run["status"], run["problems_done"]) for run in runs] == [("paused", 125)] * 3
    for run in runs:
        rules = server.get(f"/api/runs/{run['id']}/population")["rules"]
        assert sorted([rule["condition"], rule["action"]] for rule in rules) == expected["rules"]
        assert server.metrics(run["id"])["performance"] == expected["performance"]
        server.post(f"/api/runs/{run['id']}/resume")
        assert server.wait(run["id"])["problems_done"] == 400

    seeds = server.get("/api/runs", grouped=True, status="finished")["runs"]
    groups = {run["group_id"] for run in seeds} - {None}
    assert len(groups) == 2
    for group in groups:
        (curve,) = server.get(f"/api/experiments/{group}/curves")["curves"]
        assert curve["problems"] == [50, 100]
