"""A smoke test of the main pages in Firefox. Any error in its console fails the test."""

import pytest

from tests.browser.firefox import FIREFOX, running_firefox
from tests.experiments import STUDY, finish_experiment
from tests.orchard import orchard
from tests.reference import MUX

pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox on PATH")

CURVE = ".js-plotly-plot .scatterlayer path.js-line"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture
def tab(firefox):
    firefox.errors.clear()
    yield firefox
    assert firefox.evaluate("document.documentElement.scrollWidth <= innerWidth")["value"]
    assert firefox.errors == []


def speed_up_and_finish(tab, server):
    tab.wait_for("location.hash.startsWith('#/runs/')")
    run_id = tab.evaluate("location.hash.split(/[/?]/)[2]")["value"]
    tab.find(".page > header .badge")
    server.http.put(f"/api/runs/{run_id}/pace", json={"pace": None})
    tab.find(".page > header .badge", "finished")
    tab.find(CURVE)
    tab.find("tr[data-rule]")


def test_woods2_is_started_and_watched(tab, server):
    tab.open(server.url)
    tab.click("button", "Start Woods2")
    tab.find(".animat")
    speed_up_and_finish(tab, server)


def test_a_run_is_started_from_the_form(tab, server):
    tab.open(f"{server.url}/#/new")
    tab.find(".form-footer", "flat out")  # The button moves until the form has loaded.
    tab.click("button", "Start run")
    speed_up_and_finish(tab, server)


def test_a_table_is_uploaded_and_learned(tab, server, tmp_path):
    orchard().to_csv(tmp_path / "orchard.csv", index=False)
    tab.open(f"{server.url}/#/tables")
    tab.upload(tmp_path / "orchard.csv")
    tab.click("button", "Start run")
    speed_up_and_finish(tab, server)
    tab.find(".table-score", "%")


def test_the_inspector_finds_a_ga_event(tab, server):
    tab.open(f"{server.url}/#/runs/{server.finish(MUX)['id']}/step?at=1000")
    tab.find(".stage-text")
    tab.click("button", "Next GA event")
    tab.find("[data-state=current]", "Genetic algorithm")


def test_an_experiment_shows_its_curves_and_results(tab, server):
    study = finish_experiment(server, STUDY | {"seeds": 2})
    tab.open(f"{server.url}/#/experiments/{study['id']}")
    tab.find(f".mean-plot {CURVE}")
    tab.find("tr", "Cannot")


@pytest.mark.parametrize(
    ("page", "selector", "text"),
    [
        ("maps", "[role=application]", ""),
        ("gallery", "a", "Count ones"),
        ("experiments/new", "button", "Start experiment"),
    ],
)
def test_a_page_opens(tab, server, page, selector, text):
    tab.open(f"{server.url}/#/{page}")
    tab.find(selector, text)
