"""How long an uploaded table is kept."""

import sqlite3
from contextlib import closing

from tests.reference import assert_undisturbed, upload_table


def test_a_table_lasts_while_a_run_needs_it_or_may_be_about_to(start_server):
    server = start_server("--workers", 1)

    def query(sql):
        with closing(sqlite3.connect(server.data_dir / "runs.sqlite")) as db, db:
            return db.execute(sql).fetchall()

    def after_a_year():
        server.stop()
        query("UPDATE uploads SET unix_time = unix_time - 365 * 24 * 3600")
        server.start()
        return len(query("SELECT hash FROM constants"))

    spec, data = upload_table(server)
    first, second = (server.create(spec, paused=True)["id"] for _ in range(2))
    server.http.delete(f"/api/runs/{first}")
    upload_table(server)
    assert after_a_year() == 1
    server.post(f"/api/runs/{second}/resume")
    assert_undisturbed(server, server.wait(second)["id"], data)

    upload_table(server)  # A fresh upload outlives the deletion of an older run.
    server.http.delete(f"/api/runs/{second}")
    third = server.create(spec, paused=True)["id"]
    server.http.delete(f"/api/runs/{third}")
    assert query("SELECT hash FROM constants") == []
    assert server.http.post("/api/runs", json=spec).status_code == 422
    assert server.get("/api/runs")["total"] == 0

    upload_table(server)
    assert after_a_year() == 0
