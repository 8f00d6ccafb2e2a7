"""What saved files are named, and what a saved curve's axis says."""

import re

import pytest

SPEC = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 1000, "record_every": 10}


@pytest.fixture(scope="module")
def twins(server):
    return [server.finish(SPEC) for _ in range(2)]


def name_of(server, path, **params):
    response = server.http.get(f"/api/{path}", params=params)
    return re.search('filename="(.*?)"', response.headers["content-disposition"])[1]


@pytest.mark.parametrize(
    ("params", "ending"),
    [
        ({}, "1000-rules.json"),
        ({"at": 500, "format": "csv"}, "500-rules.csv"),
        ({"compact": True}, "1000-compacted-rules.json"),
        ({"q": "01#*** error<5"}, "1000-rules-01x___-error-under-5.json"),
        ({"q": "-is:accurate error>5"}, "1000-rules-not-is-accurate-error-over-5.json"),
    ],
)
def test_a_rules_file_tells_its_run_its_moment_and_its_search(server, twins, params, ending):
    for run in twins:
        name = name_of(server, f"runs/{run['id']}/population/export", **params)
        assert name == f"6-multiplexer-run-{run['number']}-at-{ending}"


def test_a_curve_is_named_after_its_runs(server, twins):
    ids, (first, second) = [run["id"] for run in twins], [run["number"] for run in twins]
    figure = "experiments/overlay/figure.svg"
    zoomed = name_of(server, figure, run=ids[0], start=100, end=900, log=True)
    assert zoomed == f"6-multiplexer-run-{first}-at-1000-performance-100-to-900-log.svg"
    both = name_of(server, "experiments/overlay/curves.csv", run=ids)
    assert both == f"Comparison-of-runs-{first}-{second}-curves.csv"


def test_a_long_name_leaves_room_for_the_rest(server):
    run = server.finish(SPEC | {"name": "長" * 200})
    name = name_of(server, f"runs/{run['id']}/population/export", compact=True)
    assert name == f"{'_' * 40}-run-{run['number']}-at-1000-compacted-rules.json"


@pytest.mark.parametrize(("start", "end", "tick"), [(100, 900, "200"), (110, 130, "120")])
def test_the_ticks_of_a_zoomed_logarithmic_axis_are_numbers(server, twins, start, end, tick):
    params = {"run": twins[0]["id"], "log": True, "start": start, "end": end}
    image = server.http.get("/api/experiments/overlay/figure.svg", params=params).text
    labels = re.findall("<!-- (.*) -->", image)
    assert tick in labels
    assert not [label for label in labels if "$" in label]
