"""The views of a population, through a real server."""

import pytest

from tests.reference import MUX, WOODS, assert_undisturbed
from xcs_engine import Run, analysis


@pytest.fixture(scope="module")
def mux(server):
    return f"/api/runs/{server.finish(MUX)['id']}"


@pytest.fixture(scope="module")
def woods(server):
    return f"/api/runs/{server.finish(WOODS)['id']}"


def library_run(spec, problems):
    run = Run(spec)
    run.advance(problems)
    return run


def test_the_table_is_searched_sorted_and_paged(server, mux):
    rules = library_run(MUX, MUX["problems"]).rules()
    page = server.get(f"{mux}/population")
    assert (page["total"], len(page["rules"])) == (len(rules), 100)
    everything = server.get(f"{mux}/population", limit=1000)["rules"]
    assert [{name: rule[name] for name in rules[0]} for rule in everything] == rules

    page = server.get(
        f"{mux}/population", q="*0********# action=1", sort="error", offset=2, limit=5
    )
    passing = [r for r in rules if r["action"] == 1 and r["condition"][1::9] == "0#"]
    passing.sort(key=lambda rule: (rule["error"], rule["id"]))
    assert page["total"] == len(passing) > 7
    assert [rule["id"] for rule in page["rules"]] == [rule["id"] for rule in passing[2:7]]


@pytest.mark.parametrize("at", [0, 137])
def test_every_view_goes_back_to_an_earlier_population(server, mux, woods, at):
    boolean, animat = library_run(MUX, at), library_run(WOODS, at)
    for path, query, expected in [
        (f"{mux}/population", {}, analysis.search(boolean, limit=100)),
        (f"{mux}/population/picture", {}, analysis.picture(boolean)),
        (f"{mux}/population/compaction", {}, analysis.compact(boolean)),
        (f"{mux}/probe", {"input": "1" * 11}, analysis.probe(boolean, "1" * 11)),
        (f"{mux}/trace", {}, analysis.trace(boolean)),
        (f"{woods}/woods/policy", {}, analysis.policy(animat)),
        (f"{woods}/woods/walk", {"seed": 3}, analysis.walk(animat, seed=3)),
    ]:
        assert server.get(path, at=at, **query) == expected.model_dump(), path


@pytest.mark.parametrize("problem", [200, 3020])
def test_any_problem_can_be_traced_whether_done_or_to_come(server, mux, problem):
    expected = analysis.trace(library_run(MUX, problem - 1)).model_dump()
    assert server.get(f"{mux}/trace", problem=problem)["stages"] == expected["stages"]


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("population?q=colour=red", "q"),
        ("population?sort=-colour", "sort"),
        ("population?offset=-1", "offset"),
        ("population?limit=10001", "limit"),
        ("population/export?format=xlsx", "format"),
        ("probe?input=01", "input"),
        ("trace?step=9", "step"),
        ("trace?problem=9999999", "problem"),
        ("woods", "environment"),
    ],
)
def test_bad_input_names_its_field(server, mux, path, field):
    response = server.http.get(f"{mux}/{path}")
    assert response.status_code == 422
    assert [error["field"] for error in response.json()["errors"]] == [field]


def test_a_rule_is_explained_while_it_exists(server, mux):
    [rule] = server.get(f"{mux}/population", limit=1)["rules"]
    assert server.get(f"{mux}/rules/{rule['id']}")["rule"] == rule
    assert server.http.get(f"{mux}/rules/{rule['id']}?at=0").status_code == 404


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_an_exported_population_starts_a_run_that_goes_on(server, woods, kind):
    file = server.http.get(f"{woods}/population/export", params={"format": kind})
    assert f'-rules.{kind}"' in file.headers["content-disposition"]
    created = server.http.post("/api/runs/from-population?paused=true", content=file.content)
    assert created.status_code == 201, created.text
    run_id = created.json()["id"]
    original, copy = (
        server.get(f"{run}/population", limit=1000) for run in (woods, f"/api/runs/{run_id}")
    )
    assert copy["rules"] == original["rules"]

    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id)
    expected = Run.from_population(*analysis.read_population(file.content))
    expected.finish()
    assert server.metrics(run_id)["error"] == expected.metrics()["error"].tolist()


def test_a_faulty_population_file_is_refused(server):
    response = server.http.post(
        "/api/runs/from-population",
        params={"spec": '{"environment": {"kind": "multiplexer", "bits": 6}}'},
        content=b"condition,action\n101,1",
    )
    assert response.status_code == 422
    assert "Line 2" in response.json()["detail"]


def test_a_run_inspected_all_along_ends_identical_to_an_untouched_one(server):
    run_id = server.create(WOODS, paused=True)["id"]
    views = ["population", "population/picture", "population/compaction", "population/export"]
    views += ["woods/policy", "woods/walk", "trace?seek=ga"]

    def look():
        for view in views:
            server.get(f"/api/runs/{run_id}/{view}")

    for problems in (1, 30, 100):
        look()
        server.post(f"/api/runs/{run_id}/step", {"problems": problems})
    server.http.put(f"/api/runs/{run_id}/pace", json={"pace": 300}).raise_for_status()
    server.post(f"/api/runs/{run_id}/resume")
    while server.run(run_id)["status"] in ("queued", "running"):
        look()
    assert_undisturbed(server, run_id)
