"""Compares a server's run with the same spec run undisturbed in this process."""

import io
import zipfile

from tests.orchard import orchard
from xcs_engine import Run
from xcs_engine.tables.preparing import prepare_table
from xcs_engine.tables.sheets.options import TableOptions

MUX = {"environment": {"kind": "multiplexer", "bits": 11}, "problems": 3000, "seed": 1}
SHORT = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 300}
WOODS = {"environment": {"kind": "woods", "map": "woods2"}, "problems": 600, "seed": 1}
ENDLESS = MUX | {"problems": 10**10, "record_every": 10_000}
# The command line gives a run of this size a process of its own.
LARGE = MUX | {"params": {"population_size": 500_000}}


def upload_table(server):
    """A spec that learns from a table which the server now has, and that table as stored."""
    file = orchard().to_csv(index=False).encode()
    uploaded = server.http.post("/api/tables", params={"class_column": "use"}, content=file)
    spec = {"environment": uploaded.json()["environment"], "problems": 3000, "seed": 1}
    return spec, prepare_table(file, TableOptions(class_column="use")).data


def as_lists(columns):
    return {name: values.tolist() for name, values in columns.items()}


def exported_state(server, run_id, data=None):
    """The run's latest state, as the server holds it."""
    problems = server.run(run_id)["problems_done"]
    with zipfile.ZipFile(io.BytesIO(server.http.get(f"/api/runs/{run_id}/export").content)) as file:
        return Run.from_bytes(file.read(f"runs/0/states/{problems}.xcs"), data)


def assert_same_state(one, other):
    """Rules, slots, generator, counters and windows: everything but the name."""
    states = [run.fork({"name": ""}).to_bytes(history=False) for run in (one, other)]
    assert states[0] == states[1]


def assert_undisturbed(server, run_id, data=None):
    run = server.run(run_id)
    expected = Run(run["spec"], data)
    expected.advance(run["problems_done"])
    assert len(expected.metrics()["problems"]) > 0
    assert server.metrics(run_id) == as_lists(expected.metrics())
    assert run["standing"] == expected.standing()
    assert_same_state(exported_state(server, run_id, data), expected)
