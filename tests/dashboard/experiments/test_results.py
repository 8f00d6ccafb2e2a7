import numpy as np
import pytest

from tests.experiments import STUDY, copy_with_failed_run, finish_experiment
from tests.houses import houses
from tests.orchard import orchard
from xcs_dashboard.client import Client
from xcs_engine import Run


def test_results_agree_with_the_librarys_runs(server, study, library_runs):
    learns = server.get(f"{study}/results")["rows"][0]
    runs = library_runs["Learns"]
    assert (learns["reached"], learns["not_reached"]) == (6, 0)
    assert learns["problems"]["value"] == np.median([run.solved_at for run in runs])
    last_thousand = [run.metrics()["performance"][-10:].mean() for run in runs]
    assert learns["performance"]["value"] == pytest.approx(np.mean(last_thousand))
    sizes = [len(run.rules()) for run in runs]
    assert learns["macroclassifiers"]["value"] == pytest.approx(np.mean(sizes))


def test_only_the_settings_that_differ_are_shown(server, study):
    settings = [row["settings"] for row in server.get(f"{study}/results")["rows"]]
    assert settings == [{"params.population_size": "400"}, {"params.population_size": "4"}]


def test_seeds_that_never_reach_the_threshold_are_counted_and_tested(server, study):
    learns, cannot = server.get(f"{study}/results")["rows"]
    assert (cannot["reached"], cannot["not_reached"]) == (0, 6)
    assert cannot["problems"]["text"] == "> 8,000"
    assert cannot["problems"]["p"] < 0.01
    assert cannot["performance"]["significant"]
    assert learns["problems"]["p"] is None


def test_seeds_that_end_equally_well_tie_exactly(server, study, library_runs):
    seeds = server.get(f"{study}/seeds", variant="Cannot")
    correct = [
        round(100 * run.metrics()["performance"][-10:].sum()) for run in library_runs["Cannot"]
    ]
    assert [seed["performance"] for seed in seeds] == [count / 1000 for count in correct]


def test_the_reference_can_be_chosen(server, study):
    learns, cannot = server.get(f"{study}/results", reference="Cannot")["rows"]
    assert learns["problems"]["significant"]
    assert cannot["problems"]["p"] is None


def test_another_threshold_is_judged_over_a_thousand_problems(server, study, library_runs):
    seeds = server.get(f"{study}/seeds", variant="Learns", threshold=0.9)
    for seed, run in zip(seeds, library_runs["Learns"], strict=True):
        correct = np.round(100 * run.metrics()["performance"])
        first = np.argmax(np.convolve(correct, np.ones(10), "valid") >= 900)
        assert seed["reached_at"] == 1000 + 100 * first


@pytest.mark.parametrize(
    ("record_every", "window", "tests"), [(10, 50, 1000), (1000, 1, 1), (50, 4000, 4000)]
)
def test_the_criterion_counts_each_test_problem_once(server, record_every, window, tests):
    base = {"environment": {"kind": "multiplexer", "bits": 11}, "problems": 5000}
    spec = {"base": base | {"record_every": record_every, "window": window}, "seeds": 1}
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}"
    results = server.get(f"{path}/results", threshold=0.9)
    run = Run(base | {"window": 1000, "seed": 1})
    run.finish()
    assert f"the last {tests:,} test" in results["criterion"]
    assert results["rows"][0]["performance"]["value"] == pytest.approx(
        run.metrics()["performance"][-1]
    )


def test_a_run_that_stops_between_points_has_still_reached_its_target(server):
    base = STUDY["base"] | {"target_performance": 0.9, "record_every": 8000}
    path = f"/api/experiments/{finish_experiment(server, {'base': base, 'seeds': 1})['id']}"
    (seed,) = server.get(f"{path}/seeds", variant="6-multiplexer", threshold=0.9)
    assert seed["reached_at"] == seed["problems_done"] < 8000
    run = Run(base | {"seed": 1})
    run.finish()
    assert seed["performance"] >= 0.9
    assert seed["macroclassifiers"] == len(run.rules())


def test_in_the_woods_the_threshold_is_a_number_of_steps_to_get_under(server):
    spec = {"base": {"environment": {"kind": "woods"}, "problems": 1500}, "seeds": 2}
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}/results"
    (row,) = server.get(path)["rows"]
    assert (row["threshold"], row["reached"]) == (1.86, 2)
    assert server.get(path, threshold=1)["rows"][0]["reached"] == 0


def test_a_failed_run_is_shown_and_left_out_of_the_means(server, study, library_runs):
    copy = copy_with_failed_run(server, study.rpartition("/")[2], "Out of memory")
    path = f"/api/experiments/{copy}"
    assert server.get(path)["counts"]["failed"] == 1
    learns = server.get(f"{path}/results")["rows"][0]
    assert [(run["seed"], run["message"]) for run in learns["failures"]] == [(1, "Out of memory")]
    assert (learns["seeds"], learns["reached"]) == (6, 5)
    others = [len(run.rules()) for run in library_runs["Learns"][1:]]
    assert learns["macroclassifiers"]["value"] == pytest.approx(np.mean(others))
    assert set(server.get(f"{path}/curves")["curves"][0]["seeds"]) == {5}
    assert "Out of memory" in server.http.get(f"{path}/report.html").text


def test_a_tables_results_are_its_scores_at_single_points(server):
    table = Client(server.url).upload_table(orchard(), "use")
    spec = {"base": {"environment": table, "problems": 1000, "record_every": 50}, "seeds": 1}
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}"
    (curve,) = server.get(f"{path}/curves")["curves"]
    (seed,) = server.get(f"{path}/seeds", variant=curve["name"], threshold=max(curve["mean"]))
    assert seed["performance"] == pytest.approx(curve["mean"][-1])
    assert seed["reached_at"] == curve["problems"][np.argmax(curve["mean"])]


def test_with_no_threshold_no_seed_has_missed_it(server):
    table = Client(server.url).upload_table(houses(), "price")
    run = server.finish({"environment": table, "problems": 100})["id"]
    results = server.get("/api/experiments/overlay/results", run=run)
    (row,) = results["rows"]
    (seed,) = server.get("/api/experiments/overlay/seeds", run=run, variant=row["name"])
    assert (row["threshold"], row["not_reached"], seed["reached_text"]) == (None, 0, "–")
    assert "Balanced" not in str(results["table"])
