"""The page, the files, the terminal and the client show one table and one figure."""

import io
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

from rich.console import Console

from xcs_dashboard.client import Client
from xcs_dashboard.experiments.exports.terminal import results_table
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.experiments.spec_files import load_spec
from xcs_engine.display.pens import OPTIMUM, SERIES_COLORS, pens_of

TOKENS = Path(__file__).parents[3] / "frontend/src/styles/tokens.css"


def test_the_report_and_the_terminal_say_all_that_the_table_does(server, study):
    results = Results.model_validate(server.get(f"{study}/results"))
    terminal = Console(file=io.StringIO(), width=200)
    terminal.print(results_table(results))
    report = unescape(server.http.get(f"{study}/report.html").text)
    (section,) = results.table.variants.sections
    entries = [entry for line in section.lines for entry in line.entries.values()]
    texts = [part.text for entry in entries for part in (entry, *entry.notes)]
    texts += [entry.interval for entry in entries]
    assert {"0 of 6", "> 8,000", results.rows[1].problems.p_text} <= set(texts)
    for text in texts:
        assert text in report
        assert text in terminal.file.getvalue()
    assert "N: 4<" in report


def test_the_pens_have_the_colours_of_the_pages_light_theme():
    light = dict(re.findall(r"--([\w-]+): light-dark\((#\w+),", TOKENS.read_text()))
    assert {name: color for name, color in light.items() if "series" in name} == SERIES_COLORS
    assert light[OPTIMUM.token] == OPTIMUM.color


def test_two_dozen_variants_differ_on_screen_and_in_print():
    pens = [pens_of(index).mean for index in range(24)]
    assert len({(pen.color, pen.dashes) for pen in pens}) == 24
    assert len({(pen.color, pen.print_dashes) for pen in pens}) == 24
    assert len({pen.print_dashes for pen in pens[:4]}) == 4


def test_an_exported_figure_and_the_clients_have_the_pages_colours(server, study):
    colors = [curve["pens"]["mean"]["color"] for curve in server.get(f"{study}/curves")["curves"]]
    figure = Client(server.url).experiment(study.rpartition("/")[2]).figure()
    assert [trace.line.color for trace in figure.data if not trace.fill] == colors
    assert figure.layout.yaxis.tickformat == "~%"
    svg = server.http.get(f"{study}/figure.svg", params={"variant": "Cannot"}).text
    assert [f"stroke: {color}" in svg for color in colors] == [False, True]


def test_the_client_loads_no_server_and_no_compiler():
    code = "import sys, xcs_dashboard.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"fastapi", "numba", "sqlite3", "starlette"}.isdisjoint(loaded)


def test_variants_that_compare_nothing_are_pointed_out_everywhere(server):
    maze = {"environment": {"kind": "woods", "map": "woods101"}, "problems": 50}
    spec = {"base": maze, "grid": {"params.selection": ["roulette", "tournament"]}, "seeds": 2}
    (warning,) = load_spec(spec, Path()).notes()
    assert "no effect there: Selection.\nThe GA is off." in warning
    assert server.post("/api/experiments/plan", spec)["warning"] == warning

    experiment = Client(server.url).start_experiment(spec)
    path = f"/api/experiments/{experiment.wait().id}"
    assert experiment.results()["repeats"].fillna("").tolist() == ["", "roulette"]
    terminal = Console(file=io.StringIO(), width=200)
    terminal.print(results_table(Results.model_validate(server.get(f"{path}/results"))))
    assert warning in terminal.file.getvalue()
    assert warning in unescape(server.http.get(f"{path}/report.html").text)
    assert "gives the same runs as" in experiment.latex()
