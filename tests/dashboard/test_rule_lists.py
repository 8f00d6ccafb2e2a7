"""A table's list, and the predictions that are saved, through REST."""

import io

import pandas as pd
import pytest

from tests.orchard import orchard

FILE = orchard().to_csv(index=False).replace("cider", "=cider()")


@pytest.fixture(scope="module")
def run_path(server):
    uploaded = server.http.post("/api/tables", params={"class_column": "use"}, content=FILE)
    run = server.finish({"environment": uploaded.json()["environment"], "seed": 1})
    return f"/api/runs/{run['id']}"


def read(response):
    return pd.read_csv(io.BytesIO(response.content), dtype=str, keep_default_na=False)


def test_the_list_has_a_size_and_a_moment(server, run_path):
    sizes = [
        server.get(f"{run_path}/rule-list", **asked)["size"]
        for asked in ({}, {"size": 1}, {"at": 0})
    ]
    assert sizes == [2, 1, 0]
    short = server.get(f"{run_path}/confusion", by="list", size=1)
    assert short["accuracy"] == server.get(f"{run_path}/rule-list", size=1)["score"]["accuracy"]
    assert server.http.get(f"{run_path}/rule-list", params={"size": -1}).status_code == 422


def test_the_list_is_saved_as_it_is_shown(server, run_path):
    rules = server.get(f"{run_path}/rule-list")["rules"]
    saved = read(server.http.get(f"{run_path}/rule-list/export", params={"format": "csv"}))
    assert saved["condition"].tolist() == [rule["condition"] for rule in rules]
    assert sorted(saved["class"]) == ["'=cider()", "juice", "table"]
    assert saved["support"].astype(int).sum() == 300
    text = server.http.get(f"{run_path}/rule-list/export").text
    assert f" 1. If {rules[0]['condition']}: {rules[0]['predicted']}\n" in text


def test_saved_predictions_hold_the_file_the_doubts_and_the_moment(server, run_path):
    rows = "tag,size (cm),weight,colour,organic,rule\n007,5,100,green,1,=x\n008,9.50,100,blue,0,\n"
    asked = {"params": {"by": "list", "at": 5000}, "content": rows}
    shown = server.http.post(f"{run_path}/predictions", **asked).json()
    response = server.http.post(f"{run_path}/predictions.csv", **asked)
    saved = read(response)

    assert f"at-5000-list-of-{shown['size']}-pred" in response.headers["content-disposition"]
    assert (shown["problems_done"], set(saved["problems_done"])) == (5000, {"5000"})
    assert saved["rule"].tolist() == [row["rules"][0]["condition"] for row in shown["rows"]]
    assert saved["doubts"].str[:14].tolist() == ["", "colour is blue"]
    assert saved[["tag", "size (cm)", "rule (input)"]].to_numpy().tolist() == [
        ["007", "5", "'=x"],
        ["008", "9.50", ""],
    ]
