"""Only the server's owner can make it load code."""

import io
import json
import zipfile

import pytest

from tests.reference import MUX


@pytest.mark.parametrize("name", ["trap", "trap:Trap", "trap.Trap", "trap:Trap-v0", "trap.py"])
def test_no_request_or_archive_makes_the_server_import_a_module(plugged, name):
    trap = plugged.data_dir.with_name("trap.py")  # on the server's path
    trap.write_text("open(__file__ + '.sprung', 'w').close()\n")
    export = plugged.http.get(f"/api/runs/{plugged.finish(MUX)['id']}/export").content
    record = {"plugins": {f"selection:{name}": {"digest": ""}, f"task:{name}": {"digest": ""}}}
    for change in (
        {"environment": {"kind": name}},
        {"environment": {"kind": "gymnasium", "id": name}},
        {"params": {"selection": name}},
        {"params": {"selection": name}} | record,
        {"plugins": [name]},
    ):
        assert plugged.http.post("/api/runs", json=MUX | change).status_code == 422
        base = MUX | change | {"seed": None}
        assert plugged.http.post("/api/experiments", json={"base": base}).status_code == 422
        answer = plugged.http.post("/api/import", content=with_spec(export, change))
        assert answer.status_code == 422
    assert not trap.with_name("trap.py.sprung").exists()


def with_spec(export, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(export)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith("run.json"):
                entry = json.loads(content)
                entry["details"]["spec"] |= change
                content = json.dumps(entry)
            new.writestr(name, content)
    return file.getvalue()
