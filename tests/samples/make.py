"""Writes a sample of each stored format: `python -m tests.samples.make NAME`.

Add a new folder whenever a format changes. A released version's folder is never written again.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.live import LiveServer, eventually
from xcs_engine import Run

SMALL = {"environment": {"kind": "multiplexer", "bits": 6}, "params": {"population_size": 60}}
SPEC = SMALL | {"problems": 400, "seed": 1}
PAUSED_AT = 125


def main(folder):
    folder.mkdir()
    saved = Run(SPEC)
    saved.advance(PAUSED_AT)
    (folder / "saved.xcs").write_bytes(saved.to_bytes())
    expected = {
        "rules": sorted([rule["condition"], rule["action"]] for rule in saved.rules()),
        "performance": saved.metrics()["performance"].tolist(),
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")

    with tempfile.TemporaryDirectory() as scratch:
        server = LiveServer(scratch)
        run = f"/api/runs/{server.create(SPEC, paused=True)['id']}"
        server.post(f"{run}/step", {"problems": PAUSED_AT})
        sweep = {"base": SMALL | {"problems": 100}, "seeds": 2}
        experiment = f"/api/experiments/{server.post('/api/experiments', sweep)['id']}"
        eventually(lambda: server.get(experiment)["status"] == "finished")
        for name, path in [("run", run), ("experiment", experiment)]:
            (folder / f"{name}.xcs.zip").write_bytes(server.http.get(f"{path}/export").content)
        server.stop()
        shutil.copy(server.data_dir / "runs.sqlite", folder)


if __name__ == "__main__":
    main(Path(__file__).with_name(sys.argv[1]))
