"""A stored run whose task this server does not have."""

import sqlite3
from contextlib import closing

SPEC = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 500, "seed": 1}


def test_a_run_of_an_unknown_kind_is_listed_and_shown_but_cannot_go_on(start_server):
    server = start_server("--workers", 1)
    run = server.finish(SPEC)
    path, curves = f"/api/runs/{run['id']}", server.metrics(run["id"])
    rules = [rule["condition"] for rule in server.get(f"{path}/population")["rules"]]
    server.stop()
    with closing(sqlite3.connect(server.data_dir / "runs.sqlite")) as db, db:
        db.execute("""UPDATE runs SET details = replace(details, '"multiplexer"', '"gone"')""")
    server.start()

    (listed,) = server.get("/api/runs")["runs"]
    assert listed["spec"]["environment"] == run["spec"]["environment"] | {"kind": "gone"}
    assert listed["environment"] == run["environment"] | {"views": []}
    assert server.metrics(run["id"]) == curves
    assert [rule["condition"] for rule in server.get(f"{path}/population")["rules"]] == rules
    refused = server.http.post(f"{path}/extend", json={"problems": 100})
    assert refused.status_code == 409
    assert "'gone' is not loaded" in refused.json()["detail"]
