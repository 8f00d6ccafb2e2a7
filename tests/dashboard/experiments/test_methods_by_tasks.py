"""Two methods on three tasks: what is tested against what, and the panels."""

import asyncio
import io
import pickle

import numpy as np
import pandas as pd
import pytest
from rich.console import Console
from scipy import stats

import xcs_dashboard
from tests.experiments import ENDLESS_STUDY, METHODS_BY_TASKS, STUDY, finish_experiment
from tests.live import eventually
from xcs_dashboard.client import Client
from xcs_dashboard.experiments.exports.terminal import results_table
from xcs_dashboard.experiments.results.table import Results
from xcs_engine.metrics import MAIN_METRICS

TASKS = ["6-multiplexer", "11-multiplexer", "Woods1"]
ROULETTE = [f"roulette, {task}" for task in TASKS]
TOURNAMENT = [f"tournament, {task}" for task in TASKS]


@pytest.fixture(scope="module")
def path(server):
    return f"/api/experiments/{finish_experiment(server, METHODS_BY_TASKS)['id']}"


@pytest.fixture
def remote(server, path):
    return Client(server.url).experiment(path.rpartition("/")[2])


def against(results):
    return [row["against"] for row in results["rows"]]


def test_a_variant_is_tested_only_within_its_task(server, path):
    results = server.get(f"{path}/results")
    assert against(results) == [None] * 3 + ROULETTE
    for row in results["rows"][3:]:
        sizes = [
            [seed["macroclassifiers"] for seed in server.get(f"{path}/seeds", variant=name)]
            for name in (row["name"], row["against"])
        ]
        expected = stats.mannwhitneyu(*sizes, method=stats.PermutationMethod())
        cell = row["macroclassifiers"]
        assert (cell["p"], cell["effect"]) == pytest.approx(
            (expected.pvalue, expected.statistic / 16)
        )


@pytest.mark.parametrize("reference", ["tournament", TOURNAMENT[1]])
def test_the_reference_is_a_method_on_every_task(server, path, reference):
    assert against(server.get(f"{path}/results", reference=reference)) == TOURNAMENT + [None] * 3


def test_every_table_names_the_reference(server, path, remote):
    assert remote.results("tournament")["against"].tolist()[:3] == TOURNAMENT
    terminal = Console(file=io.StringIO(), width=200)
    terminal.print(results_table(Results.model_validate(server.get(f"{path}/results"))))
    for text in (terminal.file.getvalue(), server.http.get(f"{path}/report.html").text):
        assert all(f"against {name}" in text for name in ROULETTE)
        assert "Mean ranks over 3 tasks" in text
        assert "no p can be below 0.25" in text
    assert remote.latex().count("against roulette") == 3


def test_ranks_put_the_better_first_whichever_way_a_task_counts(remote):
    results, ranks = remote.results(), remote.ranks()
    losses = results["performance"].to_numpy().reshape(2, 3) * [-1, -1, 1]
    expected = stats.rankdata(losses, axis=0).mean(axis=1)
    assert ranks.loc["performance", "mean_rank"].tolist() == pytest.approx(expected)
    assert ranks.loc["performance"].index.tolist() == ["roulette", "tournament"]


def test_an_overlaid_run_is_drawn_and_changes_no_test(server, path):
    run = server.finish({"environment": {"kind": "multiplexer", "bits": 6}, "problems": 100})
    plain, mixed = server.get(f"{path}/results"), server.get(f"{path}/results", run=run["id"])
    assert [row["performance"] for row in mixed["rows"][:6]] == [
        row["performance"] for row in plain["rows"]
    ]
    assert (mixed["rows"][6]["against"], mixed["rankings"]) == (None, plain["rankings"])
    crowd = STUDY | {"base": STUDY["base"] | {"problems": 1}, "variants": [], "seeds": 1}
    many = finish_experiment(server, crowd | {"grid": {"params.theta_ga": list(range(1, 18))}})
    drawn = server.get(f"/api/experiments/{many['id']}/chart", run=run["id"])["drawn"]
    assert (len(drawn), drawn[-1]) == (17, run["name"])


def test_a_threshold_goes_to_the_tasks_that_can_have_it(server, path):
    def thresholds(**query):
        return [row["threshold"] for row in server.get(f"{path}/results", **query)["rows"][:3]]

    assert thresholds(threshold=0.9) == [0.9, 0.9, 1.86]
    assert thresholds(threshold=3) == [0.99, 0.99, 3]
    assert thresholds(threshold=1, measure="accuracy") == [1, 1, 1.86]


@pytest.mark.parametrize("threshold", [95, -1, 1e20, "nan"])
def test_a_threshold_that_no_task_can_have_is_refused(server, study, threshold):
    response = server.http.get(f"{study}/results", params={"threshold": threshold})
    assert [error["field"] for error in response.json()["errors"]] == ["threshold"]


def test_runs_of_unequal_length_are_compared_as_far_as_both_went(server):
    spec = STUDY | {"variants": [{"name": "Long"}, {"name": "Short", "problems": 100}], "seeds": 4}
    long, short = server.get(f"/api/experiments/{finish_experiment(server, spec)['id']}/results")[
        "rows"
    ]
    assert (long["reached"], short["reached"], short["problems"]["p"]) == (4, 0, None)


@pytest.mark.parametrize("action", ["pause", "stop"])
def test_there_are_no_tests_until_the_end(server, action):
    path = f"/api/experiments/{server.post('/api/experiments', ENDLESS_STUDY | {'seeds': 2})['id']}"
    eventually(lambda: all(row["n"] == 2 for row in server.get(f"{path}/results")["rows"]))
    server.post(f"{path}/{action}")
    results = server.get(f"{path}/results")
    server.http.delete(path)
    assert against(results) == [None, "Learns"]
    assert results["rows"][1]["macroclassifiers"]["p"] is None
    (section,) = results["table"]["variants"]["sections"]
    assert [line["entries"]["n"]["text"] for line in section["lines"]] == ["2", "2"]


def test_each_task_and_metric_has_a_panel_and_each_method_one_colour(server, path):
    chart = server.get(f"{path}/chart", metric=MAIN_METRICS)
    assert (chart["columns"], [panel["title"] for panel in chart["panels"]]) == (3, TASKS * 3)
    assert [panel["optimum"] for panel in chart["panels"][:4]] == [1, 1, 1.6875, None]
    assert chart["panels"][2]["axis"]["label"] == "Steps to food"
    legend = [(entry["label"], entry["pen"]) for entry in chart["legend"]]
    for panel in chart["panels"]:
        assert [(each["label"], each["pens"]["mean"]) for each in panel["curves"]] == legend
    (together,) = server.get(f"{path}/chart", combine="tasks")["panels"]
    assert len({curve["pens"]["mean"]["color"] for curve in together["curves"]}) == 6


def test_metrics_on_the_same_axes_are_scaled_as_their_labels_say(server, study):
    chart = server.get(f"{study}/chart", metric=MAIN_METRICS, combine="metrics", variant="Learns")
    (panel,) = chart["panels"]
    label, divisor = panel["curves"][2]["label"].split(" / ")
    sizes = server.get(f"{study}/curves", metric="macroclassifiers")["curves"][0]["mean"]
    assert label == "Learns: Macroclassifiers"
    assert panel["curves"][2]["mean"] == pytest.approx(
        np.divide(sizes, int(divisor.replace(",", "")))
    )
    assert 0.1 < max(panel["curves"][2]["mean"]) <= 1
    assert len({tuple(curve["pens"]["mean"]["dashes"]) for curve in panel["curves"]}) == 3


def test_run_experiment_in_a_notebook_gives_the_servers_tables_and_figures(
    remote, tmp_path, capsys
):
    async def cell():
        spec = METHODS_BY_TASKS | {"seeds": np.int64(4)}
        return xcs_dashboard.run_experiment(spec, workers=2)

    found = pickle.loads(pickle.dumps(asyncio.run(cell())))
    assert "24 of 24 runs 100%" in capsys.readouterr().err
    pd.testing.assert_frame_equal(found.metrics(), remote.metrics(), check_exact=True)
    choices = {"reference": "tournament", "threshold": 0.7}
    pd.testing.assert_frame_equal(
        found.results(**choices), remote.results(**choices), check_exact=True
    )
    pd.testing.assert_frame_equal(found.ranks(), remote.ranks(), check_exact=True)
    assert found.latex(**choices) == remote.latex(**choices)
    assert found.figure(MAIN_METRICS) == remote.figure(MAIN_METRICS)
    assert [trace.name for trace in found.figure().data if trace.showlegend] == [
        "roulette",
        "tournament",
    ]
    found.save_figure(tmp_path / "here.pdf", MAIN_METRICS, combine="metrics", variants=ROULETTE[:1])
    remote.save_figure(
        tmp_path / "there.pdf", MAIN_METRICS, combine="metrics", variants=ROULETTE[:1]
    )
    assert (tmp_path / "here.pdf").read_bytes() == (tmp_path / "there.pdf").read_bytes()
    with pytest.raises(ValueError, match="Did you mean 'tournament'"):
        found.results("turnament")
    with pytest.raises(ValueError, match="Did you mean 'error'"):
        found.figure("eror")
