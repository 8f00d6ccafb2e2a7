"""Experiments on a live server, for the tests of the API and of the pages."""

import io
import json
import zipfile

from tests.live import eventually
from xcs_dashboard.archive.layout import entry_name

# "Learns" solves the task in every seed. "Cannot" has too few rules to do so in any.
STUDY = {
    "name": "Room to learn",
    "base": {
        "environment": {"kind": "multiplexer", "bits": 6},
        "preset": "butz_wilson_2001",
        "problems": 8000,
        "record_every": 100,
    },
    "variants": [{"name": "Learns"}, {"name": "Cannot", "params": {"population_size": 4}}],
    "seeds": 6,
}
ENDLESS_STUDY = STUDY | {"base": STUDY["base"] | {"problems": 10**10, "record_every": 5000}}
METHODS_BY_TASKS = {
    "name": "Selection on three tasks",
    "base": {"problems": 1500},
    "grid": {
        "params.selection": ["roulette", "tournament"],
        "environment": [
            {"kind": "multiplexer", "bits": 6},
            {"kind": "multiplexer", "bits": 11},
            {"kind": "woods", "map": "woods1"},
        ],
    },
    "seeds": 4,
}


def wait_for_experiment(server, experiment_id, status="finished"):
    path = f"/api/experiments/{experiment_id}"
    return eventually(lambda: (found := server.get(path))["status"] == status and found)


def finish_experiment(server, spec):
    return wait_for_experiment(server, server.post("/api/experiments", spec)["id"])


def import_file(server, content):
    response = server.http.post("/api/import", content=content)
    assert response.status_code == 201, response.text
    return response.json()["id"]


def copy_with_failed_run(server, experiment_id, message):
    """Import the experiment again, as if its first run had failed at the very end."""
    exported = server.http.get(f"/api/experiments/{experiment_id}/export").content
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(exported)) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name == entry_name(0):
                entry = json.loads(content)
                entry["summary"] |= {"status": "failed", "message": message}
                content = json.dumps(entry)
            target.writestr(name, content)
    return import_file(server, changed.getvalue())
