"""Metrics are declared once, and a user's goes wherever a built-in one does."""

import io

import pandas as pd
import pytest

from tests.experiments import finish_experiment, import_file
from tests.live import messages_until
from tests.own_metric import ADAPTIVE
from tests.reference import MUX
from xcs_dashboard.client import Client


@pytest.fixture(scope="module")
def run_id(plugged):
    return plugged.finish(ADAPTIVE)["id"]


def moved(run_id, source, target):
    return import_file(target, source.http.get(f"/api/runs/{run_id}/export").content)


def test_the_legend_describes_every_column_of_the_curves_and_the_rules(plugged, run_id):
    legend = plugged.get(f"/api/runs/{run_id}/legend")
    assert ["problems", *legend["metrics"]] == list(plugged.metrics(run_id))
    own = legend["metrics"]["mean_rate"]
    assert (own["title"], own["help"]) == ("Mean rate", "The mean mutation rate over all copies.")
    for name, column in legend["rule_columns"].items():
        rules = plugged.get(f"/api/runs/{run_id}/population", sort=name)["rules"]
        values = [(rule["extras"] if column["is_extra"] else rule)[name] for rule in rules]
        assert values == sorted(values)
    assert "rate" in legend["main_rule_columns"]


@pytest.mark.parametrize("spec", [ADAPTIVE, {"environment": {"kind": "function"}, "problems": 500}])
def test_the_clients_rules_have_a_column_for_each_number_of_a_rule(plugged, spec):
    run = Client(plugged.url).run(plugged.finish(spec)["id"])
    rules = run.rules()
    served = plugged.get(f"/api/runs/{run.id}/population")["rules"][-1]
    own = served["extras"] | served["coefficients"]
    assert own
    assert dict(rules.loc[served["id"], list(own)]) == own


def test_a_task_words_its_own_performance(plugged):
    def performance(kind):
        resolved = plugged.post("/api/spec/resolve", {"environment": {"kind": kind}})
        described = resolved["environment"]["performance"]
        return described["title"], described["label"], described["lower_is_better"]

    assert performance("woods") == ("Steps to food", "Steps to food", True)
    assert performance("copying.FirstBit") == ("Performance", "Fraction correct", False)


def test_it_is_stored_served_and_streamed(plugged, run_id):
    curve = plugged.metrics(run_id, columns="mean_rate")
    rules = plugged.get(f"/api/runs/{run_id}/population", limit=1000)["rules"]
    copies = sum(rule["numerosity"] for rule in rules)
    mean = sum(rule["extras"]["rate"] * rule["numerosity"] for rule in rules) / copies
    assert curve["mean_rate"][-1] == pytest.approx(mean)
    with plugged.stream(run_id, columns="mean_rate") as socket:
        assert messages_until(socket, "finished")[0]["metrics"] == curve
    assert plugged.metrics(run_id, after=1000)["mean_rate"] == []

    plain = plugged.create(MUX, paused=True)["id"]
    assert plugged.http.get(f"/api/runs/{plain}/metrics?columns=mean_rate").status_code == 422


def test_a_fork_keeps_it_unless_the_metrics_change(plugged, run_id):
    def fork(**params):
        body = {"at": 500, "changes": {"params": params}}
        made = plugged.post(f"/api/runs/{run_id}/fork", body)
        return plugged.metrics(plugged.wait(made["id"])["id"])

    assert fork() == plugged.metrics(run_id)
    without = fork(metrics=[])
    assert "mean_rate" not in without
    assert without["problems"][0] > 500


def test_it_is_imported_and_named_where_its_plugin_is_missing(plugged, run_id, server):
    imported = moved(run_id, plugged, server)
    assert server.metrics(imported) == plugged.metrics(run_id)
    assert (
        server.get(f"/api/runs/{imported}/legend")["metrics"]["mean_rate"]["title"] == "Mean rate"
    )


@pytest.mark.parametrize(("bits", "knows_optimum"), [(3, True), (4, False)])
def test_a_run_is_imported_where_its_task_is_missing(plugged, server, bits, knows_optimum):
    run = plugged.finish({"environment": {"kind": "copying.FirstBit", "bits": bits}})
    curves = plugged.metrics(run["id"])
    assert ("optimal_share" in curves) == knows_optimum
    assert server.metrics(moved(run["id"], plugged, server)) == curves


def test_an_experiment_averages_and_exports_it_for_the_variants_that_have_it(plugged):
    base = {"environment": MUX["environment"], "problems": 200}
    variants = [{"name": "Plain"}, {"name": "Adaptive", "params": ADAPTIVE["params"]}]
    made = finish_experiment(plugged, {"base": base, "variants": variants, "seeds": 2})
    path = f"/api/experiments/{made['id']}"

    points = pd.read_csv(io.BytesIO(plugged.http.get(f"{path}/curves.csv").content))
    means = points.groupby(["variant", "problems"])["mean_rate"].mean()
    curves = plugged.get(f"{path}/curves", metric="mean_rate")
    plain, adaptive = curves["curves"]
    assert adaptive["mean"] == pytest.approx(means["Adaptive"].tolist())
    assert (plain["mean"], means["Plain"].count()) == ([], 0)
    assert "Mean rate" in plugged.http.get(f"{path}/figure.svg?metric=mean_rate").text
    finals = pd.read_csv(io.BytesIO(plugged.http.get(f"{path}/results.csv").content))
    assert finals["final_mean_rate"].isna().tolist() == [True, False]
    assert finals["final_mean_rate"][1] == pytest.approx(adaptive["mean"][-1])
    misspelt = plugged.http.get(f"{path}/curves?metric=mean_rat")
    assert "Did you mean 'mean_rate'?" in misspelt.json()["detail"]
