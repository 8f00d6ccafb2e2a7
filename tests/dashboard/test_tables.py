"""Tables and rectangles through REST."""

import io

import pandas as pd
import pytest

from tests.orchard import orchard
from tests.reference import MUX
from xcs_dashboard.schemas.csv_text import from_text

FILE = orchard().to_csv(index=False).replace("cider", "=cider()")


@pytest.fixture(scope="module")
def run_path(server):
    uploaded = server.http.post("/api/tables", params={"class_column": "use"}, content=FILE)
    run = server.finish({"environment": uploaded.json()["environment"], "seed": 1})
    return f"/api/runs/{run['id']}"


def test_a_preview_says_how_each_column_reads(server):
    preview = server.http.post("/api/tables/preview", content="Harvest\n" + FILE).json()
    columns = {column["name"]: column for column in preview["columns"]}
    assert preview["rows"] == 400
    assert "line 2" in preview["notes"][0]
    assert columns["weight"]["missing"] == orchard()["weight"].isna().sum()
    assert (columns["colour"]["kind"], columns["colour"]["distinct"]) == ("categorical", 3)
    assert columns["colour"]["values"] == orchard()["colour"][:8].tolist()


@pytest.mark.parametrize(
    ("query", "content", "field"),
    [
        ({}, FILE, "class_column"),
        ({"class_column": "use", "test_share": 1}, FILE, "test_share"),
        ({"class_column": "use"}, FILE + "1,2\n", "file"),
        ({"class_column": "use"}, b"\xff\xfe\x00", "file"),
    ],
    ids=range(4),
)
def test_a_bad_upload_is_refused_by_field(server, query, content, field):
    response = server.http.post("/api/tables", params=query, content=content)
    assert (response.status_code, response.json()["errors"][0]["field"]) == (422, field)


def test_the_confusion_matrix_follows_the_history(server, run_path):
    assert server.get(f"{run_path}/confusion")["accuracy"] > 0.95
    assert server.get(f"{run_path}/confusion", at=0)["accuracy"] < 0.4


def test_predictions_download_as_text_that_no_spreadsheet_runs(server, run_path):
    rows = "size (cm),weight,colour,organic\n5,100,green,1\n9,100,red,0\n"
    lines = server.http.post(f"{run_path}/predictions.csv", content=rows).text.splitlines()
    assert lines[1].startswith("2,'=cider(),")
    assert lines[2].startswith("3,table,")
    first = server.http.post(f"{run_path}/predictions", params={"limit": 1}, content=rows).json()
    assert (first["total"], len(first["rows"])) == (2, 1)


def test_a_tables_axes_are_in_its_units(server, run_path):
    regions = server.get(f"{run_path}/regions", x=0, y=2)
    assert [regions["x"]["ticks"][end]["label"] for end in (0, -1)] == ["3", "10"]
    assert sorted(tick["label"] for tick in regions["y"]["ticks"]) == ["green", "red", "yellow"]
    assert server.http.get(f"{run_path}/regions", params={"x": 4}).status_code == 422


def test_each_square_of_the_board_has_a_fit_rectangle(server):
    run = server.finish({"environment": {"kind": "checkerboard", "divisions": 2}, "seed": 1})
    rules = server.get(f"/api/runs/{run['id']}/regions")["rules"]
    fit = [rule for rule in rules if rule["fitness"] > 0.1]
    sides = [[rule[side] for side in ("left", "right", "bottom", "top")] for rule in fit]
    for left in (0, 0.5):
        for bottom in (0, 0.5):
            square = pytest.approx([left, left + 0.5, bottom, bottom + 0.5], abs=0.03)
            assert fit[sides.index(square)]["action"] == (left != bottom)


def test_other_runs_have_no_such_views(server):
    path = f"/api/runs/{server.finish(MUX)['id']}"
    assert [server.http.get(f"{path}/{view}").status_code for view in ("confusion", "regions")] == [
        422
    ] * 2


def read_saved(response):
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
    saved = read_saved(server.http.get(f"{run_path}/rule-list/export", params={"format": "csv"}))
    assert saved["condition"].tolist() == [rule["condition"] for rule in rules]
    assert sorted(saved["class"]) == ["'=cider()", "juice", "table"]
    assert saved["support"].astype(int).sum() == 300
    text = server.http.get(f"{run_path}/rule-list/export").text
    assert f" 1. If {rules[0]['condition']}: {rules[0]['predicted']}\n" in text


def test_a_long_saved_file_agrees_with_the_shown_predictions_row_by_row(server, run_path):
    sizes = [str(3 + row * 7 % 71 / 10) if row % 9 else "" for row in range(2500)]
    rows = "size (cm),weight,colour,organic\n" + "".join(f"{size},100,red,1\n" for size in sizes)
    asked = {"params": {"limit": 2222}, "content": rows}
    shown = server.http.post(f"{run_path}/predictions", **asked).json()["rows"]
    saved = read_saved(server.http.post(f"{run_path}/predictions.csv", **asked))

    assert saved["size (cm)"].tolist() == sizes[:2222]
    assert saved[["line", "predicted", "rule", "doubts"]].map(from_text).to_numpy().tolist() == [
        [str(row["line"]), row["predicted"], row["rules"][0]["condition"], "; ".join(row["doubts"])]
        for row in shown
    ]


def test_saved_predictions_hold_the_file_the_doubts_and_the_moment(server, run_path):
    rows = "tag,size (cm),weight,colour,organic,rule\n007,5,100,green,1,=x\n008,9.50,100,blue,0,\n"
    asked = {"params": {"by": "list", "at": 5000}, "content": rows}
    shown = server.http.post(f"{run_path}/predictions", **asked).json()
    response = server.http.post(f"{run_path}/predictions.csv", **asked)
    saved = read_saved(response)

    assert f"at-5000-list-of-{shown['size']}-pred" in response.headers["content-disposition"]
    assert (shown["problems_done"], set(saved["problems_done"])) == (5000, {"5000"})
    assert saved["rule"].tolist() == [row["rules"][0]["condition"] for row in shown["rows"]]
    assert saved["doubts"].str[:14].tolist() == ["", "colour is blue"]
    assert saved[["tag", "size (cm)", "rule (input)"]].to_numpy().tolist() == [
        ["007", "5", "'=x"],
        ["008", "9.50", ""],
    ]
