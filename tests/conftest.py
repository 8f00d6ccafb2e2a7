"""Real servers for the tests of the API, the client and the browser."""

from unittest.mock import patch

import pytest

from tests.live import LiveServer
from tests.own_metric import EXAMPLES, plugin_options
from xcs_engine.environments.registry import KINDS
from xcs_engine.spec.plugins.operators import OPERATORS


@pytest.fixture
def forgetting_plugins():
    """What the test registers is gone afterwards."""
    with patch.dict(KINDS), patch.dict(OPERATORS):
        yield


@pytest.fixture
def undrawn(monkeypatch):
    """A folder of results gets empty figures, since drawing takes longer than small runs do."""
    monkeypatch.setattr("xcs_dashboard.experiments.exports.files.draw_curves", lambda *_: b"")
    monkeypatch.setattr("xcs_dashboard.experiments.exports.report.draw_chart", lambda *_: b"")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that leaves it in good health."""
    with LiveServer(tmp_path_factory.mktemp("server")) as live:
        yield live
    assert "Traceback" not in live.output, live.output


@pytest.fixture(scope="session")
def plugged(tmp_path_factory):
    """The same, with some of the examples' plugins."""
    folder = tmp_path_factory.mktemp("plugged")
    options = (*plugin_options(folder), "--plugin", EXAMPLES / "key_and_door.py")
    with LiveServer(folder, *options) as live:
        yield live
    assert "Traceback" not in live.output, live.output


@pytest.fixture
def start_server(tmp_path_factory):
    """Call it with command-line options for a server of the test's own."""
    started = []

    def start(*options, folder=None, env=None):
        started.append(LiveServer(folder or tmp_path_factory.mktemp("server"), *options, env=env))
        return started[-1]

    yield start
    for live in started:
        live.stop()
