"""An experiment that cross-validates a table."""

import json
import re
from html import unescape

import numpy as np
import pytest
from pydantic import ValidationError

import xcs_dashboard
from tests.orchard import orchard
from xcs_dashboard.client import Client
from xcs_dashboard.experiments.planning import plan
from xcs_dashboard.experiments.spec_files import load_spec
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec

TABLE = {"kind": "table", "file": "orchard.csv", "class_column": "use", "folds": 3}
SPEC = {
    "base": {"environment": TABLE, "problems": 1000},
    "grid": {"params.selection": ["roulette", "tournament"]},
    "seeds": 3,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    orchard().to_csv("orchard.csv", index=False)
    return tmp_path


def folds_run(spec):
    return [run.environment.source.fold for _, run in spec.runs()]


def test_each_variant_meets_each_fold_on_a_server_and_from_a_copy(server):
    client = Client(server.url)
    folds = [client.upload_table("orchard.csv", "use", folds=3, fold=at) for at in (1, 2, 3)]
    base = SPEC["base"] | {"environment": folds[0]}
    grid = {"environment.class_weight": ["none", "balanced"]}
    experiment = client.start_experiment(SPEC | {"base": base, "grid": grid, "folds": folds})
    assert experiment.wait().tasks == ["orchard.csv, cross-validated in 3 folds"]

    runs = experiment.runs()[::2]
    assert [run.info().spec.environment.data for run in runs] == [each["data"] for each in folds]
    assert sum(each["held_out_rows"] for each in folds) == len(orchard())
    counts = [run.confusion().to_numpy() for run in runs]
    exact = sum(each.trace() / each.sum() for each in counts) / 3
    assert experiment.results()["performance"].iloc[0] == pytest.approx(exact)
    assert {run.info().spec.environment.class_weight for run in experiment.runs()[1::2]} == {
        "balanced"
    }

    recalls = [each.diagonal() / each.sum(axis=1) for each in counts]
    assert experiment.results()["balanced_accuracy"].iloc[0] == pytest.approx(np.mean(recalls))
    assert experiment.results()["balanced_accuracy_p"].notna().tolist() == [False, True]

    path = f"/api/experiments/{experiment.id}"
    report = unescape(server.http.get(f"{path}/report.html").text)
    assert "Balanced accuracy" in report
    assert not re.search("quantiles|commonest|source.fold =|test_share =", report)
    copy = json.loads(re.search("<pre>(.*)</pre>", report, re.DOTALL)[1])
    assert copy == json.loads(server.get(f"{path}/snippets")["spec_file"]["text"])
    found = xcs_dashboard.run_experiment(copy, workers=1, progress=False)
    assert found.results()["performance"].tolist() == experiment.results()["performance"].tolist()


def test_a_file_that_is_read_many_times_gives_each_note_once(folder):
    orchard().assign(id=range(400)).to_csv("orchard.csv", index=False)
    loaded = load_spec(SPEC | {"grid": {"environment.split_seed": [1, 2]}}, folder)
    (note,) = loaded.notes()
    assert (len(loaded.tables), note.partition(" is ")[0]) == (6, "orchard.csv: The column 'id'")


def test_two_files_of_one_name_are_two_tasks_and_no_repeat(folder):
    (folder / "new").mkdir()
    orchard(seed=1).to_csv("new/orchard.csv", index=False)
    files = {"environment.file": ["orchard.csv", "new/orchard.csv"]}
    assert load_spec(SPEC | {"grid": files}, folder).notes() == []


def test_a_variants_table_keeps_nothing_of_the_bases(folder):
    base = {"environment": {"kind": "table", "file": "orchard.csv", "class_column": "weight"}}
    variants = [{}, {"environment": {"class_column": "use"}}]
    spec = load_spec({"base": base, "variants": variants}, folder).spec
    assert [run.environment.info().measure for run in spec.resolve().values()] == [
        "error",
        "accuracy",
    ]
    titles = {each.title for each in plan(spec).settings}
    assert titles.isdisjoint({"Class weight", "Commonest class", "Fold"})


def test_a_spec_file_cross_validates_unless_it_picks_folds(folder):
    assert folds_run(load_spec(SPEC | {"seeds": 6}, folder).spec) == [1, 1, 2, 2, 3, 3] * 2
    picked = SPEC | {"grid": {"environment.fold": [1, 3]}, "seeds": 2}
    assert folds_run(load_spec(picked, folder).spec) == [1, 3, 1, 3]
    cuts = load_spec(SPEC | {"grid": {"environment.split_seed": [1, 2]}}, folder).spec
    assert len({run.environment.data for _, run in cuts.runs()}) == 6


def test_folds_that_would_not_count_alike_are_refused(folder):
    spec = dict(load_spec(SPEC, folder).spec)
    for changes, words in [
        ({"seeds": 4}, "a multiple of 3"),
        ({"folds": spec["folds"][:2]}, "List folds 1 to 3 of orchard.csv"),
        ({"folds": 3}, "an option of the table"),
        ({"base": {"environment": {"kind": "woods"}}}, "No variant has one of these"),
    ]:
        with pytest.raises(ValidationError, match=words):
            ExperimentSpec.model_validate(spec | changes).resolve()


def test_a_grid_may_not_undo_a_variants_option_of_the_table(folder):
    variants = [{"name": "Halves", "environment": {"folds": 2}}]
    with pytest.raises(ValidationError, match=r"'Halves' sets environment\.folds to 2"):
        load_spec(SPEC | {"variants": variants, "grid": {"environment.folds": [3]}}, folder)
