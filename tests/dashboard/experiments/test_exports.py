import io
import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.image import imread

from tests.experiments import STUDY, finish_experiment

NAMES = ["=HYPERLINK(1)", "<script>alert(1)</script>", "_$\\oops{$ --> 漢\x07", "[/bold]"]


def fetch(server, path, **params):
    response = server.http.get(path, params=params)
    assert response.status_code == 200, response.text
    return response.content


def read_csv(content):
    return pd.read_csv(io.BytesIO(content))


def test_the_tidy_csv_holds_every_point_exactly(server, study, library_runs):
    table = read_csv(fetch(server, f"{study}/curves.csv"))
    assert len(table) == 12 * 80
    rows = table.query("variant == 'Cannot' and seed == 2")
    assert set(rows["params.population_size"]) == {4}
    for name, values in library_runs["Cannot"][1].metrics().items():
        assert rows[name].tolist() == values.tolist()


def test_the_other_tables_keep_seeds_that_never_arrived(server, study):
    results = read_csv(fetch(server, f"{study}/results.csv"))
    assert results["problems_is_lower_bound"].tolist() == [False, True]
    seeds = read_csv(fetch(server, f"{study}/seeds.csv"))
    assert seeds["reached_at"].isna().tolist() == [False] * 6 + [True] * 6


def test_figures_come_in_three_formats(server, study):
    assert imread(io.BytesIO(fetch(server, f"{study}/figure.png"))).shape[1] == 6 * 300
    assert fetch(server, f"{study}/figure.pdf", log=True, singles=True).startswith(b"%PDF")
    svg = fetch(server, f"{study}/figure.svg", variant="Cannot", metric="error").decode()
    assert "Cannot" in svg
    assert "System error" in svg
    assert "Learns" not in svg


def test_the_report_needs_no_other_file(server, study):
    page = fetch(server, f"{study}/report.html").decode()
    sources = re.findall(r'(?:src|href)="([^"]*)', page)
    assert [source.partition(",")[0] for source in sources] == ["data:image/svg+xml;base64"] * 3
    assert "&gt; 8,000" in page


@pytest.mark.parametrize(
    "name", ["curves.csv", "results.csv", "results.tex", "figure.svg", "report.html"]
)
def test_an_overlay_of_nothing_still_exports(server, name):
    assert fetch(server, f"/api/experiments/overlay/{name}")


def test_names_stay_text(server):
    variants = [{"name": name} for name in NAMES]
    spec = {
        "name": NAMES[1],
        "base": STUDY["base"] | {"problems": 200},
        "variants": variants,
        "seeds": 1,
    }
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}"
    for table in ("curves", "seeds", "results"):
        variants = read_csv(fetch(server, f"{path}/{table}.csv"))["variant"].unique().tolist()
        assert variants == [f"'{NAMES[0]}", *NAMES[1:]]
    report = fetch(server, f"{path}/report.html")
    assert b"<script" not in report
    assert report.count(b"since no setting differs.") == 3
    svg = fetch(server, f"{path}/figure.svg")
    assert not list(ElementTree.fromstring(svg).iterfind(".//{*}script"))
    assert b"oops" in svg
