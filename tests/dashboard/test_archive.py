"""Exporting runs and groups, and importing files that may be anything."""

import asyncio
import io
import json
import pickle
import random
import re
import zipfile

import numpy as np
import pytest
import safetensors.numpy

from tests.reference import MUX, WOODS, as_lists, assert_undisturbed, upload_table
from xcs_dashboard import archive
from xcs_dashboard.service.lab import open_lab
from xcs_engine import Run, RunSpec

STATE = "runs/0/states/3000.xcs"
ENTRY = "runs/0/run.json"
CURVES = "runs/0/metrics.safetensors"


@pytest.fixture(scope="module")
def exported(server):
    return server.http.get(f"/api/runs/{server.finish(MUX)['id']}/export").content


def altered(exported, name, change):
    """The export with one member changed, or left out if `change` gives None."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(exported)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for member in old.namelist():
            content = change(old.read(member)) if member == name else old.read(member)
            if content is not None:
                new.writestr(member, content)
    return result.getvalue()


def setting(*path, to):
    def change(content):
        place = document = json.loads(content)
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = to
        return json.dumps(document)

    return change


def curves(**columns):
    return lambda content: safetensors.numpy.save(safetensors.numpy.load(content) | columns)


def other_state(_):
    run = Run(MUX | {"seed": 2})
    run.advance(3000)
    return run.to_bytes(history=False)


def test_a_run_goes_on_elsewhere_with_its_history_and_its_table(server, start_server):
    run_id = server.create(WOODS | {"name": '../"naïve"\r\nrun'}, pace=20)["id"]
    server.http.patch(f"/api/runs/{run_id}", json={"notes": "kept"})
    server.wait(run_id, "running", problems=5)
    response = server.http.get(f"/api/runs/{run_id}/export")
    server.post(f"/api/runs/{run_id}/stop")
    assert re.fullmatch(
        r'attachment; filename="na_ve-run(-run-\d+-at-\d+\.xcs\.zip)"; '
        r"filename\*=UTF-8''na%C3%AFve-run\1",
        response.headers["content-disposition"],
    )

    elsewhere = start_server("--workers", 1)
    imported = elsewhere.http.post("/api/import", content=response.content).json()
    run = elsewhere.run(imported["id"])
    assert (imported["kind"], run["status"], run["notes"]) == ("run", "paused", "kept")
    assert run["problems_done"] >= 5
    assert elsewhere.get(f"/api/runs/{run['id']}/history")["points"][:3] == [0, 1, 2]
    elsewhere.http.put(f"/api/runs/{run['id']}/pace", json={"pace": None})
    elsewhere.post(f"/api/runs/{run['id']}/resume")
    assert_undisturbed(elsewhere, elsewhere.wait(run["id"])["id"])

    table, data = upload_table(server)
    refused = elsewhere.http.post("/api/runs", json=table)
    assert (refused.status_code, "does not have that table" in refused.text) == (422, True)
    run_id = server.create(table, paused=True)["id"]
    server.post(f"/api/runs/{run_id}/step", {"problems": 700})
    file = server.http.get(f"/api/runs/{run_id}/export").content
    run_id = elsewhere.http.post("/api/import", content=file).json()["id"]
    elsewhere.post(f"/api/runs/{run_id}/resume")
    assert_undisturbed(elsewhere, elsewhere.wait(run_id)["id"], data)


def test_a_run_saved_by_the_library_is_imported(server):
    run = Run(MUX)
    run.advance(1000)
    run_id = server.http.post("/api/import", content=run.to_bytes()).json()["id"]
    server.post(f"/api/runs/{run_id}/resume")
    assert_undisturbed(server, server.wait(run_id)["id"])


def test_a_group_goes_on_elsewhere(tmp_path):
    specs = [RunSpec(**MUX | {"seed": seed}) for seed in range(3)]

    async def move():
        file = io.BytesIO()
        async with open_lab(tmp_path / "here") as lab:
            group = await lab.groups.create("sweep", {"seeds": 3}, [("a", spec) for spec in specs])
            await lab.groups.pause(group.id)
            first, second, _ = await lab.groups.runs(group.id)
            await lab.step(first.id, 3000)
            await lab.step(second.id, 1000)
            await archive.export_group(lab, group.id, file)
        async with open_lab(tmp_path / "there") as lab:
            group = await archive.import_archive(lab, file)
            assert (group.name, group.definition) == ("sweep", {"seeds": 3})
            assert await lab.groups.counts(group.id) == {"finished": 1, "paused": 2}
            await lab.groups.resume(group.id)
            for run in await lab.groups.runs(group.id):
                await lab.wait(run.id)
            return [await lab.metrics(run.id) for run in await lab.groups.runs(group.id)]

    for spec, points in zip(specs, asyncio.run(move()), strict=True):
        expected = Run(spec)
        expected.advance(3000)
        assert as_lists(points) == as_lists(expected.metrics())


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("manifest.json", setting("format", to=2), "newer xcs-dashboard"),
        ("manifest.json", lambda _: None, "no manifest.json"),
        ("manifest.json", setting("runs", to=2), "several runs"),
        (ENTRY, lambda _: b"\xff{", "run.json"),
        (ENTRY, setting("details", "spec", "params", "beta", to=7), "beta"),
        (ENTRY, setting("details", "spec", "seed", to=2), "does not belong"),
        (ENTRY, setting("summary", "problems_done", to=2999), "latest state"),
        (ENTRY, setting("states", to=[]), "latest state"),
        (STATE, lambda _: None, "3000.xcs"),
        (STATE, lambda state: state[:-1], "damaged"),
        (STATE, lambda _: pickle.dumps(print), "not a saved XCS run"),
        (STATE, lambda _: bytes(80 * 2**20), "larger than it could be"),
        (STATE, other_state, "does not belong"),
        (CURVES, lambda _: b"junk", "cannot be read"),
        (CURVES, curves(error=np.zeros(3)), "curves"),
        (CURVES, curves(error=np.full(60, np.nan)), "curves"),
        (CURVES, curves(problems=np.arange(60, 0, -1)), "curves"),
        (CURVES, curves(extra=np.zeros(60)), "curves"),
    ],
)
def test_a_damaged_export_is_refused_with_the_cause(server, exported, name, change, words):
    before = server.get("/api/runs")["total"]
    response = server.http.post("/api/import", content=altered(exported, name, change))
    assert response.status_code == 422
    assert words in response.json()["detail"]
    assert server.get("/api/runs")["total"] == before


def test_a_file_cut_short_or_with_a_flipped_bit_is_refused_or_harmless(server, exported):
    chance = random.Random(0)
    for length in (0, 3, 40, len(exported) // 2, len(exported) - 1):
        assert server.http.post("/api/import", content=exported[:length]).status_code == 422
    # The ZIP's own records lie at the two ends.
    for place in chance.sample([*range(60), *range(-330, 0)], 100):
        flipped = bytearray(exported)
        flipped[place] ^= 1 << chance.randrange(8)
        response = server.http.post("/api/import", content=bytes(flipped))
        assert response.status_code in (201, 422), response.text
        if response.status_code == 201:
            assert_undisturbed(server, response.json()["id"])
            server.http.delete(f"/api/runs/{response.json()['id']}")


def test_an_uploaded_pickle_is_never_run(server, tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    assert server.http.post("/api/import", content=pickle.dumps(Trap())).status_code == 422
    assert not (tmp_path / "ran").exists()
