import numpy as np
import pandas as pd
import pytest

from tests.orchard import orchard
from tests.reference import ENDLESS, MUX
from xcs_dashboard.client import Client, ClientError, RefusedError, runs
from xcs_engine import Run

SWEEP = {
    "name": "<b>rates</b>",
    "base": {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 2000},
    "grid": {"params.beta": [0.05, 0.2]},
    "seeds": 2,
}


@pytest.fixture
def client(server):
    return Client(server.url)


def test_a_run_gives_the_librarys_metrics_and_rules_as_frames(client, monkeypatch):
    monkeypatch.setattr(runs, "_RULES_A_PAGE", 70)
    run, local = client.start_run(MUX), Run(MUX)
    local.finish()

    assert run.wait().status == "finished"
    pd.testing.assert_frame_equal(run.metrics(), pd.DataFrame(local.metrics()))
    expected = pd.DataFrame(local.rules()).set_index("id")
    pd.testing.assert_frame_equal(run.rules()[expected.columns], expected)
    assert len(run.rules("action=1")) == (expected.action == 1).sum()
    assert run.rules("numerosity>9999").empty
    assert list(run.figure().data[2].y) == local.metrics()["macroclassifiers"].tolist()


def test_a_stream_yields_each_point_once(client):
    run = client.start_run(MUX, pace=6000)
    streamed = pd.concat(run.stream(), ignore_index=True)
    assert streamed["problems"].iloc[-1] == MUX["problems"]
    pd.testing.assert_frame_equal(streamed, run.metrics())


def test_a_run_stops_early_at_its_target(client):
    info = client.start_run(ENDLESS | {"target_performance": 0.99}).wait()
    assert info.status == "finished"
    assert info.problems_done == info.solved_at < 50_000


def test_a_run_is_controlled_and_waited_for_with_a_limit(client):
    run = client.start_run(ENDLESS, pace=10)
    with pytest.raises(TimeoutError):
        run.wait(timeout=0.05)
    run.pause()
    assert client.run(run.id).wait().status == "paused"
    run.delete()
    with pytest.raises(RefusedError) as refusal:
        run.info()
    assert refusal.value.status == 404


def test_a_refusal_names_the_field(client):
    with pytest.raises(RefusedError, match=r"params\.beta") as refusal:
        client.start_run(MUX | {"params": {"beta": 0}})
    assert list(refusal.value.fields) == ["params.beta"]


def test_an_experiment_gives_frames_and_a_figure(client):
    experiment = client.start_experiment(SWEEP)
    *_, results = experiment.stream(seconds=0.05)

    assert experiment.wait().counts["finished"] == 4
    assert results["seeds"].to_dict() == {"β=0.05": 2, "β=0.2": 2}
    assert (
        experiment.metrics().groupby(["variant", "seed"])["problems"].max().tolist() == [2000] * 4
    )
    assert [run.info().seed for run in experiment.runs()] == [1, 1, 2, 2]
    figure = experiment.figure()
    assert [trace.name for trace in figure.data[1::2]] == ["β=0.05", "β=0.2"]
    assert "<b>" not in figure.layout.title.text


def test_a_variants_name_arrives_as_it_was_given(client):
    names = ["+ σ", "NA", "'quoted'"]
    variants = [{"name": name} for name in names]
    experiment = client.start_experiment(SWEEP | {"grid": {}, "variants": variants, "seeds": 1})
    experiment.wait()
    assert experiment.results().index.tolist() == names
    assert experiment.metrics()["variant"].unique().tolist() == names


def test_a_frame_is_learned_and_new_rows_predicted(client):
    with pytest.warns(UserWarning, match="'same' is left out"):
        environment = client.upload_table(orchard().assign(same=1), "use", ignore=["organic"])
    run = client.start_run({"environment": environment, "seed": 1})
    run.wait()
    new = orchard(50, seed=1).set_axis(range(100, 150))
    new.loc[150] = None

    with pytest.warns(UserWarning, match="has blanks, and training had none"):
        predicted = run.predict(new.drop(columns="use"))

    assert predicted.index.equals(new.index)
    assert (predicted["predicted"] == new["use"]).mean() > 0.9
    assert run.confusion().loc["cider", "cider"] == run.confusion().loc["cider"].sum() > 0
    assert "colour is blank (taken as" in " ".join(predicted.loc[150, "doubts"])

    [rule, default] = run.rule_list(size=1).rules
    assert run.confusion("list", 1)[rule.predicted].sum() == rule.tested
    by_list = run.predict(orchard(), by="list", size=1)
    assert set(by_list["predicted"]) == {rule.predicted, default.predicted}


def test_numpy_values_go_in_and_whole_number_classes_come_back(client):
    frame = orchard().assign(use=lambda rows: 5 * (rows["use"] == "cider"))
    run = client.start_run({"environment": client.upload_table(frame, "use"), "seed": np.int64(1)})
    run.wait()
    assert (run.predict(frame)["predicted"] == frame["use"]).mean() > 0.95
    assert run.confusion().index.tolist() == [0, 5]
    rates = {"grid": {"params.beta": np.linspace(0.25, 0.5, 2)}, "seeds": 1}
    assert client.start_experiment(SWEEP | rates).wait().variants == ["β=0.25", "β=0.5"]


def test_the_token_comes_from_the_link_or_the_environment(start_server, monkeypatch):
    server = start_server("--public-url", "http://localhost")
    with pytest.raises(RefusedError, match="needs a token"):
        Client(server.url).start_run(MUX)
    run = Client(f"{server.url}/?token={server.token}").start_run(MUX)
    assert len(pd.concat(run.stream())) > 0
    monkeypatch.setenv("XCS_DASHBOARD_TOKEN", server.token)
    assert Client(server.url).run(run.id).info().status == "finished"

    server.stop()
    with pytest.raises(ClientError, match="No dashboard answers"):
        run.info()
