import sys
from pathlib import Path

import gymnasium
import pytest

from tests.dashboard.plugins.specs import copy_idea
from tests.live import LiveServer
from tests.sabotage import at_start
from xcs_engine.environments.registry import KINDS
from xcs_engine.plugins.loading import load
from xcs_engine.spec.plugins.operators import OPERATORS


@pytest.fixture(scope="module", autouse=True)
def _idea_loaded_here():
    """For the undisturbed runs that a server's are compared with."""
    before = [(registry, dict(registry)) for registry in (KINDS, OPERATORS, gymnasium.registry)]
    path = list(sys.path)
    load(str(Path(__file__).with_name("idea.py")))
    yield
    del sys.modules["idea"], sys.modules["shares"]
    sys.path[:] = path
    for registry, entries in before:
        registry.clear()
        registry.update(entries)


@pytest.fixture(scope="session")
def plugged(tmp_path_factory):
    """A server with one worker, whose plugin was spoilt as soon as it was loaded."""
    folder = tmp_path_factory.mktemp("plugged")
    idea = copy_idea(tmp_path_factory.mktemp("idea"))
    impatient = at_start(folder, "from xcs_dashboard import limits\nlimits.MAX_PLUGIN_SECONDS = 1")
    with LiveServer(folder, "--workers", 1, "--plugin", idea, env=impatient) as live:
        idea.write_text("raise SystemExit\n")
        idea.with_name("shares.py").unlink()
        yield live
    assert "Traceback" not in live.output, live.output
